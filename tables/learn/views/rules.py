from collections.abc import Iterator

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tables.board.rule_words import RULE_WORDS, value_name
from tables.board.words import listed_games
from tables.rules.house_rules import choices, values_of
from tables.rules.ruleset import RULESETS


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    context = {
        "games": listed_games(),
        "house_rules": [
            {"words": words, "games": list(_choices(name))} for name, words in RULE_WORDS.items()
        ],
    }
    return render(request, "learn/rules.html", context)


def _choices(rule: str) -> Iterator[tuple[str, str, list[str]]]:
    """Each game that has this house rule, with its usual value and the others."""
    for key, name in listed_games().items():
        if values := choices(RULESETS[key]).get(rule):
            usual = values_of(RULESETS[key])[rule]
            others = [value_name(rule, value) for value in values if value != usual]
            yield name, value_name(rule, usual), others
