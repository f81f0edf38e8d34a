from collections.abc import Iterator

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tables.board.rule_words import RULE_WORDS, value_name
from tables.board.words import listed_games
from tables.rules.house_rules import choices, values_of
from tables.rules.ruleset import RULESETS


class _Facts:
    """The template asks for them once in each language."""

    games = staticmethod(listed_games)

    def house_rules(self) -> list[dict[str, object]]:
        return [
            {"words": words, "games": list(_choices(name))} for name, words in RULE_WORDS.items()
        ]


_FACTS = _Facts()


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "learn/rules.html", {"facts": _FACTS})


def _choices(rule: str) -> Iterator[tuple[str, str, list[str]]]:
    """Each game that has this house rule, with its usual value and the others."""
    for key, name in listed_games().items():
        if values := choices(RULESETS[key]).get(rule):
            usual = values_of(RULESETS[key])[rule]
            others = [value_name(rule, value) for value in values if value != usual]
            yield name, value_name(rule, usual), others
