import re
from datetime import timedelta

import pytest
from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone, translation

from accounts import context_processors
from accounts.identity import current_player, ensure_player, player_for_session
from accounts.models import Player

pytestmark = pytest.mark.django_db


@pytest.fixture
def visit(rf):
    request = rf.post("/")
    request.session = SessionStore()
    return request


def test_looking_does_not_create_a_player(visit):
    assert current_player(visit) is None
    assert not context_processors.player(visit)["player"]
    assert not Player.objects.exists()


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_a_visitor_becomes_one_guest(visit, method):
    visit.method = method
    guest = ensure_player(visit)
    assert guest.is_guest
    assert ensure_player(visit) == current_player(visit) == Player.objects.get() == guest


@pytest.mark.parametrize(("language", "word"), [("en", "Guest"), ("ar", "زائر"), ("tr", "Misafir")])
def test_a_guest_is_named_in_their_language_with_western_digits(visit, language, word):
    with translation.override(language):
        assert re.fullmatch(f"{word} [0-9]{{4}}", ensure_player(visit).name)


def test_a_socket_finds_the_guest_by_the_session_key(visit):
    guest = ensure_player(visit)
    visit.session.save()
    assert player_for_session(visit.session.session_key) == guest


@pytest.mark.parametrize("key", [None, "", "x", "unknown0" * 4, "nul\x00" * 8])
def test_an_unknown_session_key_is_nobody(key):
    assert player_for_session(key) is None


def test_a_deleted_guest_starts_afresh(visit):
    ensure_player(visit).delete()
    assert current_player(visit) is None
    assert ensure_player(visit) == Player.objects.get()


def test_coming_back_is_noted_and_renews_the_cookie(visit):
    ensure_player(visit)
    visit.session.modified = False
    current_player(visit)
    assert not visit.session.modified

    now = timezone.now()
    Player.objects.update(last_seen_at=now - timedelta(days=300))
    current_player(visit)
    assert visit.session.modified
    assert Player.objects.get().last_seen_at >= now


def test_a_page_that_does_not_use_the_player_makes_no_query(visit, django_assert_num_queries):
    ensure_player(visit)
    with django_assert_num_queries(0):
        context_processors.player(visit)
