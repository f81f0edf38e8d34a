from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext, pgettext
from django.views.decorators.http import require_safe

from tables.board.words import listed_games
from tables.pages.previews import Preview
from tables.pages.sharing import link_preview


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    context = {"games": listed_games(), "preview": link_preview(request, rules_preview)}
    return render(request, "learn/rules.html", context)


def rules_preview() -> Preview:
    return Preview(
        pgettext("rules page", "How to play Batak"),
        gettext(
            "Say how many tricks you will take, then take them. "
            "Four players, no partners, two ways to play."
        ),
    )
