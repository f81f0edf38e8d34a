import pytest
from django.test import Client

from tests.accounts.visits import sign_up


@pytest.fixture
def member(db):
    """A browser that has signed up as Işık."""
    browser = Client()
    assert sign_up(browser, "Işık", email="Isik@Example.org").status_code == 302
    browser.get("/accounts/")  # Shows the greeting, so that no test has to.
    return browser
