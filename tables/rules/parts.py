"""The parts of a ruleset: how players bid, which cards they must play, and what they score."""

from dataclasses import asdict, dataclass, fields
from inspect import Parameter, Signature
from operator import attrgetter
from typing import Any, Literal, TypeVar

_Class = TypeVar("_Class")


@dataclass(frozen=True, slots=True)
class Bidding:
    # In an auction bids rise and players pass, and only the declarer's side is held to a bid.
    # Without one, everyone bids once and is held to it.
    auction: bool
    lowest_bid: int
    highest_bid: int
    # What must be made when everyone passes, and by whom: the dealer or the first bidder.
    forced_contract: int = 0
    all_pass: Literal["dealer", "first"] = "dealer"


@dataclass(frozen=True, slots=True)
class Duties:
    """Beyond following suit, which every game asks."""

    must_beat: bool
    must_trump: bool
    # No trump may be led until one has been played.
    break_trump: bool

    @property
    def strict(self) -> bool:
        return self.must_beat and self.must_trump and self.break_trump


@dataclass(frozen=True, slots=True)
class Scoring:
    points_per_bid_trick: int
    points_per_extra_trick: int
    # With fewer tricks, a defending side loses what a failed contract would.
    defenders_need: int = 1
    # So many extra tricks fail a bid; 0 for no limit.
    over_limit: int = 0
    # What a bid of 0 wins with no trick, and loses with any.
    zero_bid_points: int = 0


_PARTS: dict[str, Any] = {"bidding": Bidding, "duties": Duties, "scoring": Scoring}
# Released programs may pass these to Ruleset by position.
_BY_POSITION = (
    *("key", "auction", "lowest_bid", "highest_bid", "forced_contract", "strict_play"),
    *("points_per_bid_trick", "points_per_extra_trick"),
    *("length_option", "default_length", "longest_length", "clockwise"),
)


def takes_rules_by_name(ruleset_class: _Class) -> _Class:
    """Let Ruleset be given, and asked for, a part's field as if it were its own."""
    cls: Any = ruleset_class
    from_parts = cls.__init__

    def from_any_rules(self: object, *values: object, **rules: Any) -> None:
        rules |= zip(_BY_POSITION[: len(values)], values, strict=True)
        if (strict := rules.pop("strict_play", None)) is not None:
            rules["duties"] = Duties(strict, strict, strict)
        for name, part in _PARTS.items():
            if own := {
                each.name: rules.pop(each.name) for each in fields(part) if each.name in rules
            }:
                rules[name] = part(**(asdict(rules[name]) if name in rules else {}) | own)
        from_parts(self, **rules)

    cls.__init__, cls.strict_play = from_any_rules, property(attrgetter("duties.strict"))
    cls.__signature__ = Signature(
        [Parameter(name, Parameter.POSITIONAL_OR_KEYWORD, default=...) for name in _BY_POSITION]
        + [Parameter("rules", Parameter.VAR_KEYWORD)]
    )
    for name, part in _PARTS.items():
        for each in fields(part):
            setattr(cls, each.name, property(attrgetter(f"{name}.{each.name}")))
    return ruleset_class
