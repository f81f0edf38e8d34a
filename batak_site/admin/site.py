"""Who gets into the admin, and its first page."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.utils.translation import gettext_lazy as _

from accounts.models import Player


class AdminSite(admin.AdminSite):
    site_header = site_title = _("Batak admin")
    index_title = _("Today")
    index_template = "admin/today.html"
    # The lists need the width, and the first page is one tap away.
    enable_nav_sidebar = False

    def has_permission(self, request: HttpRequest) -> bool:
        banned = Player.objects.filter(user=request.user.pk or 0, banned_at__isnull=False)
        return super().has_permission(request) and not banned.exists()

    def index(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> TemplateResponse:
        # Not at the top: it imports the admin's pages, which need this site to exist.
        from tables.admin.today import figures

        return super().index(request, {"figures": figures(request), **(extra_context or {})})
