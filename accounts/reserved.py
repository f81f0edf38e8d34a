"""Names that nobody may take: the site's own, and those that an admin has taken from a player."""

import unicodedata
from datetime import timedelta

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils import timezone, translation
from django.utils.functional import Promise
from django.utils.translation import gettext, gettext_lazy

from accounts.models import RemovedName
from accounts.names import spelling_key

REMOVED_FOR = timedelta(days=90)

_reserved: list[str | Promise] = [gettext_lazy("admin"), "administrator", "مشرف", "أدمن"]


def reserve(*names: str | Promise) -> None:
    """For an app's `ready`. A lazy name is reserved in every language of the site."""
    _reserved.extend(names)


def note_replacement(removed: str, given: str) -> None:
    """An admin has renamed a player. To give a removed name to someone is to allow it again."""
    RemovedName.objects.update_or_create(
        letters=_letters(removed), defaults={"removed_at": timezone.now()}
    )
    RemovedName.objects.filter(letters=_letters(given)).delete()


def refuse_if_reserved(name: str) -> None:
    if _letters(name) in _reserved_letters():
        raise ValidationError(
            gettext("The site keeps this name for its own use. Choose another."), code="reserved"
        )


def refuse_if_removed(name: str) -> None:
    since = timezone.now() - REMOVED_FOR
    if RemovedName.objects.filter(letters=_letters(name), removed_at__gt=since).exists():
        raise ValidationError(
            gettext("An admin has removed this name. Choose another."), code="removed"
        )


def _reserved_letters() -> set[str]:
    found = set()
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            found |= {_letters(str(name)) for name in _reserved}
    return found


def _letters(name: str) -> str:
    """Without spaces, punctuation and accents, which would disguise a name too easily."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFD", spelling_key(name))))
