"""`{{ seat.bot|bot_label }}`: a bot's level, as it is shown beside the bot's name."""

from django import template

from tables.board.words import BOT_LABELS

register = template.Library()


@register.filter
def bot_label(level: str) -> str:
    return str(BOT_LABELS[level])
