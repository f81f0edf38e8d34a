"""Someone at the puzzle page, who knows the answers and plays by touch."""

from tables.puzzles.shipped import shipped
from tables.puzzles.solutions import answers_in

_DOUBLE_TAP_MS = 550


def shipped_where(condition):
    return next(filter(condition, shipped().values()))


def on_show(player):
    player.page.wait_for_selector(".stage[data-puzzle-state=open] #table[data-mine]")
    return shipped()[player.page.get_attribute(".stage", "data-puzzle")]


def await_state(player, state):
    player.page.wait_for_selector(f".stage[data-puzzle-state={state}]")


def play_card(player, card):
    button = player.page.locator(f'[data-mine] [data-move="{card}"][aria-disabled=false]')
    button.tap(position={"x": 14, "y": 20})
    player.page.wait_for_selector(f'[data-move="{card}"][aria-pressed=true]')
    button.tap(position={"x": 14, "y": 20})
    player.page.wait_for_selector(f'[data-move="{card}"]', state="detached")


def solve(player, choose=0):
    """`choose` says which of several right cards to play."""
    puzzle = on_show(player)
    turn = puzzle.tree
    while turn:
        play_card(player, card := answers_in(turn)[choose])
        turn = turn[card][1]
    await_state(player, "solved")
    return puzzle


def press(player, action):
    """The board takes a tap that comes straight after another for the same one."""
    player.page.wait_for_timeout(_DOUBLE_TAP_MS)
    player.page.tap(f"[data-send={action}]")


def go_on(player):
    last = player.page.get_attribute(".stage", "data-puzzle")
    press(player, "onward")
    player.page.wait_for_selector(f'.stage[data-puzzle]:not([data-puzzle="{last}"])')
