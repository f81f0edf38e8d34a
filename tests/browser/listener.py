"""A player who has only the keyboard and the log, and what that log ought to say."""

from django.utils import translation
from django.utils.html import strip_tags

from tables.board.personal import arrange
from tables.board.spoken import spoken_words
from tables.certainty.claims import may_claim
from tables.perspective import perspective
from tables.rules.deal import Deal
from tables.rules.match import Match, places_of, totals_of
from tables.rules.record import read_record
from tables.rules.ruleset import Phase

# The page drops old lines, so they are collected as they come.
_LISTEN = """
window.heard = [];
new MutationObserver((changes) => {
  for (const { target, addedNodes } of changes) {
    if (target.id === "log") heard.push(...[...addedNodes].map((line) => line.textContent));
  }
}).observe(document, { childList: true, subtree: true });
"""
_FOCUS = """() => {
  const { id, dataset, ariaDisabled, className } = document.activeElement;
  const ring = getComputedStyle(document.activeElement).outlineStyle !== "none";
  return { id, className, ring, move: dataset.move, legal: ariaDisabled === "false" };
}"""
_PROMPTS = {
    Phase.BID: "Your turn: how many tricks?",
    Phase.TRUMP: "Your turn: name the trump",
    Phase.PLAY: "Your turn: play a card",
}
_CLAIM_OFFER = "Your turn. You are sure of every remaining trick.", "The rest are mine"


class Listener:
    def __init__(self, player):
        self.player, self.page, self.keys = player, player.page, player.page.keyboard
        self.page.add_init_script(_LISTEN)

    def focus(self):
        return self.page.evaluate(_FOCUS)

    def heard(self):
        return self.page.evaluate("heard")

    def tab_to(self, selector):
        for _ in range(60):
            if self.page.evaluate("(wanted) => document.activeElement.matches(wanted)", selector):
                return self
            self.keys.press("Tab")
        raise AssertionError(f"Tab does not reach {selector}.")

    def move(self, view, key="Enter"):
        """The focused move if it is legal, or else the next legal one."""
        if not self.focus()["legal"]:
            self.keys.press("ArrowDown")
        assert self.focus()["ring"]
        self.player.answered(view)
        self.keys.press(key)
        self.keys.press(key)

    def play_to_the_end(self):
        self.move(self.player.await_turn())
        while (view := self.player.await_turn())["phase"] != "over":
            assert self.focus()["move"], f"The focus was lost at {view}."
            self.move(view, "Space" if view["cards"] % 2 else "Enter")
        return int(view["seat"])


def lines_for(record, names, listener, language):
    """The log of seat `listener`, worked out from the record by the Python rules."""
    words, record = spoken_words(language), read_record(record)
    lines, results = [], []

    def fill(sentence, **slots):
        return words["sentences"][sentence].format_map(slots)

    def say(sentence, seat=0, **slots):
        lines.append(fill(sentence, name=names[seat], **slots))

    def signed(number):
        return str(number).replace("-", "−")

    def prompt(deal):
        if deal.to_act == listener:
            sure = may_claim(perspective(Match(record.length, deal), listener))
            with translation.override(language):
                parts = _CLAIM_OFFER if sure else [_PROMPTS[deal.phase]]
                lines.append(" ".join(map(translation.gettext, parts)))

    for number, recorded in enumerate(record.deals, 1):
        deal = Deal.start(record.ruleset, recorded.dealer, recorded.hands)
        say("said_deal", deal.dealer, number=number)
        hand = [words["names"][card] for card in arrange(deal.hands[listener])]
        say("said_hand", cards=fill("said_comma").join(hand))
        for move in recorded.moves:
            prompt(deal)
            before, deal = deal, deal.apply(move)
            if before.phase is Phase.BID:
                say("replay_pass" if move == "pass" else "replay_bid", before.to_act, move=move)
                if deal.declarer is not None:
                    say("said_declarer", deal.declarer, bid=deal.contract)
            elif before.phase is Phase.TRUMP:
                say("said_trump", suit=words["names"][move])
            else:
                say("replay_play", before.to_act, move=words["names"][move])
                if not deal.trick.cards:
                    say("replay_taken", deal.tricks[-1].winner(deal.trump))
        results.append(result := deal.result)
        say("deal_scored", number=number)
        for seat, total in enumerate(totals_of(results)):
            bid, score = result.bids[seat], signed(result.scores[seat])
            took = fill("bid_and_took" if bid else "took", bid=bid, tricks=result.tricks[seat])
            say("said_score", seat, took=took, score=score, total=signed(total))

    totals = totals_of(results)
    places = places_of(totals)
    with translation.override(language):
        won = strip_tags(translation.gettext("<bdi>%(name)s</bdi> wins"))
    lines.append(won % {"name": names[places.index(1)]})
    for seat in sorted(range(4), key=places.__getitem__):
        say("said_place", seat, place=places[seat], total=signed(totals[seat]))
    return lines
