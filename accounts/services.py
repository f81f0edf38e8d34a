"""Changes to a player. Each sends a signal, so that the rest of the site can follow."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from allauth.account.models import EmailAddress
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, connection, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import names, reserved, signals
from accounts.models import Player, User, spelt_like

_NAMES_LOCK = int.from_bytes(b"names")


def free_name(typed: str, player: Player | None = None) -> str:
    """The name tidied. Raises ValidationError if it is unfit, or not this player's to take."""
    name = names.clean_name(typed)
    # Whoever has a name keeps it, whatever has become of it since.
    if player and names.name_key(name) == names.name_key(player.name):
        return name
    if any(account != player for account in Player.objects.accounts_named(name)):
        raise _taken()
    if not (player and names.spelling_key(name) == names.spelling_key(player.name)):
        reserved.refuse_if_reserved(name)
        reserved.refuse_if_removed(name)
    return name


def numbered_name(stem: str) -> str:
    """A guest's name that no account has, such as "Guest 4821"."""
    digits = 4
    while True:
        number = 10 ** (digits - 1) + secrets.randbelow(9 * 10 ** (digits - 1))
        name = f"{stem[: names.LONGEST - digits - 1].rstrip()} {number}"
        if not Player.objects.accounts_named(name).exists():
            return name
        digits += 1


@contextmanager
def claiming_a_name() -> Iterator[None]:
    """A transaction in which losing a race for a name is an ordinary refusal."""
    try:
        with transaction.atomic():
            _take_turns_at_names()
            yield
    except IntegrityError:
        raise _taken() from None


def open_account(user: User, guest: Player | None = None) -> Player:
    """Give a new user their player: the guest that they were, or else a new one."""
    with claiming_a_name():
        still_a_guest = Player.objects.filter(user=None, merging_into=None).select_for_update()
        player = (guest and still_a_guest.filter(pk=guest.pk).first()) or Player()
        player.user, player.name = user, names.clean_name(user.username)
        player.save()
    _announce_name(player)
    return player


def open_superuser_account(user: User, **_signal: Any) -> None:
    open_account(user)


def rename(player: Player, name: str) -> None:
    """Raises ValidationError with the reason if the name cannot be used."""
    with claiming_a_name():
        # As it is now: an admin may have renamed the player since it was read.
        current = Player.objects.filter(pk=player.pk).first()
        if current is None:
            return
        player.name = free_name(name, current)
        player.save(update_fields=["name"])
        User.objects.filter(player=player).update(username=player.name)
    _announce_name(player)


@transaction.atomic
def replace_name(player: Player, name: str) -> None:
    """An admin's renaming, after which nobody can take the old name. Raises ValidationError."""
    _take_turns_at_names()
    reserved.note_replacement(player.name, name)
    rename(player, name)


def choose_face(player: Player, face: str) -> None:
    player.chosen_face = face
    Player.objects.filter(pk=player.pk).update(chosen_face=face)
    signals.player_changed.send(Player, player=player)


def set_email(user: User, email: str) -> None:
    with transaction.atomic():
        user.email = email.lower()
        User.objects.filter(pk=user.pk).update(email=user.email)
        # allauth's own copy would go on receiving reset links.
        EmailAddress.objects.filter(user=user).delete()


def change_password(user: User, password: str) -> None:
    """Of two changes at once only one is made. The other raises ValidationError, if it differs."""
    stored, hashed = User.objects.filter(pk=user.pk), make_password(password)
    if stored.filter(password=user.password).update(password=hashed):
        user.password = hashed
        for player in Player.objects.filter(user=user):
            signals.access_changed.send(Player, player=player)
    elif (current := stored.first()) and current.check_password(password):
        user.password = current.password
    else:
        raise ValidationError(
            _("This account has just been changed elsewhere. Reload the page."), code="changed"
        )


def reset_password(user: User) -> str:
    """For an admin to pass on: a new random password. It signs the user out everywhere."""
    password = "-".join(secrets.token_hex(2) for _group in range(4))
    user.set_password(password)
    user.save(update_fields=["password"])
    return password


def ban(player: Player) -> None:
    Player.objects.filter(pk=player.pk, banned_at=None).update(banned_at=timezone.now())
    player.refresh_from_db(fields=["banned_at"])
    for each in _with_former_guests(player):
        signals.player_withdrawn.send(Player, player=each)
        signals.access_changed.send(Player, player=each)


def unban(player: Player) -> None:
    player.banned_at = None
    player.save(update_fields=["banned_at"])
    for each in _with_former_guests(player):
        signals.player_reinstated.send(Player, player=each)


@transaction.atomic
def delete_account(player: Player) -> None:
    """Does nothing to a player who is already gone."""
    _take_turns_at_names()
    if not Player.objects.filter(pk=player.pk).exists():
        return
    user = player.user
    for each in _with_former_guests(player):
        signals.player_withdrawn.send(Player, player=each)
        signals.player_deleting.send(Player, player=each)
        signals.access_changed.send(Player, player=each)
        each.delete()
    if user:
        user.delete()


def personal_data(player: Player) -> dict[str, Any]:
    data: dict[str, Any] = {
        "name": player.name,
        "avatar": player.face,
        "email": player.user.email if player.user else "",
        "language": player.language,
        "created_at": player.created_at,
        "last_seen_at": player.last_seen_at,
        "banned_at": player.banned_at,
    }
    replies: list[Any] = signals.data_requested.send(Player, player=player)
    for _receiver, part in replies:
        data.update(part)
    return data


def _with_former_guests(player: Player) -> list[Player]:
    return [*player.former_guests.all(), player]


def _announce_name(player: Player) -> None:
    signals.player_changed.send(Player, player=player)
    if not player.is_guest:
        # No guest may pass for an account, even one who had the name first.
        with claiming_a_name():
            for namesake in Player.objects.filter(spelt_like(player.name), user=None):
                rename(namesake, numbered_name(namesake.name))


def _take_turns_at_names() -> None:
    """No constraint keeps a name from guests or other spellings. SQLite's writers take turns."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_NAMES_LOCK])


def _taken() -> ValidationError:
    return ValidationError(_("This name belongs to an account. Choose another."), code="taken")
