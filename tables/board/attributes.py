"""The attributes of #table, from which a page's scripts read the game."""

from tables.board import personal
from tables.perspective import TableView
from tables.state import LIVE_STAGES, Stage
from tables.steps.pace import MOST_BREAKS, Moment


def of_version(view: TableView) -> str:
    phase = view.match.phase if view.match else "waiting"
    shown = phase if view.stage in LIVE_STAGES else "over"
    return f'data-version="{view.version}" data-phase="{shown}" data-turn="{view.turn}"'


def of_time(view: TableView, moment: Moment) -> str:
    """In milliseconds from now, so that the device's own clock does not matter."""
    (now, pace), data = moment, ""
    if view.opens_at > now:
        # Any longer, and the server's clock has been set back.
        pause = min(view.opens_at - now, pace.longest_pause(view.ruleset))
        data += f' data-pause="{round(pause * 1000)}"'
    if view.on_break and view.deadline:
        data += f' data-break="{max(0, round((view.deadline - now) * 1000))}"'
        data += f' data-breaks-left="{MOST_BREAKS - view.breaks_taken}"'
    if view.match and view.on_the_clock and view.deadline:
        left = max(0, round((view.deadline - pace.lag_allowance - now) * 1000))
        clock = round(pace.clock(view.match.phase, view.relaxed, view.clock) * 1000)
        data += f' data-left="{left}" data-clock="{clock}"'
    return data


def of_viewer(view: TableView, edges: tuple[str, ...], marks: tuple[tuple[str, int], ...]) -> str:
    match, seat, data = view.match, view.seat, ""
    if seat is not None:
        # After a cut, this tells the page whether its last move arrived.
        own_moves = view.attendance[seat].moves - view.attendance[seat].automatic_moves
        data = f' data-seat="{seat}" data-own-moves="{own_moves}"'
    if view.suspended:
        data += ' data-suspended=""'
    elif view.owes_nonce:
        data += ' data-owes-nonce=""'
    for mark, marked in marks:
        data += f' data-{mark}="{edges[marked]}"'
    if view.alone_with_bots and seat is not None and view.stage is Stage.PLAYING:
        data += f' data-bots="{"fast" if view.fast_bots else "usual"}"'
    if view.chooser is not None and not (view.on_break and view.deadline):
        data += f' data-active="{edges[view.chooser]}"'
    if match and match.open_seat is not None and match.to_act is not None:
        data += f' data-open="{edges[match.open_seat]}" data-to-play="{edges[match.to_act]}"'
    if match and personal.may_act(view):
        data += f' data-mine="{personal.limits(match)}"'
        if view.selection in match.legal:
            data += f' data-selection="{view.selection}"'
    return data


def of_tea(view: TableView, votes: tuple[int, ...]) -> str:
    if view.alone_with_bots or view.stage is not Stage.PLAYING:
        return ""
    return ' data-tea="voted"' if view.seat in votes else ' data-tea=""'
