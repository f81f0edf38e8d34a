"""The match record: writing it, reading it, and replaying it through the rules."""

from collections import Counter
from dataclasses import asdict, dataclass, field
from typing import Any

from tables.rules.card_sources import Seeded
from tables.rules.cards import Hand, sort_hand, undealt
from tables.rules.errors import IllegalMoveError, UnreadableError, one_of, quoted
from tables.rules.house_rules import BadOptionError, options_of, with_options
from tables.rules.match import Match
from tables.rules.notation import Move, read_hand, read_move, whole_number, write_hand
from tables.rules.ruleset import CLASSIC, IHALELI, RULESETS, Ruleset
from tables.rules.shuffle import commitment_to

FORMAT, NEWEST_FORMAT = 1, 2
# Any other game or house rule needs format 2, so that an older reader refuses the record.
_GAMES_OF_FORMAT_1 = (CLASSIC, IHALELI)


class InvalidRecordError(ValueError):
    """The cause in words. `deal` and `move` count from 1, and are None unless one is at fault."""

    def __init__(self, cause: str, deal: int | None = None, move: int | None = None) -> None:
        super().__init__(cause)
        self.deal = deal
        self.move = move


@dataclass(frozen=True, slots=True)
class RecordedDeal:
    dealer: int
    # As dealt.
    hands: tuple[Hand, ...]
    moves: tuple[Move, ...]
    # The moves made for a player and not by them, counted from 1.
    automatic: tuple[int, ...] = ()
    # The first of the moves that were played out after a claim, counted from 1.
    claimed_from: int | None = None


@dataclass(frozen=True, slots=True)
class Shuffle:
    commitment: str
    seed: str
    salt: str


@dataclass(frozen=True, slots=True)
class Record:
    ruleset: Ruleset
    length: int
    deals: tuple[RecordedDeal, ...]
    # None until the seed is known: without it there is nothing to check.
    shuffle: Shuffle | None = None
    # As it was read. A record is written in the oldest format that can hold it.
    format: int = field(default=FORMAT, compare=False)


def write_record(record: Record) -> dict[str, Any]:
    """The record as plain data, ready for `json.dumps`."""
    as_written = record.ruleset.with_rules(breaks_ties=True)
    return {
        "format": FORMAT if as_written in _GAMES_OF_FORMAT_1 else NEWEST_FORMAT,
        "variant": record.ruleset.key,
        "options": options_of(record.ruleset, record.length),
        **({"shuffle": asdict(record.shuffle)} if record.shuffle else {}),
        "deals": [_write_deal(record.ruleset, deal) for deal in record.deals],
    }


def read_record(data: object) -> Record:
    """Read decoded JSON, ignoring unknown keys. Raises InvalidRecordError.

    Only the form is checked here; `replay` checks the play.
    """
    if not isinstance(data, dict):
        raise InvalidRecordError(f"a record must be a JSON object, not {quoted(data)}")
    version = whole_number(data.get("format"))
    if version is None or not FORMAT <= version <= NEWEST_FORMAT:
        raise _wrong(data, "format", f"{FORMAT} or {NEWEST_FORMAT}")
    ruleset, length = _read_rules(data, version)
    deals = data.get("deals")
    if not isinstance(deals, list):
        raise _wrong(data, "deals", "a list")
    return Record(
        ruleset=ruleset,
        length=length,
        format=version,
        shuffle=_read_shuffle(_optional_object(data, "shuffle")),
        deals=tuple(_read_deal(ruleset, deal, number) for number, deal in enumerate(deals, 1)),
    )


def replay(record: Record) -> Match:
    """The match after the record's last move. Raises InvalidRecordError at the first fault."""
    shuffle = record.shuffle
    if shuffle and commitment_to(shuffle.seed) != shuffle.commitment:
        raise InvalidRecordError("the seed does not match the commitment")
    match = None
    for number, deal in enumerate(record.deals, 1):
        _check_deck(record.ruleset, deal.hands, number)
        match = _begin_deal(record, match, deal, number)
        if shuffle:
            _check_shuffle(record.ruleset, shuffle, deal, number)
        match = _play_moves(match, deal.moves, number)
    if match is None:
        raise InvalidRecordError("the record has no deals")
    return match


def _write_deal(ruleset: Ruleset, deal: RecordedDeal) -> dict[str, Any]:
    return {
        "dealer": deal.dealer,
        "hands": [write_hand(hand) for hand in deal.hands],
        **({"kitty": write_hand(undealt(deal.hands))} if ruleset.kitty_size else {}),
        "moves": list(deal.moves),
        **({"automatic": list(deal.automatic)} if deal.automatic else {}),
        **({"claimed_from": deal.claimed_from} if deal.claimed_from else {}),
    }


def _read_rules(data: dict[str, object], version: int) -> tuple[Ruleset, int]:
    variant, options = data.get("variant"), _optional_object(data, "options")
    game = RULESETS.get(variant.strip().lower()) if isinstance(variant, str) else None
    if game is None:
        raise _wrong(data, "variant", one_of(RULESETS))
    if version == FORMAT:
        if game not in _GAMES_OF_FORMAT_1:
            raise InvalidRecordError(f'the variant {game.key} needs "format": {NEWEST_FORMAT}')
        options = {name: value for name, value in options.items() if name == game.length_option}
    try:
        return with_options(game, options)
    except BadOptionError as error:
        raise InvalidRecordError(str(error)) from error


def _read_shuffle(shuffle: dict[str, object]) -> Shuffle | None:
    if shuffle.get("seed") is None:
        return None

    def text(key: str) -> str:
        value = shuffle.get(key)
        if not isinstance(value, str):
            raise _wrong(shuffle, key, "text")
        return value

    return Shuffle(text("commitment").strip().lower(), text("seed"), text("salt"))


def _read_deal(ruleset: Ruleset, deal: object, number: int) -> RecordedDeal:
    if not isinstance(deal, dict):
        raise InvalidRecordError(f"a deal must be a JSON object, not {quoted(deal)}", number)
    dealer, hands, moves = whole_number(deal.get("dealer")), deal.get("hands"), deal.get("moves")
    if dealer is None or not 0 <= dealer < ruleset.seats:
        raise _wrong(deal, "dealer", f"a seat from 0 to {ruleset.seats - 1}", number)
    if not isinstance(hands, list):
        raise _wrong(deal, "hands", "a list", number)
    if not isinstance(moves, list):
        raise _wrong(deal, "moves", "a list", number)
    try:
        dealt = tuple(map(read_hand, hands))
        if ruleset.kitty_size:
            _check_kitty(ruleset, deal, dealt, number)
    except UnreadableError as error:
        raise InvalidRecordError(str(error), number) from error
    automatic = _read_automatic(deal.get("automatic"), len(moves))
    claimed_from = next(iter(_read_automatic([deal.get("claimed_from")], len(moves))), None)
    return RecordedDeal(dealer, dealt, _read_moves(moves, number), automatic, claimed_from)


def _check_kitty(
    ruleset: Ruleset, deal: dict[str, object], hands: tuple[Hand, ...], number: int
) -> None:
    """It follows from the hands, so it is checked here and not kept."""
    _check_deck(ruleset, hands, number)
    if "kitty" not in deal or read_hand(deal["kitty"]) != undealt(hands):
        raise _wrong(deal, "kitty", f"the {ruleset.kitty_size} cards that are in no hand", number)


def _read_moves(written: list[object], deal: int) -> tuple[Move, ...]:
    moves = []
    for number, move in enumerate(written, 1):
        try:
            moves.append(read_move(move))
        except UnreadableError as error:
            raise InvalidRecordError(str(error), deal, number) from error
    return tuple(moves)


def _read_automatic(written: object, moves: int) -> tuple[int, ...]:
    # Only a note: whatever it holds, it cannot make a record invalid.
    numbers = map(whole_number, written if isinstance(written, list) else [])
    return tuple(number for number in numbers if number is not None and 1 <= number <= moves)


def _optional_object(data: dict[str, object], key: str) -> dict[str, object]:
    value = data.get(key)
    if value is not None and not isinstance(value, dict):
        raise _wrong(data, key, "a JSON object")
    return value or {}


def _wrong(
    data: dict[str, object], key: str, wanted: str, deal: int | None = None
) -> InvalidRecordError:
    if key not in data:
        return InvalidRecordError(f'"{key}" is missing; it must be {wanted}', deal)
    return InvalidRecordError(f'"{key}" must be {wanted}, not {quoted(data[key])}', deal)


def _check_deck(ruleset: Ruleset, hands: tuple[Hand, ...], number: int) -> None:
    if len(hands) != ruleset.seats:
        raise InvalidRecordError(f"a deal needs {ruleset.seats} hands, not {len(hands)}", number)
    for seat, hand in enumerate(hands):
        if len(hand) != ruleset.hand_size:
            cause = f"seat {seat} has {len(hand)} cards, not {ruleset.hand_size}"
            raise InvalidRecordError(cause, number)
    [(card, times)] = Counter(card for hand in hands for card in hand).most_common(1)
    if times > 1:
        raise InvalidRecordError(f"{card} is dealt more than once", number)


def _begin_deal(record: Record, before: Match | None, deal: RecordedDeal, number: int) -> Match:
    if before is None:
        return Match.start(record.ruleset, record.length, deal.dealer, deal.hands)
    if before.deal.result is None:
        raise InvalidRecordError("only the last deal may be unfinished", number - 1)
    if before.winner is not None:
        raise InvalidRecordError("the match was already over before this deal", number)
    match = before.next_deal(deal.hands)
    if deal.dealer != match.deal.dealer:
        cause = f"the deal passes to seat {match.deal.dealer}, not seat {deal.dealer}"
        raise InvalidRecordError(cause, number)
    return match


def _check_shuffle(ruleset: Ruleset, shuffle: Shuffle, deal: RecordedDeal, number: int) -> None:
    shuffled = Seeded(shuffle.seed, shuffle.salt).deal(ruleset, number)
    if tuple(map(sort_hand, deal.hands)) != shuffled.hands:
        raise InvalidRecordError("the hands are not those that the seed and salt give", number)
    if number == 1 and deal.dealer != (dealer := shuffled.dealer):
        cause = f"the seed and salt make seat {dealer} the first dealer, not seat {deal.dealer}"
        raise InvalidRecordError(cause, number)


def _play_moves(match: Match, moves: tuple[Move, ...], deal: int) -> Match:
    for number, move in enumerate(moves, 1):
        try:
            match = match.apply(move)
        except IllegalMoveError as error:
            seat = match.deal.to_act
            who = "" if seat is None else f" by seat {seat}"
            raise InvalidRecordError(f"{move}{who} is illegal: {error}", deal, number) from error
    return match
