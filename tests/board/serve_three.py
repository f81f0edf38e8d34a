"""`batak` that also offers a game for three. Run it with `python -P`."""

import os
import sys
from pathlib import Path

import django

sys.path.append(str(Path(__file__).parents[2]))
os.environ["DJANGO_SETTINGS_MODULE"] = "batak_site.settings"
django.setup()

# ruff: noqa: E402
from batak_site import cli
from tables.board import words
from tables.pages.forms import GameForm
from tables.rules.ruleset import RULESETS
from tests.rules.throw_aways import THREE

if __name__ == "__main__":
    RULESETS[THREE.key] = THREE
    words.GAME_SUMMARIES[THREE.key] = words.GAME_SUMMARIES["ihaleli"]
    words.GAME_NAMES[THREE.key] = words.GAME_NAMES["ihaleli"]
    GameForm.base_fields["variant"].choices = words.GAME_NAMES.items()
    sys.exit(cli.main())
