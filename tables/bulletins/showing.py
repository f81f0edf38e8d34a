"""This process's copy of the notice, so that no page and no move waits on the database for it."""

from functools import lru_cache
from hashlib import sha256

from django import template
from django.db.models import Q, QuerySet
from django.template.loader import render_to_string
from django.utils import timezone, translation

from tables.bulletins.models import Bulletin

register = template.Library()

_copy: Bulletin | None = None


def in_force() -> QuerySet[Bulletin]:
    """Newest first, which is the one that shows."""
    running = Q(ends_at=None) | Q(ends_at__gt=timezone.now())
    return Bulletin.objects.filter(running).order_by("-pk")


def refresh() -> None:
    global _copy
    _copy = in_force().first()


def html_in(language: str, *, pushed: bool = False) -> str:
    """The contents of #bulletin."""
    copy = _copy
    # The end is checked here too, for while the database is down.
    if copy is None or copy.has_ended:
        return ""
    written_in = copy.language_for(language)
    return _render(copy.pk, copy.texts[written_in], written_in, language, pushed)


@register.simple_tag
def bulletin() -> str:
    return html_in(translation.get_language() or "")


@lru_cache(maxsize=16)
def _render(number: int, text: str, written_in: str, language: str, pushed: bool) -> str:
    # Someone who has dismissed it sees it again once it is reworded.
    key = f"{number}-{sha256(text.encode()).hexdigest()[:8]}"
    context = {"key": key, "text": text, "written_in": written_in, "pushed": pushed}
    with translation.override(language):
        return render_to_string("bulletins/bulletin.html", context)
