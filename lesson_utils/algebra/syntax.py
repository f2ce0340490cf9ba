"""Questions about the tree that the grammar in `parser` makes."""

from collections.abc import Sequence
from typing import Any, TypeAlias

from lark import Token, Tree
from sympy import IndexedBase

#: A Tree or a Token of lark's. Which it is, and what parts it has, the grammar decides.
Node: TypeAlias = Any
_SUMMING = ("sum", "total", "mean")


def is_rule(node: Node, rule: str) -> bool:
    """Whether a node was made by this rule of the grammar."""
    return isinstance(node, Tree) and node.data == rule


def first_token(node: Node) -> Token:
    return node if isinstance(node, Token) else first_token(node.children[0])


def lone_atom(node: Node) -> Node:
    """The one atom that a sum consists of, or None."""
    while isinstance(node, Tree) and node.data in ("sum", "product", "factor"):
        node = node.children[0] if len(node.children) == 1 else None
    return node


def only_product(group: Node) -> Node:
    """The one product that a pair of brackets holds, or None."""
    node = group.children[1] if is_rule(group, "group") else None
    while node is not None and not is_rule(node, "product"):
        node = node.children[0] if len(node.children) == 1 else None
    return node


def chains_in(node: Node) -> list[Node]:
    """The parts between the commas in a pair of brackets. Any other node has none."""
    return list(node.children[1].children[::2]) if is_rule(node, "group") else []


def holds_equations(node: Node) -> bool:
    """Whether a node is a pair of brackets whose first part has an equals sign."""
    return is_rule(node, "group") and len(chains_in(node)[0].children) > 1


def starts_with_factor(items: Sequence[Node]) -> bool:
    """Whether the rest of a product goes on with a factor, with no sign before it."""
    return bool(items) and not isinstance(items[0], Token)


def split_at_sign(items: list[Node]) -> tuple[list[Node], list[Node]]:
    """The factors of a product up to its first sign or operator, and the items from there on."""
    end = next((k for k, item in enumerate(items) if isinstance(item, Token)), len(items))
    return items[:end], items[end:]


def starts_with_partial(atom: Node) -> bool:
    return is_rule(atom, "group") and first_token(atom.children[1]).type == "PARTIAL"


def is_summing(item: Node) -> bool:
    """Whether a factor starts with Σ, or is a call of sum or mean."""
    token = first_token(item)
    return token.type == "SIGMA" or (token.type == "FUNCTION" and token.value in _SUMMING)


def is_barred(factor: Node) -> bool:
    return any(isinstance(part, Token) and part.value == "bar" for part in factor.children)


def varies(node: Node) -> bool:
    """Whether a column stands in the node outside every sum and mean."""
    if isinstance(node, Token):
        return isinstance(node.value, IndexedBase)
    if is_rule(node, "factor") and (is_summing(node) or is_barred(node)):
        return False
    if is_rule(node, "product") and first_token(node).type == "SIGMA":
        return False
    return any(map(varies, node.children))
