"""Typing a line, and forgetting it."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.limits import LimitError
from accounts.models import Player
from accounts.rates import Rate
from tables.chat.models import LONGEST_LINE, ChatLine
from tables.chat.queries import LINES_KEPT, MOST_SHOWN, columns_of
from tables.store.events import publish

RATES = (Rate("chat-burst", 5, 10), Rate("chat", 60, 300))
# Controls, and the marks that override the direction of text. Joiners stay, for emoji and Persian.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def write(place: str, player: Player, typed: str, key: str) -> None:
    """Raises ValidationError with the reason."""
    text = " ".join(_UNPRINTABLE.sub(" ", typed).split())
    # Composing a long run of accents is slow, and could not make such a text fit.
    if len(text) <= 4 * LONGEST_LINE:
        text = unicodedata.normalize("NFC", text)
    if len(text) > LONGEST_LINE:
        reason = _("A message can have at most %(most)d characters, and this has %(count)d.")
        raise ValidationError(reason % {"most": LONGEST_LINE, "count": len(text)})
    if all(unicodedata.category(each) in ("Cf", "Zs") for each in text):
        raise ValidationError(_("Type something first."))
    if ChatLine.objects.filter(player=player, key=key).exists():
        return
    if not all(rate.allows(player.pk) for rate in RATES):
        raise LimitError(_("That was too many messages at once. Wait a moment."))
    line = ChatLine(player=player, key=key, text=text, **columns_of(place))
    ChatLine.objects.bulk_create([line], ignore_conflicts=True)
    lines = ChatLine.objects.filter(**columns_of(place))
    if unshown := lines.order_by("-pk").values_list("pk", flat=True)[MOST_SHOWN : MOST_SHOWN + 1]:
        lines.filter(pk__lte=unshown[0]).delete()
    publish("typed", place=place)


def forget_old_lines() -> None:
    old = ChatLine.objects.filter(created_at__lte=timezone.now() - LINES_KEPT)
    if old.exists():  # On SQLite, even deleting nothing would take the write lock.
        old.delete()
