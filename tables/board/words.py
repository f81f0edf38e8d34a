"""The translated names of games, cards and bots."""

from django.utils.translation import get_language, gettext, gettext_lazy, ngettext, pgettext_lazy

from tables.kinds import Kind
from tables.rules.cards import Card
from tables.rules.ruleset import Ruleset

GAME_NAMES = {
    "classic": gettext_lazy("Batak 101"),
    "ihaleli": gettext_lazy("İhaleli Batak"),
    "esli": gettext_lazy("Eşli Batak"),
    "kozmaca": gettext_lazy("Koz Maça"),
    "gommeli": gettext_lazy("Gömmeli Batak"),
}
GAME_SUMMARIES = {
    "classic": gettext_lazy("Everyone bids once and must make it. First to 101."),
    "ihaleli": gettext_lazy("Win the auction, or set whoever does. Eight deals."),
    "esli": gettext_lazy("Two against two, with one hand laid open."),
    "kozmaca": gettext_lazy("Spades are trump. Take your bid, and not too many."),
    "gommeli": gettext_lazy("For three. Bury four cards and take the kitty."),
}
# For where a summary does not fit.
GAME_TAGLINES = {
    "classic": pgettext_lazy("a game in a word or two", "Everyone bids"),
    "ihaleli": pgettext_lazy("a game in a word or two", "With an auction"),
    "esli": pgettext_lazy("a game in a word or two", "Two against two"),
    "kozmaca": pgettext_lazy("a game in a word or two", "Spades are trump"),
    "gommeli": pgettext_lazy("a game in a word or two", "For three"),
}
# Of the kinds of table that a player must be able to tell from an ordinary match.
KIND_NAMES = {
    Kind.DAILY: gettext_lazy("Daily deals"),
    Kind.PAST_DAILY: gettext_lazy("A past day’s deals"),
}
# By language: the game that its speakers look for first.
_FAVOURITES = {"tr": "ihaleli"}

SUIT_NAMES = {
    "S": pgettext_lazy("suit", "spades"),
    "H": pgettext_lazy("suit", "hearts"),
    "D": pgettext_lazy("suit", "diamonds"),
    "C": pgettext_lazy("suit", "clubs"),
}
SUIT_SYMBOLS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}

_RANK_NAMES = {
    "A": pgettext_lazy("rank", "ace"),
    "K": pgettext_lazy("rank", "king"),
    "Q": pgettext_lazy("rank", "queen"),
    "J": pgettext_lazy("rank", "jack"),
}

# One for each seat.
BOT_NAMES = (
    pgettext_lazy("bot's name", "Selim"),
    pgettext_lazy("bot's name", "Nermin"),
    pgettext_lazy("bot's name", "Kemal"),
    pgettext_lazy("bot's name", "Leyla"),
)
LEVEL_NAMES = {
    "easy": pgettext_lazy("bots' level", "Easy"),
    "steady": pgettext_lazy("bots' level", "Steady"),
    "expert": pgettext_lazy("bots' level", "Expert"),
}
BOT_LABELS = {
    "easy": gettext_lazy("easy bot"),
    "steady": gettext_lazy("steady bot"),
    "expert": gettext_lazy("expert bot"),
}
ANONYMOUS = gettext_lazy("Anonymous")


def listed_games() -> dict[str, str]:
    """Their names by key, in the order for the current language."""
    favourite = _FAVOURITES.get(get_language() or "")
    keys = sorted(GAME_NAMES, key=lambda key: key != favourite)
    return {key: str(GAME_NAMES[key]) for key in keys}


def first_game() -> str:
    """The key of the game to show when none is asked for."""
    return next(iter(listed_games()))


def rank_index(card: Card) -> str:
    """What is printed in the card's corner."""
    return "10" if card[1] == "T" else card[1]


def card_name(card: Card) -> str:
    rank = _RANK_NAMES.get(card[1], rank_index(card))
    return gettext("%(rank)s of %(suit)s") % {"rank": rank, "suit": SUIT_NAMES[card[0]]}


def occupant_name(seat: int, name: str | None, bot: str) -> str:
    return str(BOT_NAMES[seat] if bot else name or ANONYMOUS)


def initial(name: str, language: str) -> str:
    """Turkish keeps the dot on a capital i, which `str.upper` does not know."""
    letter = name[:1]
    return "İ" if (letter, language) == ("i", "tr") else letter.upper()[:1]


def match_length(ruleset: Ruleset, length: int) -> str:
    if ruleset.length_option == "target":
        return gettext("First to %(target)d") % {"target": length}
    return ngettext("%(count)d deal", "%(count)d deals", length) % {"count": length}
