"""The C that goes after a student's file: it fills the inputs and calls the function for the host."""

import re

from snakebattle.core.board import MAX_SIDE
from snakebattle.players.c.reading.inputs import Input, Role
from snakebattle.players.c.reading.outline import POINTER, Outline
from snakebattle.players.c.reading.shapes import Shape
from snakebattle.players.trials import LAB_FLOOR_CELLS

STUDENT_FILE = "snakebattle-student.c"
WRAPPER_FILE = "snakebattle-wrapper.c"
LONGEST_BODY = 256

# These leave room for the largest board, a wall around it, and the end of each row's string.
_ROWS, _COLUMNS = MAX_SIDE + 2, MAX_SIDE + 3
_USUAL_BOUNDS = {Role.MAP: (_ROWS, _COLUMNS), Role.BODY: (LONGEST_BODY,), Role.HEAD: (2,), Role.FOOD: (2,)}
# This gives the index of each value in the array `given`, which CPlayer sends and host.c passes on.
_GIVEN_INDEX = {
    (Role.HEAD, "x"): 0,
    (Role.HEAD, "y"): 1,
    (Role.FOOD, "x"): 2,
    (Role.FOOD, "y"): 3,
    (Role.HEAD, ""): 4,
    (Role.FOOD, ""): 6,
    (Role.LENGTH, ""): 8,
    (Role.HEADING, ""): 9,
}
_FILLS_ASSIGNED_INDEX = 10
_CALL_TEMPLATE = """\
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
    return (int){function}({arguments});
}}
#ifdef __cplusplus
}}
#endif
"""


def with_room_to_grow(source: bytes, outline: Outline, shape: Shape) -> bytes:
    """Return the source with the body's arrays enlarged, where that is safe. The lab's hold only 20 cells."""
    arrays = [each.variable for each in shape.inputs(Role.BODY)]
    bound = arrays[0].bounds[0] if arrays else ""
    if not bound.isdecimal() or int(bound) >= LAB_FLOOR_CELLS:
        return source
    names = b"|".join(re.escape(_array_of(each.name).rpartition(".")[2].encode()) for each in arrays)
    for macro, value in outline.macros.items():
        sizes_them = re.search(rb"\b(?:%b)\s*\[\s*%b\s*\]" % (names, re.escape(macro.encode())), source)
        if value == bound and sizes_them and re.search("max|len", macro.lower()):
            return re.sub(rb"(define\s+%b\s+)\d+" % macro.encode(), rb"\g<1>%d" % LONGEST_BODY, source)
    larger, count = re.subn(
        rb"\b(%b)\s*\[\s*%b\s*\]" % (names, bound.encode()), rb"\1[%d]" % LONGEST_BODY, source
    )
    # Another array of that size may be for a copy of the body.
    return larger if count == outline.array_sizes.count(bound) else source


def write_call(shape: Shape, *, is_cpp: bool) -> str:
    """Return C that defines `snakebattle_decide`, which fills the inputs and calls the function."""
    # Without this, a global called `map` would be ambiguous after `using namespace std`.
    scope = "::" if is_cpp else ""
    externs = [each for each in shape.globals if each.variable.has_type_word("extern")]
    arrays = [declare(each, each.variable.name) for each in externs]
    filled = [(each, scope + each.variable.namespace + each.variable.name) for each in shape.globals]
    arguments = []
    for place, parameter in enumerate(shape.parameters):
        if parameter.variable.bounds:
            name = f"snakebattle_{place}"
            arguments.append(name)
            arrays.append(declare(parameter, name))
            filled.append((parameter, name))
        else:
            arguments.append(f"snakebattle_given[{_GIVEN_INDEX[parameter.role, parameter.axis]}]")

    def smallest_size(role: Role, at_most: int, index: str = "") -> str:
        """Return a C expression for the size of the smallest array with this role."""
        size = str(at_most)
        for each, name in filled:
            if each.role is role:
                size = f"SNAKEBATTLE_LEAST(SNAKEBATTLE_COUNT({_array_of(name)}{index}), {size})"
        return size

    return _CALL_TEMPLATE.format(
        wrapper=WRAPPER_FILE,
        arrays="\n".join(arrays),
        function=scope + shape.namespace + shape.function,
        columns=smallest_size(Role.MAP, _COLUMNS, "[0]"),
        rows=smallest_size(Role.MAP, _ROWS),
        longest=smallest_size(Role.BODY, MAX_SIDE**2),
        fills="\n    ".join(_fill_statement(each, name) for each, name in filled),
        arguments=", ".join(arguments),
    )


def declare(wanted: Input, name: str) -> str:
    """Return C that declares a variable for this input. Sizes that the file leaves open fit any board."""
    sizes = zip(wanted.variable.bounds, _USUAL_BOUNDS.get(wanted.role, ()), strict=False)
    bounds = "".join(f"[{usual if own in ('', POINTER) else own}]" for own, usual in sizes)
    usual_type = "char" if wanted.role is Role.MAP else "int"
    return f"{wanted.variable.base_type or usual_type} {name}{bounds};"


def _array_of(path: str) -> str:
    """Return the array in a path, such as `snake` in `snake[].x`."""
    return path.partition("[]")[0]


def _fill_statement(wanted: Input, name: str) -> str:
    """Return the C statement that gives this input its value before a call."""
    count, at = f"SNAKEBATTLE_COUNT({_array_of(name)})", "snakebattle_at"
    element = name.replace("[]", f"[{at}]") if "[]" in name else f"{name}[{at}]"
    if wanted.role is Role.MAP:
        return f"snakebattle_draw((char *){name}, {count}, sizeof {name}[0]);"
    if wanted.role is Role.BODY:
        axis = "xy".index(wanted.axis)
        fill = f"for ({at} = 0; {at} < {count}; {at}++) {element} = snakebattle_body({at}, {axis});"
    elif wanted.variable.bounds:
        first = _GIVEN_INDEX[wanted.role, ""]
        fill = f"for ({at} = 0; {at} < 2; {at}++) {element} = snakebattle_given[{first} + {at}];"
    else:
        fill = f"{name} = snakebattle_given[{_GIVEN_INDEX[wanted.role, wanted.axis]}];"
    return f"if (snakebattle_given[{_FILLS_ASSIGNED_INDEX}]) {fill}" if wanted.is_assigned else fill
