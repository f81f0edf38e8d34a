import pytest

from tables.policy.hints import offers_hints
from tables.rules.ruleset import CLASSIC
from tables.state import Kind, Occupant, TableState
from tests.harness.client import Visitor
from tests.harness.gathering import gather

BOT, PERSON = Occupant(bot="steady"), Occupant(1)


@pytest.mark.parametrize(
    ("other", "rated", "offered"),
    [(BOT, False, True), (BOT, True, False), (Occupant(2, left=True), False, False)],
)
def test_hints_are_for_one_person_among_bots_unrated(other, rated, offered):
    table = TableState(1, "", Kind.PRIVATE, CLASSIC, 101, False, "", rated)
    assert offers_hints(table._replace(seats=(PERSON, other, BOT, BOT))) is offered


def test_a_spectator_gets_no_hint(site):
    page = Visitor(site.url).connect(Visitor(site.url).open_table())
    page.send("hint")
    assert page.refusal() == "WATCHING"


def test_there_is_no_hint_against_another_person(site):
    _, pages = gather([Visitor(site.url), Visitor(site.url)])
    for page in pages:
        page.wait_for(lambda page: "data-move" in page.fragments.get("hand", ""))
        page.send("hint")
        assert page.refusal() == "NO_HINTS"
