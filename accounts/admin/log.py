"""What every admin has done."""

from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.db.models import QuerySet
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.admin.actions import ReadOnlyAdmin
from accounts.admin.lists import moment


@admin.register(LogEntry)
class LogAdmin(ReadOnlyAdmin):
    list_display = fields = ("when", "who", "subject", "what")
    list_display_links = None
    list_select_related = ("user__player", "content_type")
    search_fields = ("object_repr",)
    search_help_text = _("Part of a name or of a table's code.")

    def matching(self, rows: QuerySet[LogEntry], typed: str) -> QuerySet[LogEntry]:
        """A scan, which grows only with what the admins do."""
        return rows.filter(object_repr__icontains=typed) | rows.filter(
            change_message__icontains=typed
        )

    @admin.display(description=_("time"))
    def when(self, entry: LogEntry) -> str:
        return moment(entry.action_time)

    @admin.display(description=_("admin"))
    def who(self, entry: LogEntry) -> str:
        return str(getattr(entry.user, "player", entry.user))

    @admin.display(description=_("subject"))
    def subject(self, entry: LogEntry) -> str:
        url = entry.get_admin_url() or ""
        return format_html('<a href="{}"><bdi>{}</bdi></a>', url, entry.object_repr)

    @admin.display(description=_("action"))
    def what(self, entry: LogEntry) -> str:
        if entry.is_deletion():
            return entry.get_action_flag_display()
        what, _colon, detail = entry.get_change_message().partition(": ")
        return format_html('{} <bdi dir="ltr">{}</bdi>', gettext(what), detail)
