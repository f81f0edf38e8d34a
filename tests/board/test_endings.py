"""What is said when a deal or a match ends."""

import re

import pytest
from django.utils.html import strip_tags

from tables.board.headlines import headline
from tables.board.pieces import pieces_in
from tables.board.scene import Scene
from tables.rules.ruleset import CLASSIC, IHALELI, RULESETS
from tables.rules.scoring import DealResult, safe_tricks, score, side_tricks
from tables.steps.pace import Moment
from tests.board.matches import random_match
from tests.rules.throw_aways import FIXED_TRUMP, PAIRS, THREE, THROW_AWAYS

NAMES = ("Ali", "Berk", "Cem", "Defne")


def result_of(ruleset, bids, tricks):
    """A dash among the `bids` is a defender."""
    bids = tuple(None if bid == "-" else int(bid) for bid in bids)
    contract = max(filter(None, bids))
    taken = [side_tricks(ruleset, tricks, seat) for seat in range(ruleset.seats)]
    scores = tuple(score(ruleset, *each, contract) for each in zip(bids, taken, strict=True))
    return DealResult(bids.index(contract), contract, "S", bids, tricks, scores)


@pytest.mark.parametrize(
    ("ruleset", "bids", "tricks", "expected"),
    [
        (IHALELI, "-5--", (3, 5, 3, 2), "Berk made it!"),
        (IHALELI, "---6", (3, 3, 2, 5), "Defne went down!"),
        (IHALELI, "5---", (9, 0, 4, 0), "Ali made it! Berk and Defne went down without a trick!"),
        (IHALELI, "9---", (8, 0, 4, 1), "Ali went down! Berk went down without a trick!"),
        (CLASSIC, "3334", (3, 3, 3, 4), "Everyone made it!"),
        (CLASSIC, "4445", (3, 3, 3, 4), "Everyone went down!"),
        (CLASSIC, "4344", (3, 4, 3, 3), "Ali, Cem and Defne went down! Berk made it!"),
        (FIXED_TRUMP, "0445", (0, 5, 4, 4), "Defne went down! Ali, Berk and Cem made it!"),
        (THREE, "--8", (4, 4, 8), "Cem made it!"),
        (PAIRS, "-8-8", (3, 4, 3, 3), "Berk and Defne went down!"),
        (
            PAIRS,
            "8-8-",
            (6, 1, 6, 0),
            "Ali and Cem made it! Berk and Defne went down with too few tricks!",
        ),
    ],
)
def test_the_headline_says_who_made_it_and_who_went_down(ruleset, bids, tricks, expected):
    news = headline(pieces_in("en"), NAMES, ruleset, result_of(ruleset, bids, tricks))
    assert strip_tags(f"{news.text} {news.aside}").strip() == expected


@pytest.mark.parametrize("ruleset", [*RULESETS.values(), *THROW_AWAYS], ids=lambda game: game.key)
def test_each_seats_fortune_and_count_follow_the_match(ruleset):
    for seed in range(5):
        for table in (each for each in random_match(ruleset, seed) if each.match.deal.result):
            match, result = table.match, table.match.deal.result
            html = Scene(table).fragments(None, "en", Moment(0)).contents["outcome"]
            rows = re.findall(
                r'seat="(\d)".*?fortune="(\w*)"(?=.*?from="(.+?)".*?total="(.+?)")', html
            )
            assert len(rows) == ruleset.seats
            assert ("podium" in html) == bool(match.winners)
            for number, fortune, before, total in rows:
                seat = int(number)
                bid, tricks = result.bids[seat], side_tricks(ruleset, result.tricks, seat)
                assert int(before) == sum(each.scores[seat] for each in match.results[:-1])
                assert int(total) == match.totals[seat]
                if match.winners:
                    assert fortune == ("won" if seat in match.winners else "lost")
                elif bid is None:
                    assert fortune == ("down" if tricks < ruleset.scoring.defenders_need else "")
                else:
                    assert fortune == ("made" if tricks in safe_tricks(ruleset, bid) else "down")


def test_only_those_who_played_have_a_match_to_keep():
    scene = Scene(random_match(CLASSIC)[-1])
    offered = {
        player_id: "data-keep-match" in scene.fragments(player_id, "en", Moment(0)).contents["next"]
        for player_id in (1, 99, None)
    }
    assert offered == {1: True, 99: False, None: False}
