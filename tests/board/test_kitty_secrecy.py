"""Nothing gives away the kitty until it is taken, or the buried cards until the deal is scored."""

from itertools import product
from random import Random

import pytest

from tables import perspective as filters
from tables.board.notices import notice_frame
from tables.bots.levels import LEVELS
from tables.hints import services as hints
from tables.hints.fragments import hint_frame
from tables.pages.previews import of_table
from tables.steps import burying
from tables.steps.refusals import RefusedError
from tests.board.test_secrecy import whole_view, with_secrets_changed
from tests.faults.cards import cards_known, cards_named
from tests.steps.states import advanced, dealt, every_version, expired, moved
from tests.steps.test_burying import at_burying, buried, either_order, held, unburied

VIEWERS = (0, 1, 2, None)


def changing_ones_mind(table):
    """The clock buries a card, which is taken back. Then four go at once."""
    yield (table := expired(table._replace(selection=held(table)[5])))
    yield (table := unburied(table, table.match.deal.buried[0]))
    yield buried(table, held(table)[4:8])


def running_out_twice(table):
    """The second timeout leaves the other two cards to a stand-in."""
    for _ in range(4):
        yield (table := expired(table))
    assert len(table.automatic) == 4 and table.attendance[table.chooser].away


def running_out_at_the_last(table):
    """Its notice is still up when the play begins."""
    for _ in range(3):
        yield (table := moved(table))
    yield expired(table)


def versions(ruleset, way):
    tables = [start := at_burying(ruleset, length=1), *way(start)]
    rest = list(every_version(tables[-1]))
    return [*tables, *rest[1:5], *rest[-2:]]


def received(table, viewer):
    """A page builds its announcements from these frames alone."""
    player_id = None if viewer is None else viewer + 1
    texts = [whole_view(table, viewer), *of_table(filters.table_view(table, None))]
    if viewer != table.match.deal.declarer:
        # Asking for a card back must not tell whether it is buried.
        for card in ("C2", "D2", "SA"):
            with pytest.raises(RefusedError) as refused:
                burying.unbury(table, player_id, card, table.version)
            texts.append(notice_frame(refused.value, "en"))
    return "\n".join(texts)


def leaks(tables):
    rng = Random(0)
    for table in tables:
        for viewer in VIEWERS:
            text = received(table, viewer)
            if text != received(with_secrets_changed(table, viewer, rng), viewer):
                yield "swap"
            if cards_named(text, "en") - cards_known(table.match.deal, viewer):
                yield "named"


@either_order
@pytest.mark.parametrize("way", [changing_ones_mind, running_out_twice, running_out_at_the_last])
def test_nobody_learns_a_hidden_card_however_it_was_buried(ruleset, way):
    tables = versions(ruleset, way)
    assert list(leaks(tables)) == []
    for table in tables:
        for viewer in VIEWERS:
            deal = table.match.deal
            due = cards_known(deal, viewer) & {*deal.kitty, *deal.buried}
            assert due <= cards_named(whole_view(table, viewer), "en")
    assert len(due) >= 4


@either_order
def test_a_hint_is_the_same_wherever_the_hidden_cards_lie(ruleset, monkeypatch):
    monkeypatch.setattr(type(hints.HINTS), "allows", lambda *_: True)

    def hint(table):
        view = hints.ask(table, 1)
        return hint_frame(view, LEVELS["steady"](view, Random(0)), table.turn, "en")

    rng, roles = Random(0), set()
    for seed, bold in product(range(2), (True, False)):
        start = advanced(dealt(ruleset, people=1, seed=seed), lambda table: table.chooser == 0)
        for table in every_version(moved(start, "16" if bold else "pass")):
            if len((deal := table.match.deal).tricks) > 2:
                break
            if table.chooser == 0:
                assert hint(table) == hint(with_secrets_changed(table, 0, rng))
                assert cards_named(hint(table), "en") <= cards_known(deal, 0)
                roles.add((deal.declarer == 0, deal.phase))
    assert roles >= {(True, "trump"), (True, "bury"), (True, "play"), (False, "play")}


def _with_the_kitty(match, seat, honest=filters.perspective):
    return honest(match, seat)._replace(kitty=match.deal.kitty)


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        ("perspective", _with_the_kitty),
        ("_buried_for", lambda deal, seat: deal.buried),
        ("_timeout_for", lambda table, seat: table.last_timeout),
    ],
)
def test_both_checks_find_a_planted_leak(monkeypatch, name, fault):
    tables = [table := at_burying(), *running_out_twice(table)]
    monkeypatch.setattr(filters, name, fault)
    assert set(leaks(tables)) == {"swap", "named"}
