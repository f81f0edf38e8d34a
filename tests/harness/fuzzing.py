"""Seeded damage to JSON, for the parsers that read what strangers send."""

import json
import os
import re

# Multiplies the number of cases, for a longer hunt.
ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "1"))

_AWKWARD_TEXT = (
    *("", " ", "\0", "\ud800", "\udfff\ud800", "\u202e", "\x1b[2J", "\x1c1", "\n", "ß", "İ", "🂡"),
    *("-", "--1", "-0", "+1", "1_0", "1.0", "²", "½", "٣", "-٣", " 3 ", "9" * 30, "9" * 5000),
    *("pass", "S", "SA", "s10", "...", "AKQJT98765432...", "classic", "ihaleli", "move", "say"),
    *("<script>", "{about}", "%s", "__class__", "A" * 900),
)
# As JSON text, since Python would not write some of them.
_AWKWARD = (
    *map(json.dumps, _AWKWARD_TEXT),
    *("null", "true", "false", "[]", "{}", "[[]]", "[null]", '{"name": {}}', '[{"name": 1}]'),
    *("0", "-1", "1", "3", "4", "13", "14", "2.0", "0.5", "-0.0", "1e308", "1e999", "-1e999"),
    *("NaN", "Infinity", str(2**31), str(2**63), str(-(2**63) - 1), "9" * 400, "9" * 5000),
    *("[" * depth + "]" * depth for depth in (100, 480, 900, 960, 5000)),
    '{"a":' * 900 + "1" + "}" * 900,
)
_STRAY_BYTES = (*(bytes([each]) for each in b'\0\xff\xc3\n\r"\\{}[],:-e'), b"\xef\xbb\xbf")
_HOLE = "a hole for an awkward value"


def with_wrong_values(data, rng):
    """`data` as JSON text, with up to three values replaced, dropped, doubled or swapped."""
    root = [json.loads(json.dumps(data))]
    for _ in range(rng.choice((1, 1, 1, 2, 3))):
        parent, key = _somewhere(root, rng)
        harm = rng.random()
        if harm < 0.7 or parent is root:
            parent[key] = _HOLE
        elif harm < 0.8:
            del parent[key]
        elif harm < 0.9 and isinstance(parent, list):
            parent.insert(key, parent[key])
        else:
            other = rng.choice(_keys(parent))
            parent[key], parent[other] = parent[other], parent[key]
    return re.sub(f'"{_HOLE}"', lambda _: rng.choice(_AWKWARD), json.dumps(root[0]))


def with_wrong_bytes(content, rng):
    """`content` with up to three spans cut out, repeated or overwritten."""
    for _ in range(rng.randint(1, 3)):
        start = rng.choice((0, rng.randint(0, len(content)), rng.randint(0, len(content))))
        end = start + rng.choice((0, 1, 1, 8, len(content)))
        span = rng.choice((b"", content[start:end] * 2, rng.randbytes(2), rng.choice(_STRAY_BYTES)))
        content = content[:start] + span + content[end:]
    return content


def _somewhere(root, rng):
    """Shallow places are as likely as deep ones, of which there are many more."""
    parent, key = root, 0
    while _keys(parent[key]) and rng.random() < (0.97 if parent is root else 0.75):
        parent = parent[key]
        key = rng.choice(_keys(parent))
    return parent, key


def _keys(value):
    if isinstance(value, dict):
        return list(value)
    return range(len(value)) if isinstance(value, list) else []
