"""Admins, and what they do."""

from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.test import Client

from accounts.models import Player, User

PLAYERS = "/admin/accounts/player/"
TABLES = "/admin/tables/table/"
MATCHES = "/admin/tables/finishedmatch/"
REPORTS = "/admin/tables/report/"
LOG = "/admin/admin/logentry/"


def member(name, **flags):
    user = User.objects.create(username=name, **flags)
    return Player.objects.update_or_create(user=user, defaults={"name": name})[0]


def signed_in(name, *permissions, is_staff=True, **flags):
    client = Client()
    client.player = member(name, is_staff=is_staff, **flags)
    client.player.user.user_permissions.set(Permission.objects.filter(codename__in=permissions))
    client.force_login(client.player.user)
    return client


def act(client, url, action, *ids, confirmed=True):
    data = {"action": action, "_selected_action": ids} | ({"confirmed": 1} if confirmed else {})
    return client.post(url, data, follow=True)


def listed(client, url, **query):
    return [row.pk for row in client.get(url, query).context["cl"].result_list]


def logged():
    entries = LogEntry.objects.order_by("pk")
    return list(entries.values_list("user__username", "object_repr", "change_message"))
