"""Who may work in the admin. Only superusers decide that."""

from typing import Any

from allauth.account.admin import EmailAddress
from django.contrib import admin
from django.contrib.auth.admin import GroupAdmin
from django.contrib.auth.models import Group
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.admin.lists import ChoiceFilter, ListAdmin, named
from accounts.models import User


class SuperusersAdmin(ListAdmin):
    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_superuser

    has_change_permission = has_delete_permission = has_view_permission

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.is_superuser


class StaffFilter(ChoiceFilter):
    title = _("status")
    parameter_name = "staff"
    options = {"yes": (_("Admins"), Q(is_staff=True))}


@admin.register(User)
class UserAdmin(SuperusersAdmin):
    """Permissions only: names, passwords and bans are on the player's page."""

    list_display = ("shown_name", "is_staff", "is_superuser")
    list_select_related = ("player",)
    list_filter = (StaffFilter,)
    search_fields = ("username",)
    search_help_text = _("A whole name.")
    fields = ("shown_name", "is_staff", "is_superuser", "groups", "user_permissions")
    readonly_fields = ("shown_name",)
    filter_horizontal = ("groups", "user_permissions")

    def matching(self, rows: QuerySet[User], typed: str) -> QuerySet[User]:
        return rows.filter(Q(pk__in=named(typed).values("user")) | Q(username=typed))

    @admin.display(description=_("name"))
    def shown_name(self, user: User) -> str:
        return user.player.name if hasattr(user, "player") else user.username

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        """Nobody locks themselves out."""
        own = ("is_staff", "is_superuser") if obj == request.user else ()
        return (*self.readonly_fields, *own)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


# Importing allauth's admin has registered a page on which one could redirect a reset link.
admin.site.unregister([EmailAddress, Group])


@admin.register(Group)
class RoleAdmin(SuperusersAdmin, GroupAdmin):
    search_fields = ()
