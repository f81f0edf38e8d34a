"""One game's part of a form for a new table: its length, its clock and its house rules.

A page holds such a part for every game, so that it works without scripts, and its fields are named
like `esli-min_bid`. A plain `min_bid` is the chosen game's, and comes first.
"""

from collections.abc import Mapping
from typing import NamedTuple

from django import forms
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext, gettext_lazy, pgettext_lazy

from tables.board.rule_words import RULE_WORDS, clock_words, statement, value_name
from tables.board.words import GAME_NAMES
from tables.pages.setups import Setup
from tables.rules import house_rules
from tables.rules.house_rules import LONGEST, BadOptionError, Value
from tables.rules.notation import whole_number
from tables.rules.ruleset import CLASSIC, IHALELI, LengthOption, Ruleset
from tables.steps.pace import CARD_CLOCK, LONG_CLOCK, RELAXED_CLOCK

# `ends` says which of the two lengths counts.
_FIELDS = ("ends", *LONGEST, "clock", *RULE_WORDS)
_LENGTH_LABELS = {"deals": gettext_lazy("Number of deals"), "target": gettext_lazy("Points to win")}
_CLOCK_NAMES = {
    CARD_CLOCK: gettext_lazy("Normal"),
    LONG_CLOCK: pgettext_lazy("a clock", "Long"),
    RELAXED_CLOCK: gettext_lazy("Relaxed"),
}
# The first release's form sent the other game's length along, as it had been filled in.
_FILLED_IN = {game.length_option: game.default_length for game in (CLASSIC, IHALELI)}


class Choice(NamedTuple):
    value: str
    label: str
    checked: bool
    usual: bool
    # What it comes to, in more words.
    meaning: str


class Rule(NamedTuple):
    name: str
    title: str
    explanation: str
    choices: list[Choice]
    error: str


class Length(NamedTuple):
    name: str
    label: str
    checked: bool
    usual: bool
    default: int
    written: str
    error: str


class SetupForm:
    """`written` goes by plain names. Whatever is missing, empty or at fault is the usual."""

    def __init__(self, game: Ruleset, written: Mapping[str, str]) -> None:
        self.game, self.game_name = game, GAME_NAMES[game.key]
        self.written = {name: text for name, text in written.items() if text.strip()}
        self.errors: dict[str, str] = {}
        ruleset = house_rules.ending_by(game, self._read_ending())
        options = {ruleset.length_option: self._read_length(ruleset), **self._read_rules()}
        self.seconds = self._read_clock()
        self.setup = Setup(
            *house_rules.with_options(game, options),
            relaxed=self.seconds == RELAXED_CLOCK,
            clock=None if self.seconds in (CARD_CLOCK, RELAXED_CLOCK) else self.seconds,
        )

    @classmethod
    def giving(cls, setup: Setup) -> "SetupForm":
        """The form, filled in as it was for a table."""
        seconds = RELAXED_CLOCK if setup.relaxed else setup.clock or CARD_CLOCK
        options = house_rules.options_of(setup.ruleset, setup.length) | {"clock": seconds}
        return cls(house_rules.usual(setup.ruleset), {k: _text(v) for k, v in options.items()})

    @property
    def changed_fields(self) -> dict[str, str]:
        """The fewest that give this setup again."""
        ruleset, length = self.setup.ruleset, self.setup.length
        options = house_rules.options_of(ruleset, length) | {"clock": self.seconds}
        usual = house_rules.options_of(self.game, self.game.default_length) | {"clock": CARD_CLOCK}
        return {name: _text(value) for name, value in options.items() if value != usual.get(name)}

    @property
    def lengths(self) -> list[Length]:
        return [
            Length(
                name,
                str(_LENGTH_LABELS[name]),
                name == self.setup.ruleset.length_option,
                name == self.game.length_option,
                default := house_rules.ending_by(self.game, name).default_length,
                self.written.get(name, str(default)),
                self.errors.get(name, ""),
            )
            for name in LONGEST
        ]

    @property
    def clocks(self) -> list[Choice]:
        return [
            Choice(
                str(seconds),
                str(name),
                seconds == self.seconds,
                usual := seconds == CARD_CLOCK,
                clock_words(False, None if usual else seconds),
            )
            for seconds, name in _CLOCK_NAMES.items()
        ]

    @property
    def rules(self) -> list[Rule]:
        chosen, usual = map(house_rules.values_of, (self.setup.ruleset, self.game))
        return [
            Rule(
                name,
                str(RULE_WORDS[name].title),
                str(RULE_WORDS[name].explanation),
                [
                    Choice(
                        _text(value),
                        value_name(name, value),
                        value == chosen[name],
                        value == usual[name],
                        statement(name, value),
                    )
                    for value in values
                ],
                self.errors.get(name, ""),
            )
            for name, values in house_rules.choices(self.game).items()
        ]

    @property
    def has_bad_rule(self) -> bool:
        return any(name in RULE_WORDS for name in self.errors)

    @property
    def foreign_errors(self) -> list[str]:
        """For the rules that were asked for, and that only other games have."""
        foreign = RULE_WORDS.keys() - house_rules.choices(self.game).keys()
        return [error for name, error in self.errors.items() if name in foreign]

    def _read_ending(self) -> LengthOption:
        own, asked = self.game.length_option, self.written.get("ends", "").strip().lower()
        if not asked:
            return next((name for name in (own, *LONGEST) if name in self.written), own)
        if asked not in LONGEST:
            self.errors["ends"] = gettext("Choose a number of deals or the points to win.")
        return next((name for name in LONGEST if name == asked), own)

    def _read_length(self, ruleset: Ruleset) -> int:
        name, most = ruleset.length_option, ruleset.longest_length
        number = forms.IntegerField(min_value=1, max_value=most)
        try:
            return int(number.clean(self.written.get(name, ruleset.default_length)))
        except forms.ValidationError:
            reason = gettext("Enter a whole number from 1 to %(most)d.")
            self.errors[name] = reason % {"most": most}
            return ruleset.default_length

    def _read_clock(self) -> int:
        seconds = whole_number(self.written.get("clock", CARD_CLOCK))
        if seconds in _CLOCK_NAMES:
            return seconds
        self.errors["clock"] = _one_of(gettext("Clock"), [str(each) for each in _CLOCK_NAMES])
        return CARD_CLOCK

    def _read_rules(self) -> dict[str, Value]:
        values = {}
        for name in (name for name in RULE_WORDS if name in self.written):
            try:
                values[name] = house_rules.read_value(self.game, name, self.written[name])
            except BadOptionError:
                self.errors[name] = self._refusal(name)
        return values

    def _refusal(self, name: str) -> str:
        title = str(RULE_WORDS[name].title)
        if values := house_rules.choices(self.game).get(name):
            return _one_of(title, [value_name(name, value) for value in values])
        reason = gettext("%(game)s has no rule “%(rule)s”. Go on without it, or change the game.")
        return reason % {"game": self.game_name, "rule": title}


def written_for(game: Ruleset, sent: Mapping[str, str], *, chosen: bool) -> dict[str, str]:
    """This game's fields among those that were sent, by their plain names."""
    written = {name: sent.get(f"{game.key}-{name}", "") for name in _FIELDS}
    plain = {name: sent[name] for name in _FIELDS if chosen and sent.get(name, "").strip()}
    [other] = LONGEST.keys() - {game.length_option}
    left_over = whole_number(plain.get(other)) in (None, _FILLED_IN[other])
    if left_over and game.length_option in sent and "ends" not in plain:
        plain.pop(other, None)
    if plain.keys() & LONGEST.keys():
        written |= dict.fromkeys(("ends", *LONGEST), "")
    if chosen and _is_ticked(sent, "relaxed"):
        written["clock"] = str(RELAXED_CLOCK)
    return written | plain


def _is_ticked(sent: Mapping[str, str], name: str) -> bool:
    return bool(forms.CheckboxInput().value_from_datadict(sent, MultiValueDict(), name))


def _one_of(title: str, choices: list[str]) -> str:
    reason = gettext("“%(rule)s” must be one of these: %(choices)s.")
    return reason % {"rule": title, "choices": " / ".join(choices)}


def _text(value: Value) -> str:
    return str(value).lower()
