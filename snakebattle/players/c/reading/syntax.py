"""Parsing C and C++ with tree-sitter, and reading the nodes that its two grammars share."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from snakebattle.players.c.reading.outline import POINTER

if TYPE_CHECKING:
    from tree_sitter import Language, Node

_NAME_TYPES = ("identifier", "field_identifier", "type_identifier", "primitive_type", "operator_name")
_ASCII_ONLY = bytes(range(128)) + b"_" * 128


def as_code(source: bytes) -> str:
    """Return the source as ASCII, with every byte in its place, whatever the encoding of its comments."""
    if source.startswith(BOM_UTF8):
        source = source.replace(BOM_UTF8, b"   ", 1)
    return re.sub(rb"\r(?!\n)", b"\n", source).translate(_ASCII_ONLY).decode("ascii")


def parse(code: str) -> "Node":
    """Return the root of the syntax tree. A syntax error becomes a node, and the rest is still read."""
    from tree_sitter import Parser

    cpp, c = _grammars()
    as_cpp = Parser(cpp).parse(code.encode()).root_node
    if not as_cpp.has_error:
        return as_cpp
    # C may use names such as `new` and `class`. Each grammar also recovers from errors in its own way.
    return max(as_cpp, Parser(c).parse(code.encode()).root_node, key=_size_of_sound_functions)


@cache
def _grammars() -> tuple["Language", "Language"]:
    """Load the grammars of C++ and of C, and return them in that order."""
    import tree_sitter_c
    import tree_sitter_cpp
    from tree_sitter import Language

    return Language(tree_sitter_cpp.language()), Language(tree_sitter_c.language())


def _size_of_sound_functions(root: "Node") -> int:
    """Return the number of bytes in the functions that have no syntax error."""
    functions = (node for node in walk(root) if node.type == "function_definition" and not node.has_error)
    return sum(node.end_byte - node.start_byte for node in functions)


def walk(root: "Node") -> Iterator["Node"]:
    """Yield the node and all the named nodes inside it, in the order of the text."""
    waiting = [root]
    while waiting:
        node = waiting.pop()
        yield node
        waiting += reversed(node.named_children)


def text_of(node: "Node | None") -> str:
    """Return the node's text, or "" if there is no node."""
    return node.text.decode() if node and node.text else ""


def field_text(node: "Node", field: str) -> str:
    """Return the text of the child in this field of the grammar, or "" if there is none."""
    return text_of(node.child_by_field_name(field))


def literals_in(root: "Node") -> set[str]:
    """Return the characters and strings inside the node, without their quotes."""
    return {text_of(node)[1:-1] for node in walk(root) if node.type in ("char_literal", "string_literal")}


def letter_of(node: "Node | None") -> str:
    """Return the character if the node is a literal such as 'a', and otherwise ""."""
    text = text_of(node).strip("() ")
    return text[1] if len(text) == 3 and text[0] == text[2] == "'" else ""


class Declarator(NamedTuple):
    """What a declaration says of one name, apart from the type that it starts with."""

    name: str
    bounds: tuple[str, ...]
    value: "Node | None"
    parameters: "Node | None"
    """This is the list of parameters, if a function is declared."""
    qualifier: str
    """This is "Snake" for `Snake::move`."""


def read_declarator(node: "Node | None") -> Declarator:
    """Take apart a declarator such as `(*map)[12] = 0`. Its name is "" if it has none."""
    bounds: list[str] = []
    value = parameters = None
    qualifier = ""
    # The declarator nearest the name gives the outermost bound.
    while node and node.type not in _NAME_TYPES:
        if node.type == "init_declarator":
            value = node.child_by_field_name("value")
        elif node.type.endswith("array_declarator"):
            bounds.insert(0, field_text(node, "size"))
        elif node.type.endswith("pointer_declarator"):
            bounds.insert(0, POINTER)
            parameters = None  # A pointer to a function is a variable.
        elif node.type == "function_declarator":
            parameters = node.child_by_field_name("parameters")
        elif node.type == "qualified_identifier":
            qualifier = field_text(node, "scope")
        node = _inner_declarator(node)
    return Declarator(text_of(node), tuple(bounds), value, parameters, qualifier)


def _inner_declarator(node: "Node") -> "Node | None":
    """Return the part of a declarator that is one step nearer to its name."""
    if node.type in ("parenthesized_declarator", "reference_declarator", "attributed_declarator"):
        return node.named_child(0) if node.named_child_count else None
    return node.child_by_field_name("declarator") or node.child_by_field_name("name")


def declarators_of(declaration: "Node") -> list[Declarator]:
    """Return one declarator for each name, so that `int x, y[2];` gives two."""
    return [read_declarator(node) for node in declaration.children_by_field_name("declarator")]
