"""What a host may change in a game. The names and values are those of a record's options."""

from collections.abc import Mapping
from typing import TypeAlias

from tables.rules.errors import one_of, quoted
from tables.rules.notation import whole_number
from tables.rules.ruleset import RULESETS, LengthOption, Ruleset

Value: TypeAlias = bool | int | str
Choices: TypeAlias = dict[str, tuple[Value, ...]]

LONGEST: dict[LengthOption, int] = {"deals": 32, "target": 1001}

_EITHER = (True, False)
_POINTS_PER_BID_TRICK = {"tens": 10, "tricks": 1}
_OF_AUCTIONS: Choices = {
    "all_pass": ("dealer", "first"),
    "scoring": tuple(_POINTS_PER_BID_TRICK),
    "defenders_need": (0, 1, 2),
    "break_trump": _EITHER,
    "slam_wins": _EITHER,
}
_CHOICES: dict[str, Choices] = {
    "ihaleli": {"min_bid": (4, 5), **_OF_AUCTIONS},
    "esli": {"min_bid": (7, 8), **_OF_AUCTIONS, "open_hand": _EITHER},
    "kozmaca": {"over_limit": (2, 3, 0), "break_trump": _EITHER},
    "gommeli": {"min_bid": (6, 7, 8), **_OF_AUCTIONS, "blind_bury": _EITHER},
}
# For a game that ends otherwise: a match about as long as its usual one.
_OTHER_LENGTHS = {"classic": 4, "ihaleli": 151, "esli": 41, "kozmaca": 151, "gommeli": 51}


class BadOptionError(ValueError):
    """`option` is the name of the one at fault."""

    def __init__(self, option: str, cause: str) -> None:
        super().__init__(cause)
        self.option = option


def choices(ruleset: Ruleset) -> Choices:
    """The values that each house rule of this game may take. The length is not among them."""
    return _CHOICES.get(ruleset.key, {})


def usual(ruleset: Ruleset) -> Ruleset:
    """The same game with no house rule."""
    return RULESETS.get(ruleset.key, ruleset)


def values_of(ruleset: Ruleset) -> dict[str, Value]:
    """How each house rule of this game stands."""
    tens = ruleset.scoring.points_per_bid_trick == _POINTS_PER_BID_TRICK["tens"]
    renamed = {"min_bid": ruleset.bidding.lowest_bid, "scoring": "tens" if tens else "tricks"}
    return {name: renamed.get(name) or getattr(ruleset, name) for name in choices(ruleset)}


def changed(ruleset: Ruleset) -> dict[str, Value]:
    """The house rules that differ from the usual."""
    usually = values_of(usual(ruleset))
    return {name: value for name, value in values_of(ruleset).items() if value != usually[name]}


def options_of(ruleset: Ruleset, length: int) -> dict[str, Value]:
    """What `with_options` needs to give this ruleset and length again."""
    return {ruleset.length_option: length, **changed(ruleset)}


def with_options(game: Ruleset, options: Mapping[str, object]) -> tuple[Ruleset, int]:
    """The game under these options, and the match's length. Raises BadOptionError."""
    if LONGEST.keys() <= options.keys():
        raise BadOptionError("target", 'a match has "deals" or "target", not both')
    for name, written in options.items():
        if name not in LONGEST:
            game = _with_rule(game, name, read_value(game, name, written))
    ending = next((name for name in LONGEST if name in options), game.length_option)
    game = ending_by(game, ending)
    length = whole_number(written := options.get(ending, game.default_length))
    if length is None or not 1 <= length <= game.longest_length:
        wanted = f"a whole number from 1 to {game.longest_length}"
        raise BadOptionError(ending, f'"{ending}" must be {wanted}, not {quoted(written)}')
    return game, length


def ending_by(game: Ruleset, ending: LengthOption) -> Ruleset:
    """The game with a match of so many deals, or one that is played to a target."""
    if ending == game.length_option:
        return game
    usually = usual(game)
    default = (
        usually.default_length if ending == usually.length_option else _OTHER_LENGTHS[game.key]
    )
    return game.with_rules(
        length_option=ending, default_length=default, longest_length=LONGEST[ending]
    )


def read_value(game: Ruleset, name: str, written: object) -> Value:
    """Letter case, spaces and a number or truth given as text are fine. Raises BadOptionError."""
    allowed = choices(game).get(name)
    if allowed is None:
        raise BadOptionError(name, f"{quoted(name)} is not an option of {game.key}")
    number = whole_number(written)
    text = str(written if number is None else number).strip().lower()
    for value in allowed:
        if text == str(value).lower():
            return value
    raise BadOptionError(
        name, f'"{name}" must be {one_of(map(quoted, allowed))}, not {quoted(written)}'
    )


def _with_rule(game: Ruleset, name: str, value: Value) -> Ruleset:
    if name == "min_bid":
        return game.with_rules(lowest_bid=value, forced_contract=int(value) - 1)
    if name == "scoring":
        return game.with_rules(points_per_bid_trick=_POINTS_PER_BID_TRICK[str(value)])
    return game.with_rules(**{name: value})
