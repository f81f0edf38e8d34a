"""`{% kept name other=a.value %}…{% endkept %}` renders once for each language and set of values.

The inside sees only those values, which must be hashable and never change. So it cannot show one
visitor what was rendered from another's request.
"""

from functools import lru_cache
from typing import Any

from django import template
from django.template.base import FilterExpression, Parser, Token
from django.urls import get_urlconf
from django.utils.translation import get_language

register = template.Library()

# For each use of the tag.
MOST_KEPT = 256


@register.tag
def kept(parser: Parser, token: Token) -> template.Node:
    pairs = (word.partition("=") for word in token.split_contents()[1:])
    given = {name: parser.compile_filter(value or name) for name, _, value in pairs}
    inside = parser.parse(["endkept"])
    parser.delete_first_token()
    return _Kept(given, inside)


class _Kept(template.Node):
    def __init__(self, given: dict[str, FilterExpression], inside: template.NodeList) -> None:
        self.given, self.nodelist = given, inside
        # Typed, because text and markup compare equal.
        self._recall = lru_cache(MOST_KEPT, typed=True)(self._render_alone)

    def render(self, context: template.Context) -> str:
        values = [each.resolve(context) for each in self.given.values()]
        return self._recall(context.template, get_language(), get_urlconf(), *values)

    def _render_alone(self, page: Any, _language: str, _urlconf: Any, *values: Any) -> str:
        context = template.Context(dict(zip(self.given, values, strict=True)))
        with context.bind_template(page):
            return self.nodelist.render(context)
