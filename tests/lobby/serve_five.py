"""`batak` with five games, three of them İhaleli under other names. Run it with `python -P`."""

import os
import sys

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "batak_site.settings"
django.setup()

# ruff: noqa: E402
from batak_site import cli
from tables.board import words
from tables.bots.fitted import FITTED
from tables.pages.forms import GameForm
from tables.rules.ruleset import IHALELI, RULESETS

MORE = {"esli": "Eşli Batak", "kozmaca": "Koz Maça", "gommeli": "Gömmeli Batak"}

if __name__ == "__main__":
    for key, name in MORE.items():
        RULESETS[key] = IHALELI.with_rules(key=key)
        FITTED[key] = FITTED["ihaleli"]
        words.GAME_NAMES[key] = name
        words.GAME_SUMMARIES[key] = words.GAME_SUMMARIES["ihaleli"]
    GameForm.base_fields["variant"].choices = words.GAME_NAMES.items()
    sys.exit(cli.main())
