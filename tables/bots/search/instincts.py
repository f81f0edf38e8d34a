"""What tips a near tie: the move that a partner expects, and the card that keeps a contract."""

from tables.bots.learned import player
from tables.certainty.search import card_verdicts, tricks_left
from tables.perspective import Perspective
from tables.rules.bidding import highest_call
from tables.rules.notation import PASS, Move
from tables.rules.ruleset import Phase
from tables.rules.scoring import side_tricks

# In tricks: what a move must gain to be preferred to steady's, to the return of a partner's lead,
# to leaving the contract to a partner, and to a card that is sure to make the contract.
UNNATURAL, UNRETURNED, OUTBIDDING, UNSURE = 0.08, 2.0, 0.3, 1.0
# Before the play, the search is noisier and steady is seldom far wrong.
UNNATURAL_BEFORE_PLAY = 0.4
# Sure cards are looked for in so many last tricks, and in so many positions each.
SURE_WITHIN, SURE_BUDGET = 6, 80


def tipped(
    view: Perspective, gaps: dict[Move, float], sensible: dict[Move, float]
) -> dict[Move, float]:
    """Steady's move and the sensible ones among these, with all that tells against each.

    `sensible` is steady's `card_worths`, and empty before the play.
    """
    natural = player.best_card(sensible) if sensible else player.choose(view)
    gaps = {natural: max(gaps.values(), default=0.0)} | gaps
    favoured = [({natural}, UNNATURAL if view.phase is Phase.PLAY else UNNATURAL_BEFORE_PLAY)]
    if view.phase is Phase.PLAY:
        # Steady's options leave out a high card where a lower one is as sure of the trick.
        gaps = {card: gap for card, gap in gaps.items() if card in sensible}
        favoured += [(_returns(view), UNRETURNED), (_sure_cards(view, tuple(gaps)), UNSURE)]
    elif view.phase is Phase.BID and _partner_holds(view):
        favoured.append(({PASS}, OUTBIDDING))
    return {
        move: gap + sum(cost for moves, cost in favoured if moves and move not in moves)
        for move, gap in gaps.items()
    }


def _partner_holds(view: Perspective) -> bool:
    holder, _ = highest_call(view.calls) or (None, 0)
    return holder in view.ruleset.side_of(view.seat or 0)


def _returns(view: Perspective) -> set[Move]:
    """A defender's leads in the suit that their partner last led."""
    side = view.ruleset.side_of(view.seat or 0)
    led = [each.cards[0][0] for each in view.tricks if each.leader in set(side) - {view.seat}]
    if view.trick.cards or view.declarer in side or not led:
        return set()
    return {card for card in view.legal if card[0] == led[-1]}


def _sure_cards(view: Perspective, cards: tuple[Move, ...]) -> set[Move]:
    """Those that make the side's contract however the cards lie. Guesses can miss a bad split."""
    seat = view.seat or 0
    if view.contract is None or view.declarer not in view.ruleset.side_of(seat) or len(cards) < 2:
        return set()
    need = view.contract - side_tricks(view.ruleset, view.taken, seat)
    if not 0 < need <= tricks_left(view) <= SURE_WITHIN:
        return set()
    verdicts = card_verdicts(view._replace(legal=cards), need, SURE_BUDGET)
    return {card for card in cards if verdicts[card]}
