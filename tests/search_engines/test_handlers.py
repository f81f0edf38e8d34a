import pytest
from django.conf import settings
from django.urls import get_resolver


@pytest.mark.parametrize("status", [400, 403, 404, 500])
def test_an_address_with_a_language_has_the_same_error_pages(status):
    plain, prefixed = map(get_resolver, (settings.ROOT_URLCONF, settings.LANGUAGE_URLCONF))
    assert prefixed.resolve_error_handler(status) is plain.resolve_error_handler(status)
