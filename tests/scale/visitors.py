"""Test clients that the site takes for a given player."""

from django.test import Client

from accounts.models import Player, User


def new_member(name):
    return Player.objects.create(name=name, user=User.objects.create(username=name))


def client_of(player):
    client = Client()
    if player.user:
        client.force_login(player.user)
    else:
        session = client.session
        session["player_id"] = player.pk
        session.save()
    return client
