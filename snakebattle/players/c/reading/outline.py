"""What C text declares: its functions and globals, and the names that each function uses."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

_NAME = r"[A-Za-z_$][\w$]*+"
_LITERAL = r""""(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+'"""
_COMMENT_OR_LITERAL = re.compile(rf"//[^\r\n]*|/\*.*?(?:\*/|\Z)|({_LITERAL})", re.DOTALL)
_DIRECTIVE = re.compile(r"(?m)^[ \t]*#(?:\\\r?\n|.)*")
_SIGNATURE = re.compile(rf"([^=()]*?)(?<![\w$])({_NAME})\s*\(([^{{}}]*)\)\s*(?:noexcept\s*)?")
_DECLARATOR = re.compile(
    rf"([\w\s:<>]*?)([\s*&(]*+(?:const\b\s*)?)(?<![\w$])({_NAME})[\s)]*+((?:\[[^\]]*\]\s*)*)"
)
_LOCAL = re.compile(
    rf"(?:[;{{}}]|\bfor\s*\()\s*+(?=((?!(?:return|else|do|case|goto)\b){_NAME}(?:<[^;]*?>)?[\s*&]++{_NAME}[^;]*))"
)
_INDEX = r"\[(?:[^\[\]]|\[[^\[\]]*\])*+\]"
_INDICES = rf"(?:\s*{_INDEX}|\s*(?:\.|->)\s*\w+)*+"
_PATH = re.compile(rf"(?<![\w$.>])(?=({_NAME}(?:\s*{_INDEX}|\s*\.\s*\w+)++))")
_ASSIGNED = re.compile(
    rf"(?<![\w$.])(?=({_NAME}){_INDICES}\s*(?:[-+*/%|&^]?=(?!=)|\+\+|--))|(?:\+\+|--)\s*({_NAME})"
)
_ATTRIBUTE = re.compile(r"__attribute__\s*\(\((?:[^()]|\([^()]*\))*+\)\)")
_LONGEST_HEAD = 2000
POINTER = "*"


class Variable(NamedTuple):
    name: str
    type: str
    bounds: tuple[str, ...] = ()
    """What stands in each pair of brackets. `char (*map)[12]` has POINTER and 12."""
    value: str = ""

    def has(self, word: str) -> bool:
        return word in self.type.split()


class Function(NamedTuple):
    name: str
    signature: str
    returns: str
    parameters: tuple[Variable, ...]
    body: str
    uses: frozenset[str]
    """The names in its body that are not its own."""
    assigns: frozenset[str]


@dataclass
class Outline:
    code: str
    """Without comments and directives."""
    macros: dict[str, str]
    functions: dict[str, Function] = field(default_factory=dict)
    variables: dict[str, Variable] = field(default_factory=dict)
    prototypes: set[str] = field(default_factory=set)

    def reach(self, function: Function) -> list[Function]:
        """The function, and all that it calls."""
        reached, seen = [function], {function.name}
        for caller in reached:
            called = sorted((caller.uses & self.functions.keys()) - seen)
            seen.update(called)
            reached += map(self.functions.__getitem__, called)
        return reached

    def used_by(self, function: Function) -> set[str]:
        return {name for each in self.reach(function) for name in each.uses}

    def members(self, function: Function) -> Iterator[Variable]:
        """Those of global structs that it uses, named as in `food.x` and `snake[].x`."""
        bodies = "".join(_masked(each.body) for each in self.reach(function))
        paths = {re.sub(_INDEX, "[]", "".join(each.split())) for each in _PATH.findall(bodies)}
        used = self.used_by(function) & self.variables.keys()
        for path in sorted(each for each in paths if "." in each and root(each) in used):
            whole = self.variables[root(path)]
            if not whole.has("extern") and not whole.has("const"):
                inner = map(self._member_bound, re.findall(r"\.([\w$]+)\[\]", path))
                yield Variable(path.removesuffix("[]"), "int", (*whole.bounds, *inner))

    def _member_bound(self, member: str) -> str:
        declared = re.search(rf"[\w,]\s*(?<![\w$]){re.escape(member)}\s*\[([^\]]*)\]\s*[,;]", self.code)
        return declared[1].strip() if declared else POINTER

    def defined(self) -> set[str]:
        return {*self.functions, *(name for name, each in self.variables.items() if not each.has("extern"))}


def root(path: str) -> str:
    """The global that a member is part of."""
    return re.split(r"[.\[]", path)[0]


@lru_cache(maxsize=256)
def outline(text: str) -> Outline:
    """Exact for what the preprocessor has written, and a fair guess for a file as it was typed."""
    text = _COMMENT_OR_LITERAL.sub(lambda found: found[1] or " ", text)
    macros = dict(re.findall(r"(?m)^[ \t]*#[ \t]*define[ \t]+(\w+)[ \t]+(.*\S)", text))
    found = Outline(_ATTRIBUTE.sub(" ", _DIRECTIVE.sub("", text)), macros)
    for head, body in _statements(found.code):
        signature = _signature(head)
        if signature and body:
            found.functions[signature[2]] = _function(signature, body)
        elif signature and "(" not in signature[3]:
            found.prototypes.add(signature[2])
        elif not re.match(r"\s*(typedef|using)\b", head):
            for variable in _variables(head):
                if not (variable.has("extern") and variable.name in found.variables):
                    found.variables[variable.name] = variable
    return found


def _masked(code: str) -> str:
    """As long as the code, with nothing in its strings and characters."""
    return re.sub(_LITERAL, lambda found: '"' + " " * (len(found[0]) - 2) + '"', code)


def _signature(head: str) -> re.Match[str] | None:
    return _SIGNATURE.fullmatch(head) if len(head) < _LONGEST_HEAD else None


def _statements(code: str) -> Iterator[tuple[str, str]]:
    """Each declaration at the top level, and its body if it is a function's."""
    start = opened = depth = 0
    for mark in re.finditer(r"[{};]", _masked(code)):
        if mark[0] == "{":
            if not depth and re.fullmatch(r'\s*(extern\s*"C"|namespace)\s*', code[start : mark.start()]):
                start = mark.end()
                continue
            opened = opened if depth else mark.start()
            depth += 1
        elif not depth:
            yield code[start : mark.start()].strip(), ""
            start = mark.end()
        elif mark[0] == "}":
            depth -= 1
            if not depth and _signature(head := code[start:opened].strip()):
                yield head, code[opened : mark.end()]
                start = mark.end()


def _pieces(code: str) -> Iterator[str]:
    """Split at the commas that are in no brackets."""
    start = depth = 0
    for mark in re.finditer(r"[,(){}\[\]]", _masked(code)):
        depth += (mark[0] in "({[") - (mark[0] in ")}]")
        if mark[0] == "," and not depth:
            yield code[start : mark.start()]
            start = mark.end()
    yield code[start:]


def _variables(declaration: str) -> Iterator[Variable]:
    shared_type = ""
    for piece in _pieces(re.sub(r"^([\w\s]*)\{[^{}]*\}", r"\1 ", declaration)):
        declarator, _, value = piece.partition("=")
        if found := _DECLARATOR.fullmatch(" ".join(declarator.split())[:_LONGEST_HEAD]):
            shared_type = shared_type or found[1].strip()
            bounds = [each.strip() for each in re.findall(r"\[([^\]]*)\]", found[4])]
            stars = [POINTER] * found[2].count("*")
            bounds = stars + bounds if "(" in found[2] else bounds + stars
            yield Variable(found[3], shared_type, tuple(bounds), value.strip())


def _function(signature: re.Match[str], body: str) -> Function:
    declared = [] if signature[3].strip() in ("", "void") else _pieces(signature[3])
    parameters = tuple(next(_variables(each), Variable(each.strip(), "unknown")) for each in declared)
    code = _masked(body)
    own = {each.name for each in parameters}
    own |= {each.name for declaration in _LOCAL.findall(code) for each in _variables(declaration)}
    uses = frozenset(re.findall(rf"(?<![\w$.])(?<!->){_NAME}", code)) - own
    assigns = uses & {before or after for before, after in _ASSIGNED.findall(code)}
    return Function(signature[2], signature[0], signature[1].strip(), parameters, body, uses, assigns)
