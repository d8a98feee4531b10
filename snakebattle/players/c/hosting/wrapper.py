"""The C around a student's file: what a fragment leaves out, and the call that the host makes."""

import re
from collections.abc import Iterator

from snakebattle.core.board import MAX_SIDE
from snakebattle.players.c.reading.inputs import Feed, Role, feed_by_name
from snakebattle.players.c.reading.outline import POINTER, Function, Outline, Variable
from snakebattle.players.c.reading.shapes import Shape

STUDENT_FILE = "snakebattle-student.c"
WRAPPER_FILE = "snakebattle-wrapper.c"
LAB_FLOOR = 100
_LONGEST_BODY = 256
# Room for the largest board, a wall around it, and the end of each row's string.
_ROWS, _COLUMNS = MAX_SIDE + 2, MAX_SIDE + 3
_HEADERS = ("ctype", "limits", "math", "stdbool", "stdio", "stdlib", "string", "time")
_LAB_MACROS = {
    "BLANK_CELL": "' '",
    "SNAKE_BODY": "'X'",
    "SNAKE_FOOD": "'$'",
    "SNAKE_HEAD": "'H'",
    "WALL_CELL": "'*'",
    "SNAKE_MAX_LENGTH": str(_LONGEST_BODY),
}
_LAB_TABLES = {
    "movable": "char movable[4] = {MOVES};",
    "moveable": "char moveable[4] = {MOVES};",
    "distance": "int distance[4];",
}
_GAME_OVER_FLAG = re.compile(r"(is)?_?(game)?_?(over|alive|dead)_?(flag)?", re.IGNORECASE)
_BOUNDS = {Role.MAP: (_ROWS, _COLUMNS), Role.BODY: (_LONGEST_BODY,), Role.HEAD: (2,), Role.FOOD: (2,)}
_PLAIN_TYPES = {"void", "char", "short", "int", "long", "unsigned", "float", "double", "const", "static"}
_WAITS = ("Sleep", "sleep", "_sleep", "usleep", "nanosleep")
# Where each value is in the host's question.
_SLOTS = {
    (Role.HEAD, "x"): 0,
    (Role.HEAD, "y"): 1,
    (Role.FOOD, "x"): 2,
    (Role.FOOD, "y"): 3,
    (Role.HEAD, ""): 4,
    (Role.FOOD, ""): 6,
    (Role.LENGTH, ""): 8,
    (Role.HEADING, ""): 9,
}
_FILL_ASSIGNED = 10
_CALLS = """\
#line 1 "{wrapper}"
#define SNAKEBATTLE_COUNT(array) (int)(sizeof array / sizeof array[0])
#define SNAKEBATTLE_LEAST(one, other) (one < other ? one : other)
{arrays}
#ifdef __cplusplus
extern "C" {{
#endif
void snakebattle_draw(char *, int, int);
int snakebattle_body(int, int);
void *snakebattle_function = (void *){function};
int snakebattle_columns = {columns}, snakebattle_rows = {rows}, snakebattle_longest = {longest};
int snakebattle_decide(int *snakebattle_given) {{
    int snakebattle_at;
    {fills}
    return {function}({arguments});
}}
#ifdef __cplusplus
}}
#endif
"""


def missing_globals(code: Outline) -> dict[str, str]:
    """By name, a declaration for each of the lab's globals that a function alone leaves out."""
    functions = code.functions.values()
    undeclared = {
        name
        for each in functions
        for name in each.uses - {*code.variables, *code.functions}
        if name == "map" or not ("main" in code.functions or _is_slip(name, each))
    }
    # A file that spells no move leaves the order of its table open, and numbers are found by trying.
    moves = "'a', 'd', 'w', 's'" if re.search("(?i)'[adws]'", code.code) else "0, 1, 2, 3"
    declarations = {}
    for name in sorted(undeclared):
        indexed = re.search(
            rf"(?<![\w$]){re.escape(name)}\s*(\[(?:[^\[\]]|\[[^\[\]]*\])*+\]\s*(\[)?)", code.code
        )
        dimensions = 2 if name == "map" or (indexed and indexed[2]) else int(bool(indexed))
        feed = feed_by_name(Variable(name, "", ("",) * dimensions))
        if name in _LAB_TABLES and indexed:
            declarations[name] = _LAB_TABLES[name].replace("MOVES", moves)
        elif _GAME_OVER_FLAG.fullmatch(name) and any(name in each.assigns for each in functions):
            declarations[name] = f"int {name};"
        elif feed and feed.role is not Role.HEADING:
            declarations[name] = _declaration(feed, name)
    return declarations


def _is_slip(name: str, function: Function) -> bool:
    """As `fx` is, beside a parameter `Fx`."""
    return any(name.lower() == each.name.lower() for each in function.parameters)


def with_room_to_grow(source: bytes, code: Outline, shape: Shape) -> bytes:
    """The lab's game ends at 20 cells and ours does not, so the body's arrays grow where that is safe."""
    arrays = [feed.variable for feed in shape.feeds(Role.BODY)]
    if not arrays or not (bound := arrays[0].bounds[0]).isdecimal() or int(bound) >= LAB_FLOOR:
        return source
    names = b"|".join(re.escape(_array(each.name).rpartition(".")[2].encode()) for each in arrays)
    for macro, value in code.macros.items():
        sizes_them = re.search(rb"\b(?:%b)\s*\[\s*%b\s*\]" % (names, macro.encode()), source)
        if value == bound and sizes_them and re.search("max|len", macro.lower()):
            return re.sub(rb"(define\s+%b\s+)\d+" % macro.encode(), rb"\g<1>%d" % _LONGEST_BODY, source)
    larger, count = re.subn(
        rb"\b(%b)\s*\[\s*%b\s*\]" % (names, bound.encode()), rb"\1[%d]" % _LONGEST_BODY, source
    )
    # Another array of that size may be for a copy of the body.
    return larger if count == len(re.findall(rf"\[\s*{bound}\s*\]", code.code)) else source


def write_prelude(code: Outline, declarations: dict[str, str]) -> str:
    """C that supplies what the student's file leaves out, and includes it."""
    lines = []
    if "main" not in code.functions and not re.search(r"\btypedef\b[^;]{0,80}\bbool\b", code.code):
        lines += [f"#include <{header}.h>" for header in _HEADERS]
    for own in sorted(code.functions.keys() & {"getline", "index", "random", "write"}):
        # These names are free on Windows, and taken here.
        lines += [f"#include <{header}.h>" for header in ("stdio", "stdlib", "string")]
        lines.append(f"#define {own} student_{own}")
    for wait in _WAITS:
        if re.search(rf"\b{wait}\s*\(", code.code) and wait not in code.functions:
            lines.append(f"#define {wait} snakebattle_{wait}")
    for macro, value in _LAB_MACROS.items():
        is_own = macro in code.macros or re.search(rf"\b{macro}\s*=(?!=)|\benum\b[^;]*\b{macro}\b", code.code)
        if macro in code.code and not is_own:
            lines.append(f"#define {macro} {value}")
    if "main" not in code.functions:
        lines += _prototypes(code)
    lines += [*declarations.values(), "#define main student_main", f'#include "{STUDENT_FILE}"', ""]
    return "\n".join(lines)


def _prototypes(code: Outline) -> Iterator[str]:
    """For helpers that are called before they are defined. Other types than C's own are not known yet."""
    called: set[str] = set()
    for name, function in code.functions.items():
        types = " ".join([function.returns, *(each.type for each in function.parameters)])
        if name in called - code.prototypes and set(types.split()) <= _PLAIN_TYPES:
            yield f"{function.signature};"
        called |= function.uses


def write_calls(shape: Shape, scope: str) -> str:
    """C that fills the globals and calls the function. `scope` goes before a global's name."""
    arrays = [_declaration(each, each.variable.name) for each in shape.globals if each.variable.has("extern")]
    filled = [(feed, scope + feed.variable.name) for feed in shape.globals]
    arguments = []
    for place, feed in enumerate(shape.parameters):
        if feed.variable.bounds:
            arguments.append(f"snakebattle_{place}")
            arrays.append(_declaration(feed, arguments[-1]))
            filled.append((feed, arguments[-1]))
        else:
            arguments.append(f"snakebattle_given[{_SLOTS[feed.role, feed.axis]}]")

    def least(role: Role, most: int, index: str = "") -> str:
        size = str(most)
        for name in (name for feed, name in filled if feed.role is role):
            size = f"SNAKEBATTLE_LEAST(SNAKEBATTLE_COUNT({_array(name)}{index}), {size})"
        return size

    return _CALLS.format(
        wrapper=WRAPPER_FILE,
        arrays="\n".join(arrays),
        function=scope + shape.function,
        columns=least(Role.MAP, _COLUMNS, "[0]"),
        rows=least(Role.MAP, _ROWS),
        longest=least(Role.BODY, MAX_SIDE**2),
        fills="\n    ".join(_fill(*each) for each in filled),
        arguments=", ".join(arguments),
    )


def _array(name: str) -> str:
    """`snake` for `snake[].x`."""
    return name.partition("[]")[0]


def _declaration(feed: Feed, name: str) -> str:
    words = [word for word in feed.variable.type.split() if word not in ("extern", "const")]
    sizes = zip(feed.variable.bounds, _BOUNDS.get(feed.role, ()), strict=False)
    bounds = "".join(f"[{usual if own in ('', POINTER) else own}]" for own, usual in sizes)
    return f"{' '.join(words) or ('char' if feed.role is Role.MAP else 'int')} {name}{bounds};"


def _fill(feed: Feed, name: str) -> str:
    count, at = f"SNAKEBATTLE_COUNT({_array(name)})", "snakebattle_at"
    element = name.replace("[]", f"[{at}]") if "[]" in name else f"{name}[{at}]"
    if feed.role is Role.MAP:
        return f"snakebattle_draw((char *){name}, {count}, sizeof {name}[0]);"
    if feed.role is Role.BODY:
        axis = "xy".index(feed.axis)
        fill = f"for ({at} = 0; {at} < {count}; {at}++) {element} = snakebattle_body({at}, {axis});"
    elif feed.variable.bounds:
        slot = _SLOTS[feed.role, ""]
        fill = f"for ({at} = 0; {at} < 2; {at}++) {element} = snakebattle_given[{slot} + {at}];"
    else:
        fill = f"{name} = snakebattle_given[{_SLOTS[feed.role, feed.axis]}];"
    return f"if (snakebattle_given[{_FILL_ASSIGNED}]) {fill}" if feed.assigned else fill
