"""A puzzle, as it is shipped and as a page gets it."""

from typing import Any, NamedTuple

from tables.puzzles.solutions import Tree, answers_in
from tables.rules.cards import Card
from tables.rules.notation import read_hand
from tables.rules.record import Record, RecordedDeal, write_record
from tables.rules.ruleset import RULESETS


class Puzzle(NamedTuple):
    # A digest of the deal, so that a link never leads to another puzzle.
    id: str
    variant: str
    # The deal up to the decision, which is seat 0's. The moves have spaces between them.
    dealer: int
    hands: list[str]
    moves: str
    # The player must take `need` of the last `tricks`.
    tricks: int
    need: int
    # A card that looks right and is not.
    natural: Card
    ideas: list[str]
    rating: int
    tree: Tree

    def as_line(self) -> dict[str, Any]:
        """What `batak puzzles` prints."""
        ruleset, fields = RULESETS[self.variant], self._asdict()
        hands, moves = map(read_hand, fields.pop("hands")), fields.pop("moves").split()
        deal = RecordedDeal(fields.pop("dealer"), tuple(hands), tuple(moves))
        record = write_record(Record(ruleset, ruleset.default_length, (deal,)))
        return {"record": record, "need": self.need, "answers": answers_in(self.tree)} | fields

    @classmethod
    def from_line(cls, line: dict[str, Any]) -> "Puzzle":
        deal = line["record"]["deals"][0]
        fields = line | deal | {"moves": " ".join(deal["moves"])}
        return cls(*[fields[name] for name in cls._fields])
