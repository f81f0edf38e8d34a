"""The bots by name."""

from collections.abc import Callable
from random import Random
from typing import TypeAlias

from tables.bots import easy, expert, steady
from tables.perspective import Perspective
from tables.rules.notation import Move

Bot: TypeAlias = Callable[[Perspective, Random], Move]

DEFAULT_LEVEL = "steady"
LEVELS: dict[str, Bot] = {"easy": easy.choose, "steady": steady.choose, "expert": expert.choose}
