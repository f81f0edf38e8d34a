from contextlib import suppress
from threading import Event

import pytest
from django.core.exceptions import ValidationError

from accounts import services
from accounts.models import Player, User
from tests.store.test_writes import race

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_guest_whose_rename_races_a_sign_up_does_not_keep_the_accounts_name(monkeypatch):
    guest, user = Player.objects.create(name="Guest 1"), User.objects.create(username="Deniz")
    checked, signed_up, free_name = Event(), Event(), services.free_name

    def check_and_dawdle(*arguments):
        name = free_name(*arguments)
        checked.set()
        signed_up.wait(0.5)
        return name

    def rename():
        with suppress(ValidationError):
            services.rename(guest, "Deniz")

    def sign_up():
        checked.wait(10)
        services.open_account(user)
        signed_up.set()

    monkeypatch.setattr(services, "free_name", check_and_dawdle)
    race(rename, sign_up)
    assert Player.objects.get(name="Deniz").user == user
