"""Rows that an admin changes only through named actions, each of which is logged."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.contrib.auth import get_permission_codename
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.html import format_html
from django.utils.translation import gettext as _

from accounts.admin.lists import ListAdmin


class ReadOnlyAdmin(ListAdmin):
    """Django's own form would save a whole row as it was read, undoing any move made since."""

    change_form_template = "admin/row.html"

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_act_permission(self, request: HttpRequest) -> bool:
        codename = get_permission_codename("change", self.opts)
        return request.user.has_perm(f"{self.opts.app_label}.{codename}")

    def actions_for(self, row: Any) -> list[str]:
        """The actions that get a button on the row's own page."""
        return []

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *others: Any, **options: Any
    ) -> HttpResponse:
        allowed = self.get_actions(request)
        names = self.actions_for(context["original"])
        context["buttons"] = [action[1:] for name in names if (action := allowed.get(name))]
        context["title"] = str(self.opts.verbose_name).capitalize()
        return super().render_change_form(request, context, *others, **options)

    def act(
        self,
        request: HttpRequest,
        selected: QuerySet[Any],
        service: Callable[[Any], bool],
        logged_as: str,
        warning: str = "",
    ) -> HttpResponse | None:
        """Call `service` on each row. It returns whether anything changed, or raises why not.

        With a `warning`, the admin is first asked to confirm.
        """
        rows = list(selected[: self.list_per_page + 1])
        if not 0 < len(rows) <= self.list_per_page:
            limit = _("Choose from 1 to %(most)d rows that are still in this list.")
            messages.error(request, limit % {"most": self.list_per_page})
            return None
        if warning and "confirmed" not in request.POST:
            title = self.get_actions(request)[request.POST["action"]][2]
            return self.ask(request, title, rows, warning=warning)
        for row in rows:
            try:
                with transaction.atomic():
                    if service(row):
                        self.log_done(request, row, logged_as)
                    else:
                        messages.warning(request, _about(row, _("There was nothing to change.")))
            except ValidationError as error:
                messages.error(request, _about(row, error.messages[0]))
        return self.back_to(rows[0]) if request.POST.get("from_row") else None

    def ask(
        self, request: HttpRequest, title: Any, rows: list[Any], **context: Any
    ) -> HttpResponse:
        context |= {"title": title, "rows": rows, "opts": self.opts}
        return TemplateResponse(
            request, "admin/ask.html", self.admin_site.each_context(request) | context
        )

    def log_done(self, request: HttpRequest, row: Model, what: str, detail: str = "") -> None:
        """`what` is stored in English, and translated for whoever reads the log."""
        self.log_change(request, row, f"{what}: {detail}" if detail else what)
        messages.success(request, _about(row, _(what)))

    def back_to(self, row: Model) -> HttpResponse:
        return redirect(f"admin:{self.opts.app_label}_{self.opts.model_name}_change", row.pk)


def _about(row: Model, text: str) -> str:
    return format_html("<bdi>{}</bdi>: {}", row, text)
