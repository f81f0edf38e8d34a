from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tables.pages import previews
from tables.pages.sharing import link_preview


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    context = {"preview": link_preview(request, previews.of_rules)}
    return render(request, "learn/rules.html", context)
