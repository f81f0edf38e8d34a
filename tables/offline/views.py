"""What lets a browser install the site: the manifest, the service worker and the offline pages."""

import hashlib
import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accounts.branding import contact_sentence, site_name
from tables.offline.needed_files import files_needed_by
from tables.offline.page import offline_page
from tables.puzzles.queries.pack import pack, pack_page

_WOOD = "#21140d"
# By the name of its route.
_PAGES = {"offline": offline_page, "offline_puzzles": pack_page}
_ICONS = (("192", 192, "any"), ("512", 512, "any"), ("maskable", 512, "maskable"))


class Release(NamedTuple):
    """All that a browser keeps. Its name changes with any byte of it."""

    name: str
    # By address, which names the language.
    pages: dict[str, str]
    files: list[str]
    worker: str


@cache
def release() -> Release:
    pages = {
        f"{reverse(route)}?lang={language}": page_in(language)
        for route, page_in in _PAGES.items()
        for language, _ in settings.LANGUAGES
    }
    files = [*files_needed_by("".join(pages.values())), reverse("offline_pack")]
    worker = Path(str(finders.find("js/service-worker.js"))).read_text(encoding="utf-8")
    name = hashlib.sha256(json.dumps([pages, files, pack(), worker]).encode()).hexdigest()[:12]
    return Release(name, pages, files, worker)


@require_safe
@cache_control(no_cache=True)
def offline(request: HttpRequest) -> HttpResponse:
    language = _language(request)
    headers = {"Batak-Release": release().name, "Content-Language": language}
    return HttpResponse(release().pages[f"{request.path}?lang={language}"], headers=headers)


@require_safe
@cache_control(no_cache=True)
def puzzle_pack(request: HttpRequest) -> HttpResponse:
    return HttpResponse(pack(), content_type="application/json")


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    current = release()
    contents = {
        "name": current.name,
        "offline": reverse("offline"),
        "static": settings.STATIC_URL,
        "pages": {address: address.partition("?")[0] for address in current.pages},
        "files": current.files,
    }
    script = f"const RELEASE = {json.dumps(contents)};\n{current.worker}"
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")


@require_safe
@cache_control(max_age=60 * 60)
def manifest(request: HttpRequest) -> HttpResponse:
    language = _language(request)
    with translation.override(language):
        description = gettext("Play Batak, the Turkish trick-taking game. Free, with no sign-up.")
        contents = {
            "id": "/",
            "name": site_name(),
            "short_name": site_name(),
            "description": " ".join([description, contact_sentence()]).strip(),
            "lang": language,
            "dir": "rtl" if translation.get_language_bidi() else "ltr",
            "start_url": "/",
            "scope": "/",
            "display": "standalone",
            "theme_color": _WOOD,
            "background_color": _WOOD,
            "categories": ["games"],
            "icons": [
                {
                    "src": static(f"img/icon-{name}.png"),
                    "sizes": f"{size}x{size}",
                    "type": "image/png",
                    "purpose": purpose,
                }
                for name, size, purpose in _ICONS
            ],
            "shortcuts": [{"name": gettext("Play offline"), "url": reverse("offline")}],
        }
    return JsonResponse(contents, content_type="application/manifest+json")


def _language(request: HttpRequest) -> str:
    """The address names it, because browsers fetch these without cookies."""
    asked = request.GET.get("lang", "").strip().lower()
    return asked if asked in dict(settings.LANGUAGES) else request.LANGUAGE_CODE
