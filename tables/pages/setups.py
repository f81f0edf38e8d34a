"""How a table plays its game: the house rules, the match's length and the clock."""

from typing import NamedTuple

from tables.board.rule_words import clock_words, differences
from tables.board.words import match_length
from tables.perspective import TableView
from tables.rules.house_rules import usual
from tables.rules.ruleset import Ruleset
from tables.state import TableState


class Setup(NamedTuple):
    ruleset: Ruleset
    length: int
    relaxed: bool = False
    clock: int | None = None

    @classmethod
    def of(cls, table: TableState | TableView) -> "Setup":
        return cls(table.ruleset, table.length, table.relaxed, table.clock)

    @property
    def length_words(self) -> str:
        return match_length(self.ruleset, self.length)

    @property
    def clock_words(self) -> str:
        return clock_words(self.relaxed, self.clock)

    @property
    def house_rules(self) -> list[str]:
        return differences(self.ruleset)

    @property
    def usual_but_for_length(self) -> bool:
        """A table's bar always gives the length, so that alone needs no mark."""
        return not (self.house_rules or self.relaxed or self.clock)

    @property
    def changes(self) -> list[str]:
        """Everything that differs from the usual, in words."""
        game = usual(self.ruleset)
        usual_length = (game.length_option, game.default_length)
        same_length = (self.ruleset.length_option, self.length) == usual_length
        return [
            *([] if same_length else [self.length_words]),
            *([self.clock_words] if self.relaxed or self.clock else []),
            *self.house_rules,
        ]
