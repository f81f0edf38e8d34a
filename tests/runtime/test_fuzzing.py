import json
from collections import Counter
from contextlib import closing
from random import Random

import pytest

from tables.runtime.allowance import BURST
from tables.runtime.messages import LONGEST_MESSAGE, TABLE_MESSAGES, read_message
from tables.steps.refusals import RefusedError
from tests.harness.client import Visitor
from tests.harness.fuzzing import ROUNDS, with_wrong_bytes, with_wrong_values

FIELDS = {
    "move": "SA",
    "visible": True,
    "version": 7,
    "seat": 2,
    "player": 9,
    "nonce": "c0ffee",
    "phrase": "good_luck",
    "level": "easy",
    "cards": ["C2", "d10"],
    "fast": True,
}


def damaged_message(rng, **fields):
    type = rng.choice(list(TABLE_MESSAGES))
    message = {"type": type, **{name: (FIELDS | fields)[name] for name in TABLE_MESSAGES[type]}}
    if rng.random() < 0.8:
        return with_wrong_values(message, rng)
    return with_wrong_bytes(json.dumps(message).encode(), rng).decode(errors="replace")


def test_any_text_is_refused_or_read_as_a_message_that_reads_the_same_again():
    rng, outcomes = Random(0), Counter()
    for _ in range(5000 * ROUNDS):
        text = damaged_message(rng)
        try:
            message = read_message(text)
        except RefusedError as error:
            outcomes[error.refusal.name] += 1
            continue
        outcomes[message.type] += 1
        fields = dict(zip(TABLE_MESSAGES[message.type], message.arguments, strict=True))
        again = json.dumps({"type": message.type, **fields}, default=lambda phrase: phrase.value)
        assert read_message(again) == message, text
        assert fields.get("seat", 0) in range(4), text
        assert fields.get("version", 0) >= 0, text
    assert outcomes.keys() == {"MALFORMED", "TOO_LARGE", "UNKNOWN_LEVEL", *TABLE_MESSAGES}


@pytest.mark.parametrize("seated", [True, False], ids=["player", "spectator"])
def test_damaged_messages_on_a_real_socket_leave_the_table_as_it_was(site, seated):
    rng, player = Random(seated), Visitor(site.url)
    code = player.open_table("ihaleli", relaxed="true")
    page = player.connect(code)
    page.send("start")
    page.play_until(lambda page: page.legal)
    sender = player if seated else Visitor(site.url)
    for _ in range(4 * ROUNDS):
        with closing(sender.connect(code)) as fuzzed:
            # Messages are answered in order, so the last of those too large marks the end.
            texts = [damaged_message(rng, version=page.version) for _ in range(BURST - 10)]
            too_large = 0
            for whole in [*texts, "x" * 2000]:
                text = whole.encode()[:4096].decode(errors="ignore")
                if len(text) <= LONGEST_MESSAGE and rng.random() < 0.05:
                    fuzzed.socket.send(text.encode())
                elif not changes_the_table(text, page):
                    fuzzed.socket.send(text)
                    too_large += len(text) > LONGEST_MESSAGE
            while too_large:
                too_large -= "TOO_LARGE" in fuzzed.receive()
    with closing(page), closing(player.connect(code)) as again:
        assert (again.version, again.hand, again.legal) == (page.version, page.hand, page.legal)
        again.move()
        again.wait_for(lambda each: each.version > page.version)


def changes_the_table(text, page):
    try:
        message = read_message(text)
    except RefusedError:
        return False
    if message.type == "move":
        return message.arguments[0] in page.legal
    return message.type in ("speed", "pause")
