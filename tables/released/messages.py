"""Reading the released messages needs no Django, though features register theirs when it starts."""

from tables.rules.notation import read_move
from tables.runtime import messages
from tables.runtime.messages import LONGEST_MESSAGE, TABLE_MESSAGES, Message, read_message
from tables.talk.phrases import Phrase

__all__ = ["LONGEST_MESSAGE", "TABLE_MESSAGES", "Message", "read_message"]

_FIELDS: dict[str, messages.Readers] = {
    **{type: {"move": read_move, "version": messages.read_count} for type in ("move", "select")},
    **{type: {} for type in ("next", "back", "pause", "resume", "start", "readmit", "hint")},
    "nonce": {"nonce": messages.read_nonce},
    "speed": {"fast": messages.read_switch},
    "bot": {"seat": messages.read_count, "level": messages.read_level},
    "free": {"seat": messages.read_count},
    "say": {"phrase": Phrase},
}
for _type in _FIELDS.keys() - TABLE_MESSAGES.keys():
    messages.describe(_type, _FIELDS[_type], {})
