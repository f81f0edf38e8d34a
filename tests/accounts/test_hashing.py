"""Hashing is bounded for the whole process."""

from concurrent.futures import ThreadPoolExecutor, wait
from threading import BoundedSemaphore

import psutil
import pytest
from django.contrib.auth.hashers import Argon2PasswordHasher
from django.test import Client

from accounts import hashing
from accounts.models import User
from batak_site import settings as real_settings
from tests.accounts.visits import playing_as, refusals, sign_in, sign_up
from tests.harness.client import PASSWORD, Visitor
from tests.harness.server import Server


@pytest.fixture
def occupy(settings, monkeypatch):
    """Once called, another thread is hashing, until what it returns is called."""
    monkeypatch.setattr(hashing, "LONGEST_WAIT", 0.01)
    with ThreadPoolExecutor(1) as other:
        turn = hashing.turn()

        def begin():
            settings.PASSWORD_HASHERS = [
                *real_settings.PASSWORD_HASHERS,
                *settings.PASSWORD_HASHERS,
            ]
            other.submit(turn.__enter__).result()
            return lambda: other.submit(turn.__exit__, None, None, None).result()

        yield begin
        other.submit(turn.__exit__, None, None, None).result()


def test_every_path_waits_its_turn_and_then_says_that_the_site_is_busy(client, member, occupy):
    admin = Client()
    admin.force_login(User.objects.create_superuser("Patron"))
    new = {"password1": "koz maça 13", "password2": "koz maça 13"}
    occupy()
    for reply in (
        sign_up(client, "Deniz"),
        sign_in(client, "Işık"),
        sign_in(client, "Nobody"),
        client.post("/admin/login/", {"username": "Patron", "password": PASSWORD}),
        member.post("/accounts/password/change/", {"oldpassword": PASSWORD, **new}),
        member.post("/accounts/email/", {"password": PASSWORD}),
        member.post("/accounts/delete/", {"password": PASSWORD}),
        admin.post(f"/admin/accounts/player/{playing_as(member).pk}/password/"),
    ):
        assert "checking many passwords" in reply.text, reply.request["PATH_INFO"]
    assert User.objects.count() == 2


def test_with_the_queue_full_nobody_waits_and_nobody_is_locked_out(
    client, member, occupy, monkeypatch, settings
):
    hashers, free = settings.PASSWORD_HASHERS, occupy()
    monkeypatch.setattr(hashing, "LONGEST_WAIT", 3600)
    monkeypatch.setattr(hashing, "_places", BoundedSemaphore(0))
    for _ in range(6):
        assert refusals(sign_in(client, "Işık")) == ["busy"]
    free()
    settings.PASSWORD_HASHERS = hashers
    assert sign_in(client, "Işık").status_code == 302


def test_a_released_hash_signs_in_and_stays_as_it_is(client, member, settings):
    settings.PASSWORD_HASHERS = real_settings.PASSWORD_HASHERS
    released = Argon2PasswordHasher().encode(PASSWORD, "twenty-two salty signs")
    User.objects.update(password=released)
    assert sign_in(client, "Işık").status_code == 302
    assert User.objects.get().password == released  # A new one would sign other devices out.


@pytest.mark.slow
def test_twelve_at_once_add_under_250_mb():
    with Server() as server, ThreadPoolExecutor(12) as threads:
        process = psutil.Process(server.process.pid)
        visitors = [Visitor(server.url) for _ in range(12)]
        for visitor in visitors:
            visitor.get("/")
        before = peak = process.memory_info().rss
        signing_up = [
            threads.submit(visitor.sign_up, f"Player {number}")
            for number, visitor in enumerate(visitors)
        ]
        while wait(signing_up, timeout=0.01).not_done:
            peak = max(peak, process.memory_info().rss)
        assert [each.result() for each in signing_up] == visitors
    assert peak - before < 250e6
