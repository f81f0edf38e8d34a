from random import Random

import pytest
from websockets.frames import Frame, Opcode

from batak_site.server.adapter.socket_protocol import short_ascii_message, whole_frame


@pytest.mark.parametrize("size", [1, 125, 126, 65535, 65536])
def test_a_frame_is_what_another_library_writes(size):
    assert whole_frame(0x81, b"x" * size) == Frame(Opcode.TEXT, b"x" * size).serialize(mask=False)


def test_a_short_message_reads_as_another_library_wrote_it():
    random = Random(0)
    for size in range(1, 126):
        text = bytes(random.choices(range(128), k=size))
        assert short_ascii_message(Frame(Opcode.TEXT, text).serialize(mask=True)) == text


MOVE = Frame(Opcode.TEXT, b'{"type": "next"}').serialize(mask=True)


@pytest.mark.parametrize(
    "data",
    [
        MOVE[:-1],
        MOVE * 2,
        b"\x81",
        Frame(Opcode.TEXT, b"x" * 126).serialize(mask=True),
        Frame(Opcode.TEXT, b"x" * 20).serialize(mask=False),
        Frame(Opcode.TEXT, b"x", fin=False).serialize(mask=True),
        Frame(Opcode.TEXT, b"\xff").serialize(mask=True),
        Frame(Opcode.BINARY, b"x").serialize(mask=True),
        Frame(Opcode.PING, b"x").serialize(mask=True),
    ],
    ids=range(9),
)
def test_anything_else_is_left_to_autobahn(data):
    assert short_ascii_message(data) is None
