"""Finding players, and banning, renaming or letting them back in."""

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import URLPattern, re_path
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

from accounts import hashing, services
from accounts.admin.actions import ReadOnlyAdmin
from accounts.admin.lists import ChoiceFilter, moment, name_starts_with, since_filter, whole_number
from accounts.forms import RenameForm
from accounts.models import Player


class AccountFilter(ChoiceFilter):
    title = _("account")
    parameter_name = "account"
    options = {
        "yes": (_("Signed up"), Q(user__isnull=False)),
        "no": (_("Guests"), ~Q(user__isnull=False)),
    }


class BanFilter(ChoiceFilter):
    title = _("ban")
    parameter_name = "banned"
    options = {
        "yes": (_("Banned"), Q(banned_at__isnull=False)),
        "no": (_("Not banned"), Q(banned_at=None)),
    }


@admin.register(Player)
class PlayerAdmin(ReadOnlyAdmin):
    change_form_template = "admin/player.html"
    list_display = ("shown_name", "standing", "seen")
    list_filter = (
        AccountFilter,
        BanFilter,
        since_filter("last_seen_at", _("last visit")),
        since_filter("created_at", _("first visit")),
    )
    ordering = ("-last_seen_at", "-pk")
    search_fields = ("name_key",)
    search_help_text = _("The start of a name, or a player's number.")
    fields = ("shown_name", "number", "standing", "email", "joined", "seen", "banned")
    actions = ("ban", "unban")

    def matching(self, rows: QuerySet[Player], typed: str) -> QuerySet[Player]:
        wanted = name_starts_with(typed)
        if number := whole_number(typed):
            wanted |= Q(pk=number)
        return rows.filter(wanted).order_by("name_key", "pk")

    @admin.display(description=_("name"))
    def shown_name(self, player: Player) -> str:
        return format_html("<bdi>{}</bdi>", player.name)

    @admin.display(description=_("number"))
    def number(self, player: Player) -> int:
        return player.pk

    @admin.display(description=_("status"))
    def standing(self, player: Player) -> str:
        if player.banned_at:
            return format_html('<strong class="alarm">{}</strong>', _("Banned"))
        return str(_("Guest") if player.is_guest else _("Signed up"))

    @admin.display(description=_("email"))
    def email(self, player: Player) -> str:
        return (player.user and player.user.email) or "-"

    @admin.display(description=_("first visit"))
    def joined(self, player: Player) -> str:
        return moment(player.created_at)

    @admin.display(description=_("last visit"))
    def seen(self, player: Player) -> str:
        return moment(player.last_seen_at)

    @admin.display(description=_("banned since"))
    def banned(self, player: Player) -> str:
        return moment(player.banned_at)

    def actions_for(self, row: Player) -> list[str]:
        return ["unban" if row.banned_at else "ban"]

    @admin.action(description=_("Ban"), permissions=["act"])
    def ban(self, request: HttpRequest, players: QuerySet[Player]) -> HttpResponse | None:
        def ban(player: Player) -> bool:
            _require_rank(request, player)
            if player.user_id == request.user.pk:
                raise ValidationError(_("You cannot ban yourself."))
            if player.banned_at:
                return False
            services.ban(player)
            return True

        warning = _("A banned player cannot play, and a bot finishes any match they are in.")
        return self.act(request, players, ban, gettext_noop("Banned"), str(warning))

    @admin.action(description=_("Lift the ban"), permissions=["act"])
    def unban(self, request: HttpRequest, players: QuerySet[Player]) -> HttpResponse | None:
        def unban(player: Player) -> bool:
            _require_rank(request, player)
            if not player.banned_at:
                return False
            services.unban(player)
            return True

        return self.act(request, players, unban, gettext_noop("Ban lifted"))

    def get_urls(self) -> list[URLPattern]:
        own = [
            re_path(
                rf"^([0-9]{{1,18}})/{name}/$",
                self.admin_site.admin_view(view),
                name=f"accounts_player_{name}",
            )
            for name, view in (("rename", self.rename), ("password", self.reset_password))
        ]
        return own + super().get_urls()

    def rename(self, request: HttpRequest, player_id: str) -> HttpResponse:
        player = self._player_to_change(request, player_id)
        was = player.name
        form = RenameForm(request.POST or None, initial={"name": was})
        form.fields["name"].label = _("New name")
        if form.is_valid():
            try:
                with transaction.atomic():
                    services.replace_name(player, form.cleaned_data["name"])
                    self.log_done(request, player, gettext_noop("Renamed"), f"{was} → {player}")
                return self.back_to(player)
            except ValidationError as error:
                player.name = was
                form.add_error("name", error)
        return self.ask(request, _("Rename"), [player], form=form)

    def reset_password(self, request: HttpRequest, player_id: str) -> HttpResponse:
        player = self._player_to_change(request, player_id)
        if player.user is None:
            messages.error(request, _("A guest has no password."))
            return self.back_to(player)
        if request.method != "POST":
            warning = _("The old password stops working, and the player is signed out everywhere.")
            return self.ask(request, _("Reset the password"), [player], warning=warning)
        with hashing.turn(), transaction.atomic():
            password = services.reset_password(player.user)
            self.log_done(request, player, gettext_noop("Password replaced"))
        # In this response alone: a message would be stored in a cookie or the session.
        return self.ask(request, _("Reset the password"), [player], password=password)

    def _player_to_change(self, request: HttpRequest, player_id: str) -> Player:
        if not self.has_act_permission(request):
            raise PermissionDenied
        player = get_object_or_404(Player, pk=player_id)
        if _outranks(player, request):
            raise PermissionDenied
        return player


def _outranks(player: Player, request: HttpRequest) -> bool:
    """Whoever could set another admin's password could take their permissions."""
    user, asker = player.user, request.user
    return bool(user and (user.is_staff or user.is_superuser)) and not asker.is_superuser


def _require_rank(request: HttpRequest, player: Player) -> None:
    if _outranks(player, request):
        raise ValidationError(_("Only a superuser can do this to an admin."))
