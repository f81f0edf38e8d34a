"""Certainty as it is defined, with nothing but the rules: every layout, and every line of play."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import combinations, islice

from tables.perspective import Perspective
from tables.rules.cards import DECK, Card, Hand
from tables.rules.tricks import Trick, legal_cards

Layout = tuple[Hand, ...]


class BruteForce:
    def __init__(self, view: Perspective, enough: int | None = None) -> None:
        """It stops at `enough` layouts, for a caller that would then skip the position."""
        self.view, self.ruleset = view, view.ruleset
        self.side = view.ruleset.side_of(view.seat)
        self.chosen = {view.seat, view.open_seat} if view.seat == view.declarer else {view.seat}
        self.layouts = list(islice(self._layouts(), enough))

    def most_tricks(self, layouts: list[Layout] | None = None) -> int:
        return self._value(layouts or self.layouts, self.view.trick, self.view.trump_played)

    def most_tricks_by_card(self) -> dict[Card, int]:
        return dict(self._branches(self.layouts, self.view.trick, self.view.trump_played))

    def most_tricks_double_dummy(self) -> int:
        """What the seat would be sure of if it were shown the layout first."""
        return min(self.most_tricks([layout]) for layout in self.layouts)

    def cards_reaching(
        self, wanted: Callable[[tuple[int, ...]], bool], helped: bool = False
    ) -> set[Card]:
        """Those that make sure of a wanted tally of all seats' tricks, or if `helped` allow one."""
        view = self.view

        def reaches(layouts: list[Layout], trick: Trick, broken: bool, taken: tuple) -> bool:
            if trick.complete:
                winner = trick.winner(view.trump)
                taken = tuple(tricks + (seat == winner) for seat, tricks in enumerate(taken))
                if not layouts[0][winner]:
                    return wanted(taken)
                trick = Trick(winner, (), trick.seats)
            enough = any if helped or self._to_act(trick) in self.chosen else all
            return enough(reaches(*each, taken) for _, each in self._plays(layouts, trick, broken))

        plays = self._plays(self.layouts, view.trick, view.trump_played)
        return {card for card, after in plays if reaches(*after, view.taken)}

    def _value(self, layouts: list[Layout], trick: Trick, trump_played: bool) -> int:
        if trick.complete:
            winner = trick.winner(self.view.trump)
            following = Trick(winner, (), trick.seats)
            later = self._value(layouts, following, trump_played) if layouts[0][winner] else 0
            return (winner in self.side) + later
        best = max if self._to_act(trick) in self.chosen else min
        return best(value for _, value in self._branches(layouts, trick, trump_played))

    def _branches(
        self, layouts: list[Layout], trick: Trick, trump_played: bool
    ) -> Iterator[tuple[Card, int]]:
        for card, after in self._plays(layouts, trick, trump_played):
            yield card, self._value(*after)

    def _plays(
        self, layouts: list[Layout], trick: Trick, trump_played: bool
    ) -> Iterator[tuple[Card, tuple[list[Layout], Trick, bool]]]:
        """Whoever sees a card played is left with the layouts in which it could be."""
        seat, trump, seen = self._to_act(trick), self.view.trump, defaultdict(list)
        for hands in layouts:
            for card in legal_cards(self.ruleset, hands[seat], trick, trump, trump_played):
                rest = tuple(held for held in hands[seat] if held != card)
                seen[card].append((*hands[:seat], rest, *hands[seat + 1 :]))
        for card, left in seen.items():
            yield card, (left, trick.with_card(card), trump_played or card[0] == trump)

    def _to_act(self, trick: Trick) -> int:
        return self.ruleset.seat_after(trick.leader, len(trick.cards))

    def _layouts(self) -> Iterator[Layout]:
        view = self.view
        shown = {*view.hand, *view.open_hand, *view.buried}
        shown.update(card for trick in (*view.tricks, view.trick) for card in trick.cards)
        unseen = [card for card in DECK if card not in shown]
        hands = [list(self._hands(seat, unseen)) for seat in range(self.ruleset.seats)]

        def completions(dealt: Layout) -> Iterator[Layout]:
            if len(dealt) == len(hands):
                yield dealt
                return
            used = {card for hand in dealt for card in hand}
            for hand in filter(used.isdisjoint, hands[len(dealt)]):
                yield from completions((*dealt, hand))

        return completions(())

    def _hands(self, seat: int, unseen: list[Card]) -> Iterator[Hand]:
        """Those with which every card that the seat has played was legal."""
        view = self.view
        if seat in (view.seat, view.open_seat):
            yield view.hand if seat == view.seat else view.open_hand
            return
        turns, trump_played = [], False
        for trick in (*view.tricks, view.trick):
            for at, (player, card) in enumerate(trick.plays()):
                if player == seat:
                    turns.append((card, trick._replace(cards=trick.cards[:at]), trump_played))
                trump_played |= card[0] == view.trump
        played = tuple(card for card, _, _ in turns)
        kitty = set(view.kitty)
        if seat != view.declarer:
            unseen = [card for card in unseen if card not in kitty]
        kept = kitty - set(played) if seat == view.declarer and self.ruleset.blind_bury else set()
        for hand in combinations(unseen, self.ruleset.hand_size - len(turns)):
            if kept <= set(hand) and all(
                card in legal_cards(self.ruleset, hand + played[at:], trick, view.trump, broken)
                for at, (card, trick, broken) in enumerate(turns)
            ):
                yield hand
