"""Checks an English reason against the deal itself, and shares no code with the review."""

import re
from html import unescape

RANKS = "23456789TJQKA"


def rank(card):
    return RANKS.index(card[1])


def words(html, plain_moves):
    """The text, with MADE and BETTER for the two moves."""
    for role in ("made", "better"):
        html = html.replace(f'<bdi class="{role}">{plain_moves[role]}</bdi>', role.upper())
    return unescape(re.sub(r"<[^>]+>", "", html))


def parts(html):
    """The fact, if there is one, and the measured sentence."""
    fact = re.search(r"<span data-fact>(.*)</span> <span data-measured>", html)
    return fact and fact[1], html.partition("<span data-measured>")[2]


def figures(html):
    return {role: float(n) for role, n in re.findall(r'data-of="(\w+)">(-?[\d.]+)', html)}


class Position:
    def __init__(self, deal, made, better):
        self.deal, self.made, self.better, self.trump = deal, made, better, deal.trump
        self.seat = deal.to_act
        self.hand, self.side = deal.hands[self.seat], deal.ruleset.side_of(self.seat)
        self.rivals = [seat for seat in range(deal.ruleset.seats) if seat not in self.side]

    def power(self, card):
        led = self.deal.trick.cards[0][0]
        return (card[0] == self.trump, card[0] == led, rank(card))

    def beats(self, card):
        return self.power(card) > max(map(self.power, self.deal.trick.cards))

    def takes(self, card):
        return self.deal.apply(card).taken[self.seat] > self.deal.taken[self.seat]

    def partner_winning(self):
        return max(self.deal.trick.plays(), key=lambda play: self.power(play[1]))[0] in self.side

    def stronger(self, card, other):
        return (card[0] == self.trump, rank(card)) > (other[0] == self.trump, rank(other))

    def held(self, suit, lowest=0):
        return sum(card[0] == suit and rank(card) >= lowest for card in self.hand)

    def out(self):
        """From where the cards really lie."""
        deal = self.deal
        seen = {deal.chooser, self.seat}
        if deal.open_seat in self.side:
            seen.add(deal.open_seat)
        cards = [card for seat, hand in enumerate(deal.hands) if seat not in seen for card in hand]
        return cards + ([] if deal.chooser == deal.declarer else list(deal.buried))

    def above(self, card):
        return sum(other[0] == card[0] and rank(other) > rank(card) for other in self.out())

    def lacks(self, name, suit):
        seat = int(name)
        return seat in self.rivals and all(card[0] != suit for card in self.deal.hands[seat])


def facts(p):
    """By a fact's words: whether it speaks for more tricks, and what must hold."""
    made, better = p.made, p.better

    def counted(counts, count, fewer=False):
        expected = {"made": count(made), "better": count(better)}
        return counts == expected and (expected["better"] - expected["made"]) * (1 - 2 * fewer) > 0

    def may_ruff(text):
        trumps_out = any(card[0] == p.trump for card in p.out())
        return trumps_out and p.lacks(re.search(r"Seat(\d)", text)[1], made[0])

    return {
        "cards in BETTER": (True, lambda _, n: counted(n, p.held)),
        "four top cards": (True, lambda _, n: counted(n, lambda suit: p.held(suit, 9))),
        "MADE gives up a trump": (True, lambda *_: made[0] == p.trump != better[0]),
        "Burying BETTER keeps MADE": (True, lambda *_: p.stronger(made, better)),
        "BETTER empties a suit": (
            True,
            lambda *_: p.held(better[0]) == 1 < p.held(made[0]) and p.held(p.trump),
        ),
        "BETTER takes this trick": (
            True,
            lambda *_: p.takes(better) and not p.takes(made) and not p.partner_winning(),
        ),
        "BETTER beats": (True, lambda *_: p.beats(better) and not p.beats(made)),
        "Neither card beats": (
            True,
            lambda *_: not p.beats(made) and not p.beats(better) and p.stronger(made, better),
        ),
        "Both cards take": (
            True,
            lambda *_: p.takes(made) and p.takes(better) and p.stronger(made, better),
        ),
        "may trump MADE": (True, lambda text, _: may_ruff(text)),
        "BETTER draws the trumps": (
            True,
            lambda *_: better[0] == p.trump != made[0] and any(c[0] == p.trump for c in p.out()),
        ),
        "BETTER is harder to beat": (True, lambda _, n: counted(n, p.above, fewer=True)),
        "MADE can fall": (True, lambda *_: p.above(made) and rank(made) > rank(better)),
        "BETTER gets rid": (False, lambda *_: p.stronger(better, made)),
        "BETTER is easier to beat": (False, lambda _, n: counted(n, p.above)),
    }


def check_fact(position, text, counts, more_tricks):
    """Returns the words by which it knew the fact."""
    [(key, (for_more, holds))] = [each for each in facts(position).items() if each[0] in text]
    assert for_more is more_tricks, text
    assert holds(text, counts), text
    return key


def claim(text):
    """What a measured sentence counts in a finished deal, and whether more of it is better."""

    def own(deal, seat):
        return deal.result.scores[seat]

    def other(deal, seat):
        return deal.result.scores[deal.ruleset.seat_after(seat)]

    def tricks(deal, seat):
        return sum(deal.taken[each] for each in deal.ruleset.side_of(seat))

    def too_many(deal, seat):
        return own(deal, seat) < 0 and tricks(deal, seat) > deal.result.bids[seat]

    for words_in_it, name, count, more_is_better in [
        ("chance of making", "making", lambda *at: 100 * (own(*at) > 0), True),
        ("too many tricks", "too many", lambda *at: 100 * too_many(*at), False),
        ("The risk of", "going down", lambda *at: 100 * (own(*at) < 0), False),
        ("other side goes down", "sinking", lambda *at: 100 * (other(*at) < 0), True),
        ("Against the other side", "lead", lambda *at: own(*at) - other(*at), True),
        ("tricks", "tricks", tricks, True),
        ("score", "points", own, True),
    ]:
        if words_in_it in text:
            return name, count, more_is_better
    raise AssertionError(f"This measures nothing: {text}")
