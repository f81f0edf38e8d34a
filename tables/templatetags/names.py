"""Filters for the letter on a player's avatar, and for what the home page says of a game."""

from django import template
from django.utils.translation import get_language

from tables.board import words

register = template.Library()


@register.filter
def initial(name: str) -> str:
    return words.initial(name, get_language() or "")


@register.filter
def game_summary(variant: str) -> str:
    return str(words.GAME_SUMMARIES[variant])


@register.filter
def game_tagline(variant: str) -> str:
    return str(words.GAME_TAGLINES.get(variant, ""))
