"""Loads templates so that what depends only on the language is rendered once for each.

That is plain text, and `static`, `url` and `translate` tags whose arguments are all literal. They
are most of a page's tags. Since none reads a variable, nothing about a visitor can be kept.
"""

from collections.abc import Iterable
from itertools import groupby
from typing import Any

from django.template import Context, Engine, Node, NodeList, Template
from django.template.base import FilterExpression, TextNode, TokenType, Variable
from django.template.defaulttags import IfNode, LoadNode, URLNode
from django.template.loaders import base, cached
from django.templatetags.i18n import BlockTranslateNode, TranslateNode
from django.templatetags.static import StaticNode
from django.urls import get_urlconf
from django.utils.translation import get_language

_SOURCES = [
    "django.template.loaders.filesystem.Loader",
    "django.template.loaders.app_directories.Loader",
]


class _Folding(base.Loader):
    def get_template(self, template_name: str, skip: Any = None) -> Template:
        template = super().get_template(template_name, skip)
        _fold(template.nodelist)
        return template


class Loader(cached.Loader, _Folding):
    """In this order, a template is folded before the cache lets another thread render it."""

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine, _SOURCES)


class _Fixed(Node):
    """Neighbouring nodes that read nothing from the context."""

    child_nodelists = ()

    def __init__(self, nodes: Iterable[Node]) -> None:
        self._nodes = NodeList(nodes)
        self._has_links = any(isinstance(node, URLNode) for node in self._nodes)
        self._rendered: dict[tuple[object, ...], str] = {}

    def render(self, context: Context) -> str:
        key = (get_language(), self._has_links and get_urlconf(), context.autoescape)
        if key not in self._rendered:
            self._rendered[key] = self._nodes.render(context)
        return self._rendered[key]


def _fold(nodes: NodeList) -> None:
    folded: list[Node] = []
    for is_fixed, neighbours in groupby(nodes, _is_fixed):
        run = list(neighbours)
        is_text = all(isinstance(node, (TextNode, LoadNode)) for node in run)
        folded += [_Fixed(run)] if is_fixed and not is_text else run
    for node in folded:
        for inner in _inner_lists(node):
            _fold(inner)
    nodes[:] = folded


def _inner_lists(node: Node) -> list[NodeList]:
    if isinstance(node, IfNode):  # Its `nodelist` is only a copy.
        return [branch for _condition, branch in node.conditions_nodelists]
    return [inner for name in node.child_nodelists if (inner := getattr(node, name, None))]


def _is_fixed(node: Any) -> bool:
    kind = type(node)
    if kind is StaticNode:
        return node.varname is None and _is_literal(node.path)
    if kind is URLNode:
        arguments = (node.view_name, *node.args, *node.kwargs.values())
        # A name in a namespace is looked up by the request's application.
        plain = all(map(_is_literal, arguments)) and ":" not in node.view_name.token
        return node.asvar is None and plain
    if kind is TranslateNode:
        return node.asvar is None and all(
            map(_is_literal, filter(None, (node.filter_expression, node.message_context)))
        )
    if kind is BlockTranslateNode:
        slots = {each.contents for each in node.singular if each.token_type is TokenType.VAR}
        arguments = (*node.extra_context.values(), *filter(None, [node.message_context]))
        filled = slots <= node.extra_context.keys() and all(map(_is_literal, arguments))
        return node.asvar is None and node.counter is None and filled
    return kind in (TextNode, LoadNode)


def _is_literal(expression: FilterExpression) -> bool:
    reads_context = isinstance(expression.var, Variable) and expression.var.lookups is not None
    return not (reads_context or expression.filters)
