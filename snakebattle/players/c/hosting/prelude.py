"""The C that goes before a student's file, and supplies what an excerpt leaves out."""

import re
from collections.abc import Iterator

from snakebattle.players.c.hosting.wrapper import LONGEST_BODY, STUDENT_FILE, declare
from snakebattle.players.c.reading.inputs import Role, input_by_name
from snakebattle.players.c.reading.outline import Function, Outline, Variable

INCLUDE_STUDENT = f'#define main student_main\n#include "{STUDENT_FILE}"\n'
"""This is the least that a prelude has. The student's main gets another name, since the host has its own."""
MOVE_TABLES = ("movable", "moveable")
"""The lab keeps the four letters in a table of this name, whose order we must guess if it is left out."""

_USUAL_HEADERS = ("ctype", "limits", "math", "stdio", "stdlib", "string", "time")
_LAB_MACROS = {
    "BLANK_CELL": "' '",
    "SNAKE_BODY": "'X'",
    "SNAKE_FOOD": "'$'",
    "SNAKE_HEAD": "'H'",
    "WALL_CELL": "'*'",
    "SNAKE_MAX_LENGTH": str(LONGEST_BODY),
}
_GAME_OVER_FLAG = re.compile(r"(is)?_?(game)?_?(over|alive|dead)_?(flag)?", re.IGNORECASE)
_NAMES_FREE_ON_WINDOWS = {"getline", "index", "random", "write"}
_WAITS = ("Sleep", "sleep", "_sleep", "usleep", "nanosleep")
_BUILT_IN_TYPES = {"void", "char", "short", "int", "long", "unsigned", "float", "double", "const", "static"}


def missing_globals(outline: Outline, *, is_excerpt: bool) -> dict[str, str]:
    """Return a declaration, by name, for each of the lab's globals that the file uses and does not declare.

    A whole program is given only `map`.
    """
    functions = outline.functions.values()
    declared = outline.declared_names()
    undeclared = {
        name
        for each in functions
        for name in each.body.uses - declared
        if name == "map" or (is_excerpt and not _is_misspelt_parameter(name, each))
    }
    declarations = {name: _declare_missing(outline, name) for name in sorted(undeclared)}
    return {name: text for name, text in declarations.items() if text}


def _is_misspelt_parameter(name: str, function: Function) -> bool:
    """Say whether the name differs from one of the function's parameters only in case."""
    return any(name.lower() == each.name.lower() for each in function.parameters)


def _declare_missing(outline: Outline, name: str) -> str:
    """Return C that declares this global, or "" if it is not safe to guess what it is."""
    bodies = [each.body for each in outline.functions.values()]
    paths = {path for body in bodies for path in body.paths}
    dimensions = 2 if name == "map" or f"{name}[][]" in paths else int(f"{name}[]" in paths)
    if name in MOVE_TABLES and dimensions == 1:
        # A file that spells no move leaves the order of its table open, and numbers are found by trying.
        moves = "'a', 'd', 'w', 's'" if outline.literals & set("adwsADWS") else "0, 1, 2, 3"
        return f"char {name}[4] = {{{moves}}};"
    if name == "distance" and dimensions == 1:
        return "int distance[4];"
    if _GAME_OVER_FLAG.fullmatch(name) and any(name in body.assigns for body in bodies):
        return f"int {name};"
    usual = input_by_name(Variable(name, "", ("",) * dimensions))
    return declare(usual, name) if usual and usual.role is not Role.HEADING else ""


def write_prelude(outline: Outline, missing: dict[str, str], *, is_cpp: bool) -> str:
    """Return C that supplies headers, macros, prototypes and the `missing` globals, and includes the file."""
    declared, mentioned = outline.declared_names(), outline.mentioned_names()
    is_excerpt = "main" not in outline.functions
    lines = []
    if is_excerpt:
        lines += [f"#include <{header}.h>" for header in _USUAL_HEADERS]
    if not declared & {"bool", "true", "false"}:
        lines.append("#include <stdbool.h>")  # The newest C has these three without it.
    for name in sorted(declared & _NAMES_FREE_ON_WINDOWS):
        lines += [f"#include <{header}.h>" for header in ("stdio", "stdlib", "string")]
        lines.append(f"#define {name} student_{name}")
    for wait in _WAITS:
        if wait in mentioned and wait not in outline.defined_names():
            # No header here declares Windows' own, and C++ refuses a call without a declaration.
            is_undeclared = wait in ("Sleep", "_sleep") and wait not in declared
            lines.append(f"#define {wait}(...) 0" if is_undeclared else f"#define {wait} snakebattle_{wait}")
    undeclared = mentioned - declared
    lines += [f"#define {macro} {value}" for macro, value in _LAB_MACROS.items() if macro in undeclared]
    if is_excerpt or not is_cpp:
        lines += _prototypes(outline, only_void=not is_excerpt)
    return "\n".join([*lines, *missing.values(), INCLUDE_STUDENT])


def _prototypes(outline: Outline, *, only_void: bool) -> Iterator[str]:
    """Yield a prototype for each helper that is called before it is defined, if its types are built in.

    In a whole program gcc lets that pass for a helper that returns nothing, and clang does not.
    """
    called: set[str] = set()
    for name, function in outline.functions.items():
        words = {word for each in (function.returns, *function.parameters) for word in each.type.split()}
        is_plain = words <= _BUILT_IN_TYPES and not outline.typedefs.keys() & re.findall(
            r"\w+", function.signature
        )
        is_wanted = function.returns.has_type_word("void") or not only_void
        if name in called - outline.prototypes - {"main"} and is_plain and is_wanted:
            yield f"{function.signature};"
        called |= function.body.uses
