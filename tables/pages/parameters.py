"""Numbers in an address, which people edit by hand and in their own script."""

import re
from decimal import Decimal

LARGEST_ID = 2**63 - 1
_WHOLE_NUMBER = re.compile(r"[-+]?\d+")


def whole_number(text: str, lowest: int, highest: int) -> int | None:
    """The number in `text`, or the nearer limit if it lies outside them. None if there is none."""
    text = text.strip()
    if not _WHOLE_NUMBER.fullmatch(text):
        return None
    # Decimal, because int() raises on thousands of digits.
    return int(max(Decimal(lowest), min(Decimal(text), Decimal(highest))))
