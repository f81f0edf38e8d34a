"""Telling someone why what they did was turned down."""

from django.utils.translation import gettext_lazy as _

from tables.board.frames import swap
from tables.board.pieces import pieces_in
from tables.board.spoken import spoken_words
from tables.rules.errors import IllegalMoveError, Reason
from tables.rules.notation import PASS
from tables.steps.refusals import Refusal, RefusedError

REFUSALS = {
    Refusal.MALFORMED: _("The server could not read that message."),
    Refusal.TOO_LARGE: _("That message was too large."),
    Refusal.TOO_FAST: _("That was too many messages at once. Wait a moment."),
    Refusal.UNAVAILABLE: _("The server cannot save moves just now. Try again in a moment."),
    Refusal.STALE: _("The table had moved on, so that move was not made."),
    Refusal.WATCHING: _("You are only watching this table."),
    Refusal.NOT_YOUR_TURN: _("It is not your turn."),
    Refusal.AWAY: _("A bot is playing for you. Tap “I’m back” first."),
    Refusal.NOT_PLAYING: _("No match is being played here now."),
    Refusal.NOT_HOST: _("Only the host can do that."),
    Refusal.STARTED: _("It is too late to change the seats at this table."),
    Refusal.FULL: _("This table is full, so you are watching."),
    Refusal.SEAT_TAKEN: _("Someone is sitting there."),
    Refusal.NOT_OVER: _("The match is not over yet."),
    Refusal.NO_HINTS: _(
        "Hints are only for playing alone against bots, unrated, and not for today’s deals."
    ),
    Refusal.TOO_MANY_HINTS: _("That was a lot of hints. Wait a minute."),
    Refusal.UNKNOWN_LEVEL: _("Choose a level for the bots: easy, steady or expert."),
    Refusal.NOT_ALONE: _("That is only for playing alone against bots, unrated."),
    Refusal.ON_BREAK: _("The match is paused. Tap “Resume” first."),
    Refusal.NO_MORE_BREAKS: _("You have used all of this match’s pauses."),
    Refusal.NO_ROOM: _("Your match goes on as soon as there is room."),
    Refusal.REMOVED: _("The host removed you from this table."),
    Refusal.NOT_SURE: _(
        "You can claim the rest only when two or more tricks remain and you are sure of them all."
    ),
    Refusal.NOT_BURYING: _("No cards are being buried now."),
    Refusal.TOO_MANY_BURIED: _("That would bury too many cards."),
    Refusal.NOT_BURIED: _("That card is not buried."),
    Refusal.NO_MORE_UNBURYING: _("You cannot take back any more buried cards in this deal."),
    Refusal.NOT_FORCED: _("You have more than one legal move, so choose one."),
    Refusal.SEATS_CHANGED: _("The seats had just changed, so you were not moved. Choose again."),
    Refusal.NO_SUCH_SEAT: _("This table has no such seat."),
    Refusal.NOT_FRIENDS: _("That is only for rooms and private tables."),
    Refusal.NO_BOT: _("No bot has a seat here now. You can play in the next match."),
    Refusal.SAW_A_HAND: _("You have had a seat in this match, so you can play in the next one."),
    Refusal.NOT_A_GUEST: _("That seat cannot be asked for now."),
    Refusal.NO_REQUEST: _("That request has already been answered."),
    Refusal.JUST_ASKED: _("A tea break was asked for just now. Wait a moment."),
    Refusal.NOT_A_MEMBER: _("This table belongs to a room. Ask its owner for the room’s link."),
    Refusal.HUSHED: _(
        "Talk is off during a rated deal, because any phrase could signal a hand to a partner. "
        "It is back when the deal ends."
    ),
}
_CONNECTION_NOTICES = ("OFFLINE", "LOST_MOVE", "LOST_SELECTION", "LOST_TALK", "PLAYING_OFFLINE")
_OPEN_HAND_NOTICES = ("MUST_PLAY_OPEN", "MUST_PLAY_OWN", "PARTNER_CHOOSES")
_SELF_PLAYING_NOTICES = ("FORCED", "CHOSEN_AHEAD", "TAKEN_BACK", "NOT_PLAYED")


def notice_frame(error: RefusedError | IllegalMoveError, language: str) -> str:
    pieces = pieces_in(language)
    if isinstance(error, IllegalMoveError):
        code = error.reason.name
        text = pieces.fill(code, about=pieces.move(error.about))
    else:
        code, text = error.refusal.name, pieces.sentence(REFUSALS[error.refusal])
    return swap("notice", pieces.fill("notice", code=code, text=text))


def instant_notices(language: str) -> dict[str, object]:
    """What a page needs to explain a barred tap, draw the last trick and announce the play."""
    pieces = pieces_in(language)
    reasons = {reason.name: pieces.markup[reason.name] for reason in Reason}
    for refusal in (Refusal.NOT_YOUR_TURN, Refusal.AWAY, Refusal.ON_BREAK):
        reasons[refusal.name] = pieces.sentence(REFUSALS[refusal])
    for piece in ("notice", *_CONNECTION_NOTICES, *_OPEN_HAND_NOTICES, *_SELF_PLAYING_NOTICES):
        reasons[piece] = pieces.markup[piece]
    markup = {piece: pieces.markup[piece] for piece in ("last_card", "last_card_won")}
    return {
        "reasons": reasons,
        "inline": {**pieces.inline, PASS: pieces.move(PASS)},
        "faces": pieces.faces,
        "pieces": markup,
        "spoken": spoken_words(language),
    }
