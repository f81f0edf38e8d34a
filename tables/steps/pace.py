"""How long everything at a table takes, in seconds."""

from typing import NamedTuple

from tables.rules.ruleset import Phase, Ruleset

BID_CLOCK = 12
CARD_CLOCK = 16
LONG_CLOCK = 40
RELAXED_CLOCK = 120
LAG_ALLOWANCE = 1

TRICK_PAUSE = 1.3
SCORE_PAUSE = 7
# For the kitty, whose cards are all news. Fast bots do not shorten it.
KITTY_PAUSE = 3
# For a claimer's cards, in pauses after a trick.
CLAIM_PAUSES = 2
# With fast bots: still long enough to read four cards, and the share left of a bot's pause.
FAST_TRICK_PAUSE = 0.9
FAST_BOT_SHARE = 0.25

LONGEST_BREAK = 10 * 60
# In one match. Breaks are counted and not timed, because even the shortest ends in a fresh clock.
MOST_BREAKS = 10
# A tea break, and what is left of it at most once half of the table is back.
TEA_BREAK, LAST_CALL = 5 * 60, 60
# How long a request for one stands, and how soon after it there may be another.
TEA_ASKED_FOR, TEA_ASKED_AGAIN = 60, 20

# Cards taken back in one deal. Burying again earns a fresh clock, so it must end.
MOST_UNBURIED = 4

NONCE_WAIT = 2
# Someone who is sent to a new table must load its page before their two seconds can start.
ARRIVAL_WAIT = 3
# And this much longer, for a first visit on a slow line. Someone alone keeps nobody waiting.
SLOW_ARRIVAL, LONE_ARRIVAL = 9, 60
UNSTARTED_LIFETIME = 60 * 60
LISTED_LIFETIME = 10 * 60
# From the last change of people until a listed table with company starts by itself.
LISTED_WAIT = 2 * 60
FULL_LISTED_WAIT = 15
# A waiting room counts someone as here, or as gone, by how long ago their page was last open.
HERE_WITHIN, GONE_AFTER = 5, 10

# A deadline missed by more than this is the server's fault.
OUTAGE = 5
# A process that shows no sign of life for this long has failed its players.
SILENCE = 1.5
# In one turn, so that a process that keeps failing cannot hold up every table with an empty chair.
MOST_FRESH_CLOCKS = 3

_OF_CARDS = (Phase.BURY, Phase.PLAY)


class Pace(NamedTuple):
    pause_scale: float = 1.0
    clock_scale: float = 1.0
    fast: bool = False

    def with_fast_bots(self, fast: bool) -> "Pace":
        return self._replace(fast=True) if fast else self

    def clock(self, phase: Phase, relaxed: bool, chosen: int | None = None) -> float:
        """The time that a player sees."""
        normal = CARD_CLOCK if phase in _OF_CARDS else BID_CLOCK
        return (RELAXED_CLOCK if relaxed else chosen or normal) * self.clock_scale

    def arrival_wait(self, people: int) -> float:
        return ARRIVAL_WAIT + (LONE_ARRIVAL if people == 1 else SLOW_ARRIVAL) * self.clock_scale

    @property
    def lag_allowance(self) -> float:
        return LAG_ALLOWANCE * self.clock_scale

    @property
    def trick_pause(self) -> float:
        return (FAST_TRICK_PAUSE if self.fast else TRICK_PAUSE) * self.pause_scale

    @property
    def kitty_pause(self) -> float:
        return KITTY_PAUSE * self.pause_scale

    def longest_pause(self, ruleset: Ruleset) -> float:
        """Before a turn's clock starts."""
        return self.kitty_pause if ruleset.kitty_size else self.trick_pause

    @property
    def claim_pause(self) -> float:
        return CLAIM_PAUSES * self.trick_pause

    @property
    def score_pause(self) -> float:
        return SCORE_PAUSE * self.pause_scale

    def bot_pause(self, phase: Phase, turn: int) -> float:
        """Uneven, like a brisk person's. It ignores the cards, so it tells nothing about them."""
        shortest = 0.55 if phase in _OF_CARDS else 0.9
        return (
            (shortest + turn * 7 % 11 * 0.05)
            * (FAST_BOT_SHARE if self.fast else 1)
            * self.pause_scale
        )


class Moment(NamedTuple):
    """When a step happens, and at what pace the site runs."""

    now: float
    pace: Pace = Pace()


def earns_fresh_clock(opens_at: float, late: float, up_since: float, given: int) -> bool:
    """Whether the site, unbroken since `up_since`, may have cost a player their turn.

    The deadline is being met `late`, and the turn has been `given` so many fresh clocks already.
    """
    return late > OUTAGE or (opens_at < up_since and given < MOST_FRESH_CLOCKS)
