import pytest
from websockets.frames import Frame, Opcode

from batak_site.server.adapter.socket_protocol import whole_frame


@pytest.mark.parametrize("size", [1, 125, 126, 65535, 65536])
def test_a_frame_is_what_another_library_writes(size):
    assert whole_frame(0x81, b"x" * size) == Frame(Opcode.TEXT, b"x" * size).serialize(mask=False)
