"""The expected values were worked out apart from the engine, with sha256sum and sort."""

from tables.rules.cards import DECK
from tables.rules.shuffle import commitment_to, deal_hands, first_dealer, salt_from

SEED, SALT = "ab" * 32, "1f,,,"


def test_the_commitment_is_the_sha256_of_the_seed_as_text():
    assert commitment_to(SEED) == "271a413bd339c5709fdceaec41f14f11e9fbfb5042d72d331c65f32b284cd09a"


def test_the_salt_keeps_a_place_for_each_missing_nonce():
    assert salt_from(["1f", "", "", ""]) == SALT


def test_the_first_dealer_follows_from_the_seed_and_salt():
    assert first_dealer(SEED, SALT) == 2


def test_seat_0_takes_the_13_cards_with_the_lowest_hashes():
    expected = "C5 S6 C2 H6 DT D8 CT D3 SA CK CJ C7 CA"
    assert set(deal_hands(SEED, SALT, 2)[0]) == set(expected.split())


def test_the_whole_deck_is_dealt_13_each():
    hands = deal_hands(SEED, SALT, 1)
    assert [len(hand) for hand in hands] == [13] * 4
    assert {card for hand in hands for card in hand} == set(DECK)


def test_any_one_nonce_changes_the_cards():
    salts = [",,,", "1,,,", ",1,,", ",,1,", ",,,1"]
    assert len({deal_hands(SEED, salt, 1) for salt in salts}) == len(salts)
