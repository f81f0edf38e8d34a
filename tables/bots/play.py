"""Choosing a card: list the few that are worth a thought, and take the one that weighs most."""

from typing import Final, TypeAlias

from tables.bots.count import Count
from tables.bots.holdings import TOP, Play, above
from tables.bots.outlook import TRAITS, Outlook

# By role and by kind of play: a weight for each trait, then one for each shape.
Weights: TypeAlias = list[list[list[float]]]

ROLES: Final = ("declarer", "defender", "trickless defender")
KINDS: Final = ("plain lead", "trump lead", "plain follow", "trump follow", "discard", "ruff")


def choose_card(count: Count, hand: list[int], weights: Weights) -> Play:
    options = candidates(count, hand)
    best, heaviest = options[0], -1e9
    if len(options) > 1:
        outlook, by_kind = Outlook(count, hand), weights[role_of(count)]
        for suit, bit in options:
            row, traits = by_kind[kind_of(count, suit)], outlook.traits(suit, bit)
            weight = row[TRAITS + outlook.shape(suit, bit)]
            for index in range(TRAITS):
                weight += row[index] * traits[index]
            if weight > heaviest:
                best, heaviest = (suit, bit), weight
    return best


def role_of(count: Count) -> int:
    if count.to_act == count.declarer:
        return 0
    return 1 if count.taken[count.to_act] else 2


def kind_of(count: Count, suit: int) -> int:
    situation = 0 if count.on_table == 0 else 2 if suit == count.led else 4
    return situation + (1 if suit == count.trump else 0)


def candidates(count: Count, hand: list[int]) -> list[Play]:
    """The legal cards, less those that a cheaper card of the same suit would do as well as."""
    trump = count.trump
    if count.on_table == 0:
        suits = [s for s in range(4) if hand[s] and (s != trump or not count.trump_barred())]
    elif hand[count.led]:
        suits = [count.led]
    elif count.strict and hand[trump]:
        suits = [trump]
    else:
        suits = _suits_to_part_with(count, hand)

    options: list[Play] = []
    for suit in suits or [trump]:
        mine = hand[suit]
        if count.on_table and suit == count.best_suit:
            winners = mine & above(count.best_bit)
        else:
            winners = mine if count.on_table == 0 or suit == trump else 0
        lowest, cheapest = mine & -mine, winners & -winners
        if winners and count.on_table == 3:
            return [(suit, cheapest)]
        if not winners:
            options.append((suit, lowest))
            continue
        if lowest != cheapest and not count.strict and suit == count.led:
            options.append((suit, lowest))
        options.append((suit, cheapest))
        # Then the foot of each of the two highest runs of equal cards.
        out = count.unplayed[suit] - mine
        for _ in range(2):
            run = winners & -TOP[out & (TOP[winners] - 1)]
            foot = run & -run
            if foot <= cheapest:
                break
            options.append((suit, foot))
            winners -= run
    return options


def _suits_to_part_with(count: Count, hand: list[int]) -> list[int]:
    """Every suit held, but no plain suit of nothing but winners while there is a loser to throw."""
    held, spare = [suit for suit in range(4) if hand[suit]], []
    for suit in held:
        out, lowest = count.unplayed[suit] - hand[suit], hand[suit] & -hand[suit]
        if suit == count.trump or not 0 < out < lowest:
            spare.append(suit)
    return held if spare in ([], [count.trump]) else spare
