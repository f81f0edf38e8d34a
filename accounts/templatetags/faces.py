"""`{% faces as faces %}`, the faces on offer with their names."""

from django import template
from django.utils.functional import Promise

from accounts.faces import FACES

register = template.Library()


@register.simple_tag
def faces() -> dict[str, Promise]:
    return {**FACES}
