"""`{% notices %}`, the words that a table's scripts need, as JSON."""

from functools import cache

from django import template
from django.utils.html import json_script
from django.utils.translation import get_language

from tables.board.notices import instant_notices

register = template.Library()


@register.simple_tag
def notices() -> str:
    return _script(get_language())


@cache
def _script(language: str) -> str:
    return json_script(instant_notices(language), "notices")
