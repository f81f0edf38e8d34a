"""Five browsers spend an evening in one room, and come back the next day."""

from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.harness.server import Server

pytestmark = pytest.mark.slow
NAMES = ["Ayşe", "نور", "Can", "Dina", "Emre"]


def arrive(player, link, name):
    player.visit(link).page.fill("#own-name", name)
    player.press("[data-save-name]")
    expect(player.page.locator("#own-name")).to_have_count(0)
    return player


def press_on(player, selector):
    """For a button that leads to a table."""
    with player.page.expect_event("load"):
        player.press(selector)
    player.page.wait_for_selector("#table")
    player.answered({"turn": None})


def play(players, until=lambda view: view["phase"] == "over"):
    while not all(map(until, [player.move_if_asked() for player in players])):
        players[0].page.wait_for_timeout(15)


def podium(player):
    """Each name's place and total."""
    rows = player.page.locator("#outcome .podium li")
    expect(rows).to_have_count(4)
    read = """all => all.map(li => [
        li.querySelector("bdi").textContent, +li.dataset.place,
        +li.querySelector(".sum").dataset.total
    ])"""
    return {name: (place, total) for name, place, total in rows.evaluate_all(read)}


def standings(player, period):
    rows = player.page.locator(f"[data-period={period}] tbody tr")
    read = """all => all.map(row => [
        row.querySelector("bdi").textContent,
        ...[...row.querySelectorAll(".figure")].map(c => +c.textContent)
    ])"""
    return [tuple(row) for row in rows.evaluate_all(read)]


def test_five_friends_spend_an_evening_and_come_back_the_next_day(new_player):
    with Server({"BATAK_PAUSE_SCALE": 0}) as server:
        ayse, nur, can, dina, emre = (
            new_player(language, server) for language in ("tr", "ar", "tr", "en", "en")
        )
        ayse.visit("/").press("[data-new-room]")
        ayse.page.fill("[name=name]", "Perşembe <b>grubu</b>")
        ayse.page.check("[name=variant][value=ihaleli]")
        ayse.page.fill("[name=deals]", "1")
        ayse.page.check("[name=clock][value='120']")
        ayse.press("[data-open-room]")
        link = ayse.page.input_value("#link")
        arrive(ayse, link, "Ayşe")
        arrive(nur, link, "نور")
        can.visit("/").page.fill("[name=code]", ayse.page.inner_text("[data-short-code]"))
        can.press("[data-find-room]")
        expect(can.page.locator("h1")).to_have_text("Perşembe <b>grubu</b>")
        expect(can.page.locator("[data-here] bdi")).to_have_text(NAMES[:2])

        # The first match. Dina takes the bot's seat in mid-deal, and Emre has to wait.
        press_on(ayse, "#room-play")
        nur.page.wait_for_selector("[data-room-play=sit]")
        press_on(nur, "#room-play")
        can.page.fill("#own-name", "Can")
        press_on(can, "#room-play")
        expect(ayse.page.locator("#room .who bdi")).to_have_text(NAMES[:3])
        ayse.start()
        play([ayse, nur, can], until=lambda view: view["phase"] == "play" and view["cards"] <= 10)
        arrive(dina, link, "Dina").page.wait_for_selector("[data-room-play=take]")
        press_on(dina, "#room-play")
        assert dina.hand() == []
        press_on(dina, "[data-take-seat]")
        assert 0 < len(dina.hand()) < 13
        expect(nur.page.locator("[data-told=took_seat]")).to_contain_text("Dina")
        arrive(emre, link, "Emre").page.wait_for_selector("[data-room-play=wait]")
        press_on(emre, "#room-play")
        expect(emre.page.locator("[data-in-line]")).to_be_visible()
        everyone = dict(zip(NAMES, [ayse, nur, can, dina, emre], strict=True))
        play([*everyone.values()])
        results = [podium(emre)]

        # The second. The last-placed makes way for Emre, who then changes browser.
        def start_next():
            for player in everyone.values():
                press_on(player, "[data-rematch]")
            for player in everyone.values():
                player.page.wait_for_selector("#table[data-phase=bid]")
            [out] = [name for name, player in everyone.items() if "seat" not in player.look()]
            assert results[-1][out][0] == max(place for place, _ in results[-1].values())

        start_next()
        held, elsewhere = emre.hand(), new_player("en", server).visit(link)
        press_on(elsewhere, "#room-play")
        elsewhere.press("#door [data-opens=lost-seat]")
        press_on(elsewhere, f"[data-ask-for-seat='{emre.look()['seat']}']")
        expect(elsewhere.page.locator("[data-seat-request=open]")).to_be_visible()
        assert elsewhere.hand() == []
        host = elsewhere.page.inner_text("[data-seat-request] bdi")
        everyone[host].press("[data-send=give_seat]")
        expect(elsewhere.page.locator("#hand .card")).to_have_count(13)
        assert elsewhere.hand() == held
        expect(emre.page.locator("#hand .card")).to_have_count(0)
        emre.page.close()
        everyone["Emre"] = elsewhere
        play([*everyone.values()])
        results.append(podium(ayse))

        # The third, in which the server dies.
        start_next()
        play([*everyone.values()], until=lambda view: view["phase"] == "play")
        server.kill()
        server.start()
        for player in everyone.values():
            player.page.wait_for_selector(".stage:not([data-disconnected])")
            player.answered({"turn": None})
        play([*everyone.values()])
        results.append(podium(ayse))

        won, played, points = Counter(), Counter(), Counter()
        for name, (place, total) in (each for result in results for each in result.items()):
            won[name] += place == 1
            played[name] += 1
            points[name] += total
        expected = {(name, won[name], played[name], points[name]) for name in NAMES}
        nur.press("[data-standings-link]")
        nur.page.wait_for_selector("[data-period=tonight]")
        shown = standings(nur, "tonight")
        assert set(shown) == expected and len(shown) == 5
        assert shown == sorted(shown, key=lambda row: (-row[1], -row[3]))

        for player in everyone.values():
            player.visit("/rules/")
        server.stop()
        a_day_earlier(server)
        server.start()
        dina.visit(link)
        assert standings(dina, "all") == standings(dina, "last") == shown
        expect(dina.page.locator("[data-period=tonight]")).to_have_count(0)
        expect(dina.page.locator("[data-replay]")).to_have_count(3)
        press_on(dina, "[data-room-play=start]")
        expect(dina.page.locator("#room .who bdi")).to_have_text(["Dina"])
        dina.start().page.wait_for_selector("#hand .card")


def a_day_earlier(server):
    on_sqlite = not server.env.get("DATABASE_URL")
    for table, column in (("table", "finished_at"), ("table", "created_at"), ("member", "seen_at")):
        earlier = f"datetime({column}, '-1 day')" if on_sqlite else f"{column} - interval '1 day'"
        server.sql(f"UPDATE tables_{table} SET {column} = {earlier}")
