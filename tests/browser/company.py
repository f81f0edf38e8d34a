from tests.harness.client import Visitor


def start_and_be_left(player):
    """Only bots are left to play with, but the match never waits, as one alone with them would."""
    code = player.open_table(length=101).page.url.split("/")[-2]
    leaver = Visitor(player.url).sit(code)
    player.start().page.wait_for_selector("#hand .card")
    leaver.post(f"/t/{code}/leave/")
    return player
