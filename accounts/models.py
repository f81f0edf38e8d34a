from typing import Any

from django.conf import settings
from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import names


class User(AbstractUser):
    """Someone who can sign in."""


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
