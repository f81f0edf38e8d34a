"""The two files that crawlers ask for."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from tables.pages.sharing import site_origin
from tables.search_engines.addresses import addresses_of
from tables.search_engines.listings import PAGES


@require_safe
@cache_control(max_age=60 * 60)
def robots(request: HttpRequest) -> HttpResponse:
    """Private pages stay allowed, or crawlers would not see their noindex, nor chats a preview."""
    sitemap = site_origin(request) + reverse("sitemap")
    text = f"User-agent: *\nDisallow: /ws/\n\nSitemap: {sitemap}\n"
    return HttpResponse(text, content_type="text/plain; charset=utf-8")


@require_safe
@cache_control(max_age=60 * 60)
def sitemap(request: HttpRequest) -> HttpResponse:
    context = {"origin": site_origin(request), "pages": [addresses_of(page) for page in PAGES]}
    return render(request, "search_engines/sitemap.xml", context, "application/xml; charset=utf-8")
