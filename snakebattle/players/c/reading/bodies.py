"""Reading what a function's body does with the names that it takes from outside itself."""

from collections import defaultdict
from typing import TYPE_CHECKING

from snakebattle.players.c.reading.outline import Call, FunctionBody
from snakebattle.players.c.reading.syntax import declarators_of, field_text, letter_of, text_of, walk

if TYPE_CHECKING:
    from tree_sitter import Node

_LOCAL_DECLARATIONS = ("declaration", "parameter_declaration", "optional_parameter_declaration")
_SCOPES = (
    "compound_statement",
    "for_statement",
    "if_statement",
    "while_statement",
    "lambda_expression",
    "function_definition",
)


def read_body(function: "Node") -> FunctionBody:
    """Return what this function definition does. A local name hides a global only within its own block."""
    reader = _BodyReader(function)
    for node in walk(function.child_by_field_name("body") or function):
        reader.visit(node)
    return reader.body


class _BodyReader:
    """Fills in a `FunctionBody` as it is shown each node of a function, in the order of the text."""

    def __init__(self, function: "Node") -> None:
        self.body = FunctionBody()
        self._local_spans: dict[str, list[range]] = defaultdict(list)
        self._cell_copies: set[str] = set()
        """These variables were given the value of a cell, as in `char cell = map[y][x]`."""
        for node in walk(function.child_by_field_name("declarator") or function):
            if node.type in _LOCAL_DECLARATIONS:
                self._declare(node, function)

    def visit(self, node: "Node") -> None:
        """Record what this one node does, apart from the nodes inside it."""
        match node.type:
            case "identifier":
                self._visit_name(node)
            case "for_range_loop":
                self._declare(node, node)
            case "storage_class_specifier" if text_of(node) == "static":
                self.body.has_static_local = True
            case "assignment_expression" if _is_cell(node.child_by_field_name("right")):
                self._cell_copies.add(field_text(node, "left"))
            case "subscript_expression" if _is_cell(node):
                self.body.cell_indices.add((_index(node.named_children[0]), _index(node)))
            case "call_expression":
                listed = node.child_by_field_name("arguments")
                arguments = tuple(map(_without_spaces, listed.named_children)) if listed else ()
                self.body.calls.append(Call(field_text(node, "function"), arguments))
            case "binary_expression" if field_text(node, "operator") in ("==", "!="):
                left, right = node.child_by_field_name("left"), node.child_by_field_name("right")
                self._compare(left, right)
                self._compare(right, left)
            case "case_statement":
                switch = _enclosing(node, ("switch_statement",))
                condition = switch.child_by_field_name("condition")
                subject = condition.named_children[-1] if condition and condition.named_children else None
                self._compare(subject, node.child_by_field_name("value"))
            case kind if kind in _LOCAL_DECLARATIONS:
                self._declare(node, _enclosing(node, _SCOPES))

    def _declare(self, declaration: "Node", scope: "Node") -> None:
        """Record the names of a declaration as local, from there to the end of `scope`."""
        if text_of(declaration).startswith("extern"):
            return
        for each in declarators_of(declaration):
            # A prototype inside a function still names the function outside.
            if not each.parameters or "<" in field_text(declaration, "type"):
                self._local_spans[each.name].append(range(declaration.start_byte, scope.end_byte))
            if _is_cell(each.value):
                self._cell_copies.add(each.name)

    def _compare(self, subject: "Node | None", other: "Node | None") -> None:
        """Record a comparison of `subject` with `other`, if that is a character."""
        if letter := letter_of(other):
            self.body.compared_letters.add(letter)
            if _is_cell(subject) or text_of(subject) in self._cell_copies:
                self.body.cell_letters.add(letter)

    def _visit_name(self, node: "Node") -> None:
        """Record how a name is used here, unless it is local."""
        name, body = text_of(node), self.body
        qualified = node.parent if node.parent and node.parent.type == "qualified_identifier" else None
        if qualified and field_text(qualified, "scope") == "std":
            return
        if not qualified and any(node.start_byte in span for span in self._local_spans[name]):
            return
        path, whole = _whole_path(qualified or node)
        operator = _operator_that_writes(whole)
        if name not in body.uses and operator != "=":
            body.reads_first.add(name)
        body.uses.add(name)
        if path:
            body.paths.add(name + path)
        if operator:
            body.assigns.add(name)


def _whole_path(node: "Node") -> tuple[str, "Node"]:
    """Return what follows a name, such as `[].x`, and the node of the whole expression."""
    path = ""
    while (outer := node.parent) and outer.child_by_field_name("argument") == node:
        if outer.type == "subscript_expression":
            path += "[]"
        elif outer.type == "field_expression":
            path += field_text(outer, "operator") + field_text(outer, "field")
        else:
            break
        node = outer
    return path, node


def _operator_that_writes(node: "Node") -> str:
    """Return the operator that changes this expression, such as "=", "++" or `&`, or "" if none does."""
    outer = node.parent
    if not outer:
        return ""
    operator = field_text(outer, "operator")
    is_assigned = outer.type == "assignment_expression" and outer.child_by_field_name("left") == node
    is_pointed_at = outer.type == "pointer_expression" and operator == "&"
    return operator if is_assigned or is_pointed_at or outer.type == "update_expression" else ""


def _is_cell(node: "Node | None") -> bool:
    """Say whether the node is an element of a two-dimensional array."""
    if not node or node.type != "subscript_expression":
        return False
    return node.named_children[0].type == "subscript_expression"


def _index(subscript: "Node") -> str:
    """Return what stands in the last brackets of an expression such as `map[y][x]`."""
    return _without_spaces(subscript.named_children[-1]).removeprefix("[").removesuffix("]")


def _without_spaces(node: "Node") -> str:
    """Return the node's text without any white space."""
    return "".join(text_of(node).split())


def _enclosing(node: "Node", types: tuple[str, ...]) -> "Node":
    """Return the nearest node of one of these types, from this one outwards, or else the root."""
    while node.parent and node.type not in types:
        node = node.parent
    return node
