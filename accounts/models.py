from typing import Any, ClassVar

from django.conf import settings
from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models, transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.signals import access_changed


class Users(UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        """Any spelling of the name finds the account, at sign-in and in Django's commands."""
        if not username or len(username) > names.LONGEST_TYPED:
            raise self.model.DoesNotExist
        found = self.filter(player__in=Player.objects.accounts_named(username)).first()
        return found or self.get(username=username, player=None)

    def create_superuser(self, *args: Any, **fields: Any) -> "User":
        from accounts.services import open_account  # It imports this module.

        with transaction.atomic():
            user = super().create_superuser(*args, **fields)
            open_account(user)
        return user


class User(AbstractUser):
    """Someone who can sign in. `username` is a copy of their player's name."""

    username = models.CharField(
        _("name"), max_length=150, unique=True, validators=[names.validate_name]
    )

    objects: ClassVar[Users] = Users()

    def save(self, *args: Any, **options: Any) -> None:
        # Django keeps the typed password here from `set_password` until it is saved.
        password_changed = self.pk and getattr(self, "_password", None) is not None
        super().save(*args, **options)
        if password_changed and (player := Player.objects.filter(user=self).first()):
            access_changed.send(Player, player=player)


class Players(models.Manager["Player"]):
    def accounts_named(self, name: str) -> models.QuerySet["Player"]:
        return self.filter(user__isnull=False, name_key=names.name_key(name))


class Player(models.Model):
    """Whoever sits at a table. A guest is a player with no user."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, null=True, blank=True, on_delete=models.SET_NULL
    )
    name = models.CharField(max_length=names.LONGEST)
    # Unbounded, because folding can turn one character into many.
    name_key = models.TextField(db_index=True, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    last_seen_at = models.DateTimeField(default=timezone.now)
    banned_at = models.DateTimeField(null=True, blank=True)
    # Empty until they choose one; the browser's language serves meanwhile.
    language = models.CharField(max_length=10, blank=True)
    # A guest who has signed in, for as long as one of their seats cannot pass to the account.
    merging_into = models.ForeignKey(
        "self", null=True, blank=True, on_delete=models.SET_NULL, related_name="former_guests"
    )
    # Set once such a guest has stopped playing and is only a name on that seat.
    merged_at = models.DateTimeField(null=True, blank=True)

    objects: ClassVar[Players] = Players()

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        # For the admin's list and its filters.
        indexes = [
            models.Index(name="player_seen", fields=["last_seen_at"]),
            models.Index(
                name="member_seen", fields=["last_seen_at"], condition=models.Q(user__isnull=False)
            ),
            models.Index(
                name="banned_seen",
                fields=["last_seen_at"],
                condition=models.Q(banned_at__isnull=False),
            ),
            models.Index(name="player_created", fields=["created_at"]),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["name_key"],
                condition=models.Q(user__isnull=False),
                name="one_account_a_name",
            )
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, **options: Any) -> None:
        self.name_key = names.name_key(self.name)
        if "name" in (options.get("update_fields") or ()):
            options["update_fields"] = {*options["update_fields"], "name_key"}
        super().save(**options)

    @property
    def is_guest(self) -> bool:
        return self.user_id is None
