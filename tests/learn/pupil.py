"""Someone who does what a lesson says, by touch."""

_NEXT = """(done) => {
  if (!document.getElementById("graduation").hidden) return "graduated";
  const { version, mine } = document.getElementById("table").dataset;
  const said = document.getElementById("teaching").textContent;
  const reading = !document.querySelector("[data-send=read]").hidden;
  // While a trick is explained, its pile waits to appear.
  const longest = reading ? 60_000 : Infinity;
  const moving = document.getAnimations().some(({ effect, playState }) =>
    playState === "running" && effect.getComputedTiming().endTime < longest);
  const step = JSON.stringify({ version, said, reading });
  return (reading || mine !== undefined) && !moving && step !== done && step;
}"""
_DOUBLE_TAP_MS = 450
# A neighbour may cover the rest of a card.
_CORNER = {"x": 12, "y": 14}


def take_lesson(player, on_step=lambda: None):
    """Returns all that the lesson said."""
    page, said, step = player.page, [], None
    while True:
        step = page.wait_for_function(_NEXT, arg=step, polling=20).json_value()
        if step == "graduated":
            return said
        said.append(page.inner_text("#teaching"))
        on_step()
        if page.is_visible("[data-send=read]"):
            page.wait_for_timeout(_DOUBLE_TAP_MS)
            player.press("[data-send=read]")
        elif page.get_attribute("#table", "data-phase") == "bury":
            for card in page.locator("#hand [data-taught]").all()[:4]:
                card.tap(position=_CORNER)
            player.press("[data-bury]")
        else:
            taught = page.locator("[data-taught]")
            choice = (taught if taught.count() else page.locator("[aria-disabled=false]")).first
            move = page.locator(f'[data-move="{choice.get_attribute("data-move")}"]')
            for _ in range(2):
                move.tap(position=_CORNER)
