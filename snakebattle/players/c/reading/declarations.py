"""Making the outline of a C or C++ file from its top-level declarations."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from snakebattle.players.c.reading.bodies import read_body
from snakebattle.players.c.reading.outline import Declaration, Function, Outline, Variable
from snakebattle.players.c.reading.syntax import (
    Declarator,
    declarators_of,
    field_text,
    letter_of,
    literals_in,
    parse,
    read_declarator,
    text_of,
    walk,
)

if TYPE_CHECKING:
    from tree_sitter import Node

_STRUCTS = ("struct_specifier", "class_specifier", "union_specifier")
_CONDITIONALS = ("preproc_if", "preproc_ifdef", "preproc_else", "preproc_elif")


@lru_cache(maxsize=256)
def read_outline(code: str) -> Outline:
    """Return what this code declares. The caller must not change the result, which is cached.

    It is exact for what the preprocessor has written. In a file as it was typed, macros are not expanded,
    and both branches of an `#if` count.
    """
    root = parse(code)
    reader = _OutlineReader()
    for node, namespace in _top_level(root, ""):
        reader.add(node, namespace)
    reader.outline.literals = literals_in(root)
    arrays = (node for node in walk(root) if node.type == "array_declarator")
    reader.outline.array_sizes = [field_text(node, "size") for node in arrays]
    return reader.outline


def _top_level(parent: "Node", namespace: str) -> Iterator[tuple["Node", str]]:
    """Yield each declaration with its namespace, looking inside namespaces, `extern "C"` and `#if`."""
    for node in parent.named_children:
        body = node.child_by_field_name("body")
        if node.type in _CONDITIONALS:
            yield from _top_level(node, namespace)
        elif node.type == "namespace_definition" and body:
            name = field_text(node, "name")
            yield from _top_level(body, f"{namespace}{name}::" if name else namespace)
        elif node.type == "linkage_specification" and body:
            yield from _top_level(body if body.type == "declaration_list" else node, namespace)
        elif node.type != "comment":
            yield node, namespace


class _OutlineReader:
    """Builds an outline node by node. Each `_add_…` method returns the names that its node defines."""

    def __init__(self) -> None:
        self.outline = Outline()

    def add(self, node: "Node", namespace: str) -> None:
        """Add one top-level node to the outline."""
        mentions = {text_of(each) for each in walk(node) if each.type in ("identifier", "type_identifier")}
        match node.type:
            case "preproc_def" | "preproc_function_def":
                defines = self._add_macro(node)
                mentions |= set(re.findall(r"[\w$]+", field_text(node, "value")))
            case "function_definition":
                defines = self._add_function(node, namespace)
            case "declaration":
                defines = self._add_globals(node, namespace)
            case "type_definition" | "alias_declaration":
                defines = self._add_typedefs(node)
            case _:
                defines = set()
                if node.type in _STRUCTS:
                    self._type_name(node)
        if node.type != "function_definition":
            defines |= self._add_enumerators(node)
            defines |= {field_text(each, "name") for each in walk(node) if _defines_a_type(each)} - {""}
        self.outline.declarations.append(
            Declaration(
                node.start_byte, node.end_byte, frozenset(defines), frozenset(mentions), node.has_error
            )
        )

    def _add_macro(self, node: "Node") -> set[str]:
        """Record a macro's value, and its letter if it is a character. Return a set of its name."""
        name = field_text(node, "name")
        self.outline.macros[name] = field_text(node, "value").partition("//")[0].strip()
        if letter := letter_of(node.child_by_field_name("value")):
            self.outline.named_letters[name] = letter
        return {name}

    def _add_enumerators(self, node: "Node") -> set[str]:
        """Return the names of the enumerators in this node, and record those that are characters."""
        names = set()
        for each in walk(node):
            if each.type == "enumerator":
                names.add(name := field_text(each, "name"))
                if letter := letter_of(each.child_by_field_name("value")):
                    self.outline.named_letters[name] = letter
        return names

    def _add_function(self, node: "Node", namespace: str, *, is_method: bool = False) -> set[str]:
        """Record a function's definition and return a set of its name, or an empty one if unreadable.

        It replaces an earlier function of that name, unless it is a method.
        """
        declarator = read_declarator(node.child_by_field_name("declarator"))
        body = node.child_by_field_name("body")
        if not declarator.parameters or not body:
            return set()
        parameters = tuple(
            self._variable(each, read_declarator(each.child_by_field_name("declarator")))
            for each in declarator.parameters.named_children
            if each.type != "comment" and text_of(each) != "void"
        )
        is_method = is_method or declarator.qualifier in self.outline.structs
        if declarator.qualifier and not is_method:
            namespace += f"{declarator.qualifier}::"
        signature = text_of(node)[: body.start_byte - node.start_byte].strip()
        function = Function(
            declarator.name,
            signature,
            self._variable(node, declarator),
            parameters,
            read_body(node),
            frozenset(literals_in(body)),
            namespace,
            is_method,
        )
        if not (is_method and function.name in self.outline.functions):
            self.outline.functions[function.name] = function
        return {function.name}

    def _add_globals(self, node: "Node", namespace: str) -> set[str]:
        """Record the variables and prototypes of a declaration, and return their names."""
        declarators = declarators_of(node)
        for each in declarators:
            if each.parameters:
                self.outline.prototypes.add(each.name)
                continue
            variable = self._variable(node, each)._replace(namespace=namespace)
            if not (variable.has_type_word("extern") and each.name in self.outline.variables):
                self.outline.variables[each.name] = variable
            if letter := letter_of(each.value):
                self.outline.named_letters[each.name] = letter
        return {each.name for each in declarators}

    def _add_typedefs(self, node: "Node") -> set[str]:
        """Record what each name in a `typedef` or a `using` stands for, and return the names."""
        if node.type == "alias_declaration" and (meaning := node.child_by_field_name("type")):
            declarator = read_declarator(meaning.child_by_field_name("declarator"))
            aliases = [self._variable(meaning, declarator._replace(name=field_text(node, "name")))]
        else:
            aliases = [self._variable(node, each) for each in declarators_of(node)]
        self.outline.typedefs |= {each.name: each for each in aliases}
        return {each.name for each in aliases}

    def _variable(self, declaration: "Node", declarator: Declarator) -> Variable:
        """Join a declaration's type and one of its declarators. A typedef is replaced by its meaning."""
        qualifiers = ("storage_class_specifier", "type_qualifier")
        words = [text_of(each) for each in declaration.children if each.type in qualifiers]
        type_name, bounds = self._type_name(declaration.child_by_field_name("type")), declarator.bounds
        if meaning := self.outline.typedefs.get(type_name):
            type_name, bounds = meaning.type, bounds + meaning.bounds
        return Variable(declarator.name, " ".join([*words, type_name]), bounds, text_of(declarator.value))

    def _type_name(self, node: "Node | None") -> str:
        """Return the name of a type. If a struct is defined here, its members are recorded too."""
        if not node:
            return "int"  # This is what old C assumes.
        name = field_text(node, "name")
        if node.type == "enum_specifier":
            self.outline.typedefs.setdefault(name, Variable(name, "int"))
            return "int"
        if node.type not in _STRUCTS:
            return " ".join(text_of(node).split())
        name = name or f"unnamed{node.start_byte}"
        if body := node.child_by_field_name("body"):
            members = self.outline.structs[name] = {}
            for member in body.named_children:
                if member.type == "field_declaration":
                    members |= {each.name: self._variable(member, each) for each in declarators_of(member)}
                elif member.type == "function_definition":
                    self._add_function(member, "", is_method=True)
        return name


def _defines_a_type(node: "Node") -> bool:
    """Say whether the node is a struct, class, union or enum with its members."""
    return node.type in (*_STRUCTS, "enum_specifier") and node.child_by_field_name("body") is not None
