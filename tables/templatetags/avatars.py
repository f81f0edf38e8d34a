"""`{% avatar seat occupant %}`, the face of whoever has a seat."""

from django import template
from django.utils.translation import get_language

from tables.board.pieces import pieces_in
from tables.state import Occupant

register = template.Library()


@register.simple_tag
def avatar(seat: int, occupant: Occupant | None) -> str:
    return pieces_in(get_language()).avatar(seat, occupant)
