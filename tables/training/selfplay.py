"""Deals played out in masks, with no validation, for speed."""

from random import Random

from tables.bots.count import Count
from tables.bots.holdings import holdings_of
from tables.bots.play import Weights, choose_card
from tables.rules.cards import DECK, HAND_SIZE


def random_hands(rng: Random) -> list[list[int]]:
    deck = rng.sample(DECK, len(DECK))
    return [holdings_of(deck[at : at + HAND_SIZE]) for at in range(0, len(deck), HAND_SIZE)]


def play_out(count: Count, hands: list[list[int]], weights: Weights) -> list[int]:
    """Finish the deal on `count` and return each seat's tricks. `hands` are the hands as dealt."""
    held = [[hand[suit] & count.unplayed[suit] for suit in range(4)] for hand in hands]
    for _ in range(4 * (HAND_SIZE - sum(count.taken)) - count.on_table):
        hand = held[count.to_act]
        suit, bit = choose_card(count, hand, weights)
        hand[suit] -= bit
        count.play(suit, bit)
    return count.taken
