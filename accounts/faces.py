"""The faces that a player may wear. css/avatars.css finds each one's picture by its key."""

from django.utils.translation import pgettext_lazy

# What a screen reader calls each.
FACES = {
    "cat": pgettext_lazy("avatar", "Cat"),
    "tea": pgettext_lazy("avatar", "Glass of tea"),
    "coffee": pgettext_lazy("avatar", "Coffee pot"),
    "gull": pgettext_lazy("avatar", "Gull"),
    "pomegranate": pgettext_lazy("avatar", "Pomegranate"),
    "tulip": pgettext_lazy("avatar", "Tulip"),
    "cap": pgettext_lazy("avatar", "Old man in a cap"),
    "scarf": pgettext_lazy("avatar", "Woman in a headscarf"),
    "beard": pgettext_lazy("avatar", "Man with a beard"),
    "curls": pgettext_lazy("avatar", "Woman with curls"),
    "keffiyeh": pgettext_lazy("avatar", "Man in a keffiyeh"),
    "bun": pgettext_lazy("avatar", "Old woman in glasses"),
    "fez": pgettext_lazy("avatar", "Man in a fez"),
    "braid": pgettext_lazy("avatar", "Woman with a braid"),
    "student": pgettext_lazy("avatar", "Young man in glasses"),
    "waves": pgettext_lazy("avatar", "Woman with long hair"),
}
# None of these is a person, so nobody is given an age or a sex that they did not choose.
_GIVEN = ("cat", "tea", "coffee", "gull", "pomegranate", "tulip")


def face_of(player_id: int | None, chosen: str) -> str:
    """A deleted player has no id, and only an outline for a face."""
    if player_id is None:
        return "nobody"
    return chosen if chosen in FACES else _GIVEN[player_id % len(_GIVEN)]
