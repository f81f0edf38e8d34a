"""Table talk, in each viewer's language."""

from django.utils.translation import pgettext_lazy

from tables.board.pieces import pieces_in
from tables.board.scene import edges_of_seats
from tables.perspective import TableView
from tables.talk.phrases import Phrase

SENTENCES = {
    Phrase.HELLO: pgettext_lazy("table talk", "Hello!"),
    Phrase.GOOD_LUCK: pgettext_lazy("table talk", "Good luck"),
    Phrase.WELL_PLAYED: pgettext_lazy("table talk", "Well played"),
    Phrase.THANKS: pgettext_lazy("table talk", "Thanks"),
    Phrase.OOPS: pgettext_lazy("table talk", "Oops!"),
    Phrase.GOOD_GAME: pgettext_lazy("table talk", "Good game"),
    # Translators: from here on, write what is said in your coffeehouses. Name no card or suit.
    Phrase.ONE_MORE: pgettext_lazy("table talk", "One more?"),
    Phrase.HURRY_UP: pgettext_lazy("table talk", "The tea’s getting cold"),
    Phrase.TEA_IS_ON_ME: pgettext_lazy("table talk", "Tea’s on me"),
    Phrase.LOSER_PAYS: pgettext_lazy("table talk", "Loser buys the tea"),
    Phrase.WHAT_LUCK: pgettext_lazy("table talk", "Pure luck!"),
    Phrase.MASTER: pgettext_lazy("table talk", "Watch and learn"),
    Phrase.CHIN_UP: pgettext_lazy("table talk", "Chin up"),
    Phrase.NOT_OVER: pgettext_lazy("table talk", "The night is young"),
    Phrase.WRITE_IT_DOWN: pgettext_lazy("table talk", "Chalk it up!"),
    Phrase.GOOD_NIGHT: pgettext_lazy("table talk", "Good night, all"),
}
EMOJI = {
    Phrase.THUMBS_UP: "👍",
    Phrase.APPLAUSE: "👏",
    Phrase.LAUGHING: "😄",
    Phrase.AMAZED: "😮",
    Phrase.THINKING: "🤔",
    Phrase.TEA: "☕\N{VARIATION SELECTOR-16}",
}


def talk_frame(view: TableView, seat: int, phrase: Phrase, language: str) -> str:
    pieces = pieces_in(language)
    bubble = pieces.fill(
        "emoji" if phrase in EMOJI else "sentence",
        name=pieces.plain_name(seat, view.seats[seat]),
        text=EMOJI.get(phrase) or pieces.sentence(SENTENCES[phrase]),
    )
    edge = edges_of_seats(view.seat or 0, view.ruleset.clockwise, len(view.seats))[seat]
    # Replaced and not morphed, so that a phrase said twice shows twice.
    return f'<div id="said-{edge}" hx-swap-oob="innerHTML">{bubble}</div>'
