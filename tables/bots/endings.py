"""The last tricks, where the expert takes no risk of going down that it can avoid."""

from tables.certainty.outcomes import Taken, cards_allowing, cards_ensuring
from tables.certainty.search import card_verdicts, tricks_left
from tables.perspective import Perspective
from tables.rules.bidding import binding_bids
from tables.rules.cards import Card
from tables.rules.match import slam_winners, winner_of
from tables.rules.ruleset import Phase
from tables.rules.scoring import DealResult, safe_tricks, score, side_tricks

EXACT_WITHIN = 3


def binding_cards(view: Perspective) -> list[Card]:
    """Those that it must choose among, or none if it is free.

    They are the cards that are sure to save its side. But if the match is certainly lost after each
    of those, they are the cards after which it may not be.
    """
    if view.phase is not Phase.PLAY or tricks_left(view) > EXACT_WITHIN:
        return []
    saving = _saving_cards(view)
    if len(saving) in (0, len(view.legal)):
        return []
    hopeful = cards_allowing(view, lambda taken: not _loses_the_match(view, taken))
    return [card for card in saving if card in hopeful] or hopeful or saving


def saving_tricks(view: Perspective) -> range:
    """The numbers of tricks with which the viewer's side does not go down."""
    ruleset = view.ruleset
    bid = binding_bids(ruleset, view.calls, view.declarer, view.contract)[view.seat or 0]
    if bid is None:
        return range(ruleset.scoring.defenders_need, ruleset.hand_size + 1)
    return safe_tricks(ruleset, bid)


def _saving_cards(view: Perspective) -> list[Card]:
    ruleset, seat, safe = view.ruleset, view.seat or 0, saving_tricks(view)
    so_far = side_tricks(ruleset, view.taken, seat)
    if so_far + tricks_left(view) >= safe.stop:
        return cards_ensuring(view, lambda taken: side_tricks(ruleset, taken, seat) in safe)
    return [card for card, sure in card_verdicts(view, safe.start - so_far).items() if sure]


def _loses_the_match(view: Perspective, taken: Taken) -> bool:
    """Whether this outcome of the deal ends the match, with another side the winner."""
    ruleset, contract = view.ruleset, view.contract
    bids = binding_bids(ruleset, view.calls, view.declarer, contract)
    scores = tuple(
        score(ruleset, bid, side_tricks(ruleset, taken, seat), contract)
        for seat, bid in enumerate(bids)
    )
    assert view.trump
    result = DealResult(view.declarer, contract, view.trump, bids, taken, scores)
    if slam := slam_winners(ruleset, result):
        return view.seat not in slam
    totals = [total + points for total, points in zip(view.totals, scores, strict=True)]
    winner = winner_of(ruleset, view.length, totals, view.deal_number)
    return winner is not None and view.seat not in ruleset.side_of(winner)
