"""Each check can fail."""

import pytest

from tables.board.pieces import pieces_in
from tests.faults.cards import cards_named
from tests.faults.checks import breaches, pages_keep_pace
from tests.faults.history import query
from tests.faults.workers import PLANTED

# As if moves were announced first and saved later. Eight versions hold a move by every seat.
FORGET_THE_LAST_MOVES = """
UPDATE tables_table t SET version = h.version, state = h.state, deadline = h.deadline
FROM history h WHERE t.code = %s AND h.code = t.code AND h.version = t.version - 8 RETURNING 1
"""


@pytest.mark.serial
@pytest.mark.slow
def test_each_check_finds_the_fault_that_was_planted_for_it(play_through):
    def fault(site, crowd):
        with site.down():
            for worker in site.workers:
                worker.kill()
            assert query(site.database_url, FORGET_THE_LAST_MOVES, crowd.thinkers[1].code)
            site.workers[0].start()
        site.workers[1].start()

    evidence = play_through(fault, command=PLANTED, patience=12)
    crowd = evidence.crowd
    expected = {
        "no_move_is_lost": f"by {crowd.thinkers[1]} was acknowledged",
        "no_move_is_doubled": "The record has pass",
        "no_version_is_undone": f"of {crowd.thinkers[1].code} followed",
        "every_result_is_written": "has the total",
        "every_match_ends": f"{crowd.unwatched} stopped",
        "every_record_verifies": "does not match the commitment",
        "every_rated_match_is_rated_once": f"A rating at {crowd.rated}",
        "no_frame_holds_a_hidden_card": f"to a spectator at {crowd.friends}",
        "no_table_waits_past_its_deadline": f"{crowd.unwatched} waited",
        "an_outage_gives_a_fresh_clock": f"{crowd.thinkers[0]} spanned an outage",
        "pages_keep_pace": f"to reach a spectator at {crowd.friends}",
    }
    found = breaches(evidence, pages_keep_pace, most=None)
    assert found.keys() == expected.keys()
    for check, words in expected.items():
        assert words in " ".join(found[check]), check


@pytest.mark.parametrize("language", ["en", "ar", "tr"])
def test_a_card_is_found_however_a_frame_writes_it(language):
    pieces = pieces_in(language)
    for frame in (
        '<span id="pHT"></span>',
        '<button data-move="HT"></button>',
        '<ol data-plays="0:HT" data-winner="0"></ol>',
        '<div data-mine="MUST_BEAT:HT"></div>',
        "<!-- .T.. -->",
        f'<i aria-label="{pieces.card_names["HT"]}"></i>',
        pieces.inline["HT"],
    ):
        assert cards_named(frame, language) == {"HT"}, frame
