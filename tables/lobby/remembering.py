"""What a visitor chose last. It is kept in the session, so that guests have it too."""

from django.http import HttpRequest

from tables.board.words import listed_games
from tables.bots.levels import DEFAULT_LEVEL
from tables.pages.setup_form import SetupForm
from tables.rules.ruleset import RULESETS

LAST_LEVEL, _SETUPS = "bot_level", "setups"


def last_level(request: HttpRequest) -> str:
    return str(request.session.get(LAST_LEVEL, DEFAULT_LEVEL))


def last_setup(request: HttpRequest, variant: str) -> SetupForm:
    return SetupForm(RULESETS[variant], request.session.get(_SETUPS, {}).get(variant, {}))


def changed_setups(request: HttpRequest) -> dict[str, SetupForm]:
    """Only those that differ from the usual, in the order in which games are listed."""
    remembered = request.session.get(_SETUPS, {})
    forms = {key: last_setup(request, key) for key in listed_games() if remembered.get(key)}
    return {variant: form for variant, form in forms.items() if form.changed_fields}


def remember(request: HttpRequest, level: str, form: SetupForm) -> None:
    if level != last_level(request):
        request.session[LAST_LEVEL] = level
    variant, fields = form.game.key, form.changed_fields
    # A request that names no option plays by the usual rules, and is no reason to forget others.
    if form.written and fields != last_setup(request, variant).changed_fields:
        request.session[_SETUPS] = request.session.get(_SETUPS, {}) | {variant: fields}
