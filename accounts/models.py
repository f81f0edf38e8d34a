from typing import Any, ClassVar

from django.conf import settings
from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models, transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import faces, names
from accounts.signals import access_changed, superuser_created

# Each costs a hash at sign-in.
_MOST_NAMESAKES = 4
_MENDED_AT_ONCE = 100


class Users(UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        """Any spelling of the name finds the account in Django's commands."""
        found = self.answering_to(username or "")
        if not found:
            raise self.model.DoesNotExist
        return found[0]

    def answering_to(self, typed: str) -> list["User"]:
        """The account that is spelt just so, or else those that spell the name in another way.

        There are several only if they were made while their spellings counted as different names.
        """
        if len(typed) > names.LONGEST_TYPED or "\0" in typed:
            return []
        named = self.filter(player__in=Player.objects.accounts_named(typed)).order_by("pk")
        exact = named.filter(player__name_key=names.name_key(typed))
        return list(exact or self.filter(username=typed, player=None) or named[:_MOST_NAMESAKES])

    def create_superuser(self, *args: Any, **fields: Any) -> "User":
        with transaction.atomic():
            user = super().create_superuser(*args, **fields)
            superuser_created.send(User, user=user)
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

    def is_current(self) -> bool:
        """Whether the account still exists, with the password that it had when it was read."""
        return User.objects.filter(pk=self.pk, password=self.password).exists()


class Players(models.Manager["Player"]):
    def accounts_named(self, name: str) -> models.QuerySet["Player"]:
        """In any spelling."""
        accounts = self.filter(user__isnull=False)
        # During an upgrade, a process that knows no spelling keys leaves them empty or stale.
        doubtful = accounts.filter(spelt_like(name) | models.Q(spelling_key=""))
        for pk, spelt, key in doubtful.values_list("pk", "name", "spelling_key")[:_MENDED_AT_ONCE]:
            if key != names.spelling_key(spelt):
                self.filter(pk=pk, name=spelt).update(spelling_key=names.spelling_key(spelt))
        return accounts.filter(spelt_like(name))


def spelt_like(name: str) -> models.Q:
    return models.Q(spelling_key=names.spelling_key(name)) | models.Q(name_key=names.name_key(name))


class Player(models.Model):
    """Whoever sits at a table. A guest is a player with no user."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, null=True, blank=True, on_delete=models.SET_NULL
    )
    name = models.CharField(max_length=names.LONGEST)
    # Unbounded, because folding can turn one character into many.
    name_key = models.TextField(db_index=True, editable=False)
    # Not unique, since older accounts may share one. `services.free_name` keeps new ones apart.
    spelling_key = models.TextField(db_index=True, editable=False, db_default="")
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    last_seen_at = models.DateTimeField(default=timezone.now)
    banned_at = models.DateTimeField(null=True, blank=True)
    # Empty until they choose one; the browser's language serves meanwhile.
    language = models.CharField(max_length=10, blank=True)
    # A key of `faces.FACES`, or empty until they choose one.
    chosen_face = models.CharField(max_length=16, blank=True, db_default="", default="")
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
        self.name_key, self.spelling_key = names.name_key(self.name), names.spelling_key(self.name)
        if "name" in (options.get("update_fields") or ()):
            options["update_fields"] = {*options["update_fields"], "name_key", "spelling_key"}
        super().save(**options)

    @property
    def is_guest(self) -> bool:
        return self.user_id is None

    @property
    def face(self) -> str:
        return faces.face_of(self.pk, self.chosen_face)


class RemovedName(models.Model):
    """A name that an admin has taken from a player. See `accounts.reserved`."""

    letters = models.TextField(unique=True)
    removed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.letters
