"""The admin's name and first page."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _

from accounts.branding import site_name


def _name() -> str:
    return _("%(site)s admin") % {"site": site_name()}


class AdminSite(admin.AdminSite):
    site_header = site_title = lazy(_name, str)()
    index_title = _("Today")
    index_template = "admin/today.html"
    # The lists need the width, and the first page is one tap away.
    enable_nav_sidebar = False

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        """The daily work first."""
        apps = super().get_app_list(request, app_label)
        return sorted(apps, key=lambda app: app["app_label"] not in ("accounts", "tables"))

    def index(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> TemplateResponse:
        # Not at the top: it imports the admin's pages, which need this site to exist.
        from tables.admin.today import figures

        return super().index(request, {"figures": figures(request), **(extra_context or {})})
