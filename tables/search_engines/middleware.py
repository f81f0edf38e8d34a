from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.middleware.locale import LocaleMiddleware
from django.utils.translation import get_language_from_request

from accounts import languages
from tables.search_engines.addresses import page_at


class PublicPagesMiddleware(LocaleMiddleware):
    """Takes the language from an address that names one, and keeps other pages out of indexes."""

    def process_request(self, request: HttpRequest) -> None:
        if languages.named_in(request.path):
            request.urlconf = settings.LANGUAGE_URLCONF
        super().process_request(request)

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        served = response.status_code < 400
        if not (served and page_at(request)):
            response["X-Robots-Tag"] = "noindex"
        # Tables and accounts have one address each, and go by the cookie.
        named = languages.named_in(request.path)
        if served and named and named != get_language_from_request(request):
            languages.keep_in_browser(response, named)
        return super().process_response(request, response)
