"""What a C file declares: its functions, globals and macros, and the names that each function uses."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

POINTER = "*"
"""This stands among a variable's bounds for a level that is a pointer and not an array."""

_INTEGER_WORDS = {"unsigned", "signed", "short", "long", "int", "char", "size_t", "bool", "_Bool"}
_QUALIFIERS = {"static", "extern", "const", "constexpr", "volatile", "register", "inline"}


class Variable(NamedTuple):
    """A global, a parameter or a member of a struct, as it is declared."""

    name: str
    type: str
    """These are the words before the name, such as "static char". Typedefs are replaced by their meaning."""
    bounds: tuple[str, ...] = ()
    """This is what stands in each pair of brackets. `char (*map)[12]` has POINTER and "12"."""
    initializer: str = ""
    namespace: str = ""
    """This is what C++ needs before the name, such as "game::"."""

    def has_type_word(self, word: str) -> bool:
        """Say whether this word, such as "char" or "const", is part of the type."""
        return word in self.type.split()

    @property
    def base_type(self) -> str:
        """The type without words such as `static` and `const`."""
        return " ".join(word for word in self.type.split() if word not in _QUALIFIERS)

    @property
    def holds_integers(self) -> bool:
        """Whether it is an integer, or an array of them or a pointer to them."""
        return bool(self.base_type) and set(self.base_type.split()) <= _INTEGER_WORDS


class Call(NamedTuple):
    """A call in a function's body. Each argument is its text without spaces."""

    function: str
    arguments: tuple[str, ...]


@dataclass
class FunctionBody:
    """What a function's body does. Its own parameters and local variables are left out of the names."""

    uses: set[str] = field(default_factory=set)
    assigns: set[str] = field(default_factory=set)
    reads_first: set[str] = field(default_factory=set)
    """It reads these names before it has given them a value, going by the order of the text."""
    paths: set[str] = field(default_factory=set)
    """These are the elements and members that it names, with empty brackets: `map[][]` or `snake[].x`."""
    cell_indices: set[tuple[str, str]] = field(default_factory=set)
    """These are the two indices of each expression such as `map[foodX][foodY]`."""
    calls: list[Call] = field(default_factory=list)
    compared_letters: set[str] = field(default_factory=set)
    """These are the characters that stand after `case`, or beside `==` or `!=`."""
    cell_letters: set[str] = field(default_factory=set)
    """These are the characters with which it compares a cell of a two-dimensional array."""
    has_static_local: bool = False


class Function(NamedTuple):
    """A function that the file defines."""

    name: str
    signature: str
    returns: Variable
    """This has the type of its result, and POINTER as a bound if that is a pointer."""
    parameters: tuple[Variable, ...]
    body: FunctionBody
    literals: frozenset[str]
    """These are the characters and strings in its body, without their quotes."""
    namespace: str = ""
    is_method: bool = False


class Declaration(NamedTuple):
    """Where one top-level declaration or definition lies in the text, and how it is tied to the others."""

    start: int
    end: int
    defines: frozenset[str]
    mentions: frozenset[str]
    has_syntax_error: bool


@dataclass
class Outline:
    """The functions, globals, macros and types that a C file declares, as read from its text."""

    functions: dict[str, Function] = field(default_factory=dict)
    variables: dict[str, Variable] = field(default_factory=dict)
    prototypes: set[str] = field(default_factory=set)
    macros: dict[str, str] = field(default_factory=dict)
    typedefs: dict[str, Variable] = field(default_factory=dict)
    structs: dict[str, dict[str, Variable]] = field(default_factory=dict)
    """This gives the members of each struct, by the type that a `Variable` of that struct has."""
    named_letters: dict[str, str] = field(default_factory=dict)
    """This gives the character of each macro, enumerator or variable that is defined as one."""
    literals: set[str] = field(default_factory=set)
    """These are the characters and strings of the whole file, without their quotes."""
    array_sizes: list[str] = field(default_factory=list)
    """These are the sizes in the declarations of all its arrays, local ones too."""
    declarations: list[Declaration] = field(default_factory=list)

    def reachable_from(self, function: Function) -> list[Function]:
        """Return the function, followed by all that it calls directly or through others."""
        reached, seen = [function], {function.name}
        for caller in reached:
            called = sorted((caller.body.uses & self.functions.keys()) - seen)
            seen.update(called)
            reached += [self.functions[name] for name in called]
        return reached

    def names_used_by(self, function: Function) -> set[str]:
        """Return the names that the function, or anything that it calls, takes from outside itself."""
        return {name for each in self.reachable_from(function) for name in each.body.uses}

    def members_used_by(self, function: Function) -> Iterator[Variable]:
        """Yield the members of global structs that it uses, with names such as `food.x` and `snake[].x`."""
        paths = {path for each in self.reachable_from(function) for path in each.body.paths}
        for path in sorted(paths):
            if "." in path and (member := self._member_at(path)):
                yield member

    def _member_at(self, path: str) -> Variable | None:
        """Return the member that this path names, or None if the game could not write to it."""
        first, *members = path.replace("[]", "").split(".")
        whole = variable = self.variables.get(first)
        if not whole or whole.has_type_word("extern") or whole.has_type_word("const"):
            return None
        bounds = whole.bounds
        for member in members:
            variable = variable and self.structs.get(variable.base_type, {}).get(member)
            if not variable:
                return None
            bounds += variable.bounds
        return variable and Variable(path.rstrip("[]"), variable.type, bounds, namespace=whole.namespace)

    def defined_names(self) -> set[str]:
        """Return the functions and globals that the file defines, and does not merely declare."""
        variables = {name for name, each in self.variables.items() if not each.has_type_word("extern")}
        return variables | self.functions.keys()

    def declared_names(self) -> set[str]:
        """Return every name that the file declares at its top level, types and macros included."""
        return {name for each in self.declarations for name in each.defines} | self.macros.keys()

    def mentioned_names(self) -> set[str]:
        """Return every name of a variable, function or type that occurs in the file."""
        return {name for each in self.declarations for name in each.mentions}


def global_of(path: str) -> str:
    """Return the name of the global that a path such as `snake[].x` starts from."""
    return re.split(r"[.\[]", path)[0]


def spells_all_moves(literals: Iterable[str]) -> bool:
    """Say whether a, d, w and s all occur among these literals, one by one or as a string of four."""
    spelt = "".join(text for text in literals if re.fullmatch("(?i)[adws]|[adws]{4}", text))
    return len(set(spelt.lower())) == 4
