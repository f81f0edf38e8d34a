import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Player
from tables.models import PlayedDeal, Seat, Table
from tables.rules.card_sources import Fixed
from tables.rules.cards import DECK, SUITS, of_suit
from tables.rules.house_rules import with_options
from tables.rules.match import places_of
from tables.rules.notation import read_hand
from tables.rules.ruleset import CLASSIC, ESLI, GOMMELI, IHALELI, KOZMACA
from tables.store import live, play, seating
from tables.store.writes import change
from tests.scale.visitors import client_of, new_member
from tests.store.rows import hurried, new_players, played, started

pytestmark = pytest.mark.django_db


def frames(client, table, deal):
    """Each frame's elements, as the page's script puts them together."""
    packed = client.get(f"/m/{table.code}/replay/", {"deal": deal, "format": "json"}).json()
    return [
        {
            element: "".join(packed["parts"][part] for part in parts)
            for element, parts in zip(packed["ids"], frame["contents"], strict=True)
        }
        for frame in packed["frames"]
    ]


def cards(html):
    return set(re.findall(r'data-card="(\w\w)"', html))


def test_the_page_has_places_rating_changes_the_sheet_and_the_shuffle():
    me, rival, [guest] = new_member("Me"), new_member("Rival"), new_players(1)
    table = started([me, rival, guest])
    Table.objects.filter(pk=table.id).update(rated=True)
    table = played(live.load(table.id))
    text = client_of(me).get(f"/m/{table.code.upper()}/").text
    shown = re.findall(r'<li data-seat="(\d)" data-place="(\d)"', text)
    assert {int(s): int(p) for s, p in shown} == dict(enumerate(places_of(table.match.totals)))
    seat = Seat.objects.get(player=me)
    assert f"data-rating-change>{seat.rating_after - seat.rating_before:+}<" in text
    assert text.count("</td>") == 4 * (len(table.match.results) + 1)
    assert f'href="/players/{rival.pk}/"' in text
    assert f'href="/players/{guest.pk}/"' not in text
    assert f'href="/t/{table.code}/record.json" data-record' in text
    assert table.seed in text


def test_only_those_who_played_are_offered_to_report_the_other_people(client):
    me, rival = new_players(2)
    table = played(started([me, rival]))
    links = re.findall(r'href="([^"]+)" data-report', client_of(me).get(f"/m/{table.code}/").text)
    assert links == [f"/t/{table.code}/report/{table.seat_of(rival.pk)}/"]
    assert "data-report" not in client.get(f"/m/{table.code}/").text


@pytest.mark.parametrize(
    ("ruleset", "length", "sides"),
    [
        (IHALELI, 2, "bottom right top left"),
        (CLASSIC, 1, "bottom left top right"),
        (KOZMACA, 1, "bottom right top left"),
    ],
)
def test_each_frame_holds_the_records_hands_less_the_cards_played(client, ruleset, length, sides):
    table = played(started(new_players(1), ruleset, length))
    record = client.get(f"/t/{table.code}/record.json").json()
    for number, deal in enumerate(record["deals"], 1):
        *moves, score = frames(client, table, number)
        assert len(moves) == len(deal["moves"]) + 1
        for at, frame in enumerate(moves):
            gone = [move for move in deal["moves"][:at] if re.fullmatch(r"[SHDC].", move)]
            for side, hand in zip(sides.split(), deal["hands"], strict=True):
                assert cards(frame[f"hand-{side}"]) == set(read_hand(hand)) - set(gone)
                trick = set(gone[(len(gone) - 1) // 4 * 4 :])
                assert cards(frame[f"played-{side}"]) == trick & set(read_hand(hand))
    totals = re.findall(r'data-total="(-?\d+)"', score["outcome"])
    assert list(map(int, totals)) == sorted(table.match.totals, reverse=True)


@pytest.mark.parametrize("blind", [True, False])
def test_the_replay_follows_the_kitty_and_each_buried_card(client, blind):
    table = played(
        started(new_players(1), *with_options(GOMMELI, {"deals": 1, "blind_bury": blind}))
    )
    deal = client.get(f"/t/{table.code}/record.json").json()["deals"][0]
    declarer = table.match.results[0].declarer
    kitty, dealt = set(read_hand(deal["kitty"])), set(read_hand(deal["hands"][declarer]))
    named, shown = len(deal["moves"]) - 52, frames(client, table, 1)
    assert "hand-top" not in shown[0]
    for count, frame in enumerate(shown[named : named + 5]):
        buried, taken = set(deal["moves"][named : named + count]), count == 4 or not blind
        hand = cards(frame[f"hand-{('bottom', 'right', 'left')[declarer]}"])
        assert hand == (dealt | kitty if taken else dealt) - buried
        assert (cards(frame["kitty-cards"]), cards(frame["buried-cards"])) == (kitty, buried)
        assert ("buries" in frame["caption"]) is (count > 0)
        assert ("The kitty goes to" in frame["caption"]) is (count == (4 if blind else 0))
    page = client.get(f"/m/{table.code}/replay/", {"move": named + 4}).text
    assert len(cards(page.split("<script id")[0])) == 52
    assert ("takes the kitty before burying" in client.get(f"/m/{table.code}/").text) is not blind
    assert ("house rules" in client_of(Player.objects.get()).get("/history/").text) is not blind


def test_an_open_card_is_put_down_to_the_declarer_until_they_leave(client):
    table = started(new_players(4), ESLI)
    table = played(table, until=lambda table: len(table.match.deal.tricks) == 5)
    declarer = table.seats[table.match.deal.declarer]
    table = played(play.leave(table, declarer.player_id))
    captions = [frame["caption"] for frame in frames(client, live.load(table.id), 1)]
    chosen = [caption for caption in captions if "from the open hand" in caption]
    assert len(chosen) == 5
    assert all(caption.startswith(f"<span><bdi>{declarer.name}<") for caption in chosen)


def test_partners_win_together_and_history_names_the_partner():
    table = played(started(new_players(4), ESLI))
    for seat, occupant in enumerate(table.seats):
        client = client_of(Player.objects.get(pk=occupant.player_id))
        won = client.get("/history/", {"variant": "esli", "result": "won"}).text
        assert (table.code in won) is (seat in table.match.winners)
        partner = table.seats[(seat + 2) % 4].name
        assert f"Partner: <bdi>{partner}<" in client.get("/history/").text
    [title] = re.findall(r'finale">\s*<h2>(.*?)</h2>', client.get(f"/m/{table.code}/").text)
    assert [seat for seat, who in enumerate(table.seats) if who.name in title] == [
        *table.match.winners
    ]


def test_a_slam_puts_its_side_on_top_and_the_page_says_why(client):
    me, *others = new_players(4)
    table = seating.open_private(me, ESLI, 8, relaxed=False)
    for player in others:
        table = seating.sit(table, player)
    suits = Fixed(0, tuple(of_suit(DECK, suit) for suit in SUITS))
    table = change(table, lambda table: table._replace(given_cards=suits))
    table = hurried(seating.start(table, me.pk))
    for move in ("13", "H"):
        table = play.move(table, table.seats[1].player_id, move, table.version)
    text = client.get(f"/m/{played(table).code}/").text
    places = re.findall(r'data-seat="(\d)" data-place="(\d)"', text)
    assert places == [("1", "1"), ("3", "1"), ("0", "2"), ("2", "2")]
    assert "all 13 tricks wins the match" in text


def test_exactly_the_moves_made_for_a_person_are_marked(client):
    table = played(
        started(new_players(1)), until=lambda table: table.match.deal.trump and table.to_act == 0
    )
    number = len(table.match.deal.moves) + 1
    table = played(hurried(table))
    assert PlayedDeal.objects.get(number=1).automatic == [number]
    shown = frames(client, table, 1)
    assert [at for at, frame in enumerate(shown) if "automatic" in frame["caption"]] == [number]
    assert ">auto<" in shown[number]["played-bottom"]


def test_any_address_opens_at_the_nearest_move(client):
    table = played(started(new_players(1), length=2))
    ends = [len(row.moves.split()) + 1 for row in PlayedDeal.objects.order_by("number")]
    for deal, move, expected in [
        ("", "", (1, 0)),
        ("2", "17", (2, 17)),
        (" ٢ ", "١٧", (2, 17)),
        ("۲", "۰۷", (2, 7)),
        ("0", "-3", (1, 0)),
        ("1", "9" * 5000, (1, ends[0])),
        ("9" * 30, "999", (len(ends), ends[-1])),
        ("\0", "²", (1, 0)),
    ]:
        text = client.get(f"/m/{table.code}/replay/", {"deal": deal, "move": move}).text
        assert 'data-deal="{}" data-at="{}"'.format(*expected) in text


def test_someone_who_left_still_sits_at_the_bottom_and_names_stay_text():
    host, leaver = new_players(2)
    Player.objects.filter(pk=leaver.pk).update(name='"</script>{x}')
    table = started([host, leaver])
    play.leave(table, leaver.pk)
    table, client = played(table), client_of(leaver)
    assert "&quot;&lt;/script&gt;{x}" in frames(client, table, 1)[0]["seat-bottom"]
    for path in ("", "replay/"):
        assert "</script>{x}" not in client.get(f"/m/{table.code}/{path}").text


@pytest.mark.parametrize("stage", ["playing", "closed"])
def test_an_unfinished_match_shows_no_card_and_no_seed_even_of_its_finished_deals(client, stage):
    me = new_member("Me")
    table = played(started([me], length=2), until=lambda table: table.match.deal_number == 2)
    Table.objects.filter(pk=table.id).update(stage=stage, kind="listed")
    for visitor in (client, client_of(me)):
        for path in ("", "replay/", "replay/?deal=1&move=5", "replay/?deal=2"):
            response = visitor.get(f"/m/{table.code}/{path}")
            assert (response.url, response.content) == (f"/t/{table.code}/", b"")
        refused = visitor.get(f"/m/{table.code}/replay/?deal=1&format=json")
        assert refused.status_code == 404
        for text in (refused.text, visitor.get(f"/history/?player={me.pk}").text):
            assert table.seed not in text
            assert "data-match" not in text


def test_an_unknown_match_is_not_found(client):
    assert [client.get(f"/m/nothing/{path}").status_code for path in ("", "replay/")] == [404, 404]


def test_a_long_match_of_four_people_makes_as_many_queries_as_a_short_one(client):
    def queries(table, path):
        with CaptureQueriesContext(connection) as captured:
            assert client.get(f"/m/{table.code}/{path}").status_code == 200
        return len(captured)

    short = played(started([new_member("Solo")]))
    long = played(started([new_member(f"Member {number}") for number in range(4)], length=3))
    for path in ("", "replay/"):
        assert queries(long, path) == queries(short, path)
