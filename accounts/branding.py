"""What this site is called, and how to reach whoever runs it. Templates need not load the tags."""

from urllib.parse import quote

from django import template
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils.html import format_html
from django.utils.translation import gettext

register = template.Library()


@register.simple_tag
def site_name() -> str:
    return settings.BATAK_SITE_NAME or gettext("Batak")


@register.simple_tag
def contact_sentence() -> str:
    """As plain text, and empty if no contact is set."""
    sentence = gettext("To reach whoever runs this site: %(contact)s")
    return settings.BATAK_CONTACT and sentence % {"contact": settings.BATAK_CONTACT}


@register.simple_tag
def contact_link() -> str:
    """Plain text where there is nothing to link to, and empty if no contact is set."""
    contact = settings.BATAK_CONTACT
    if address := _address_of(contact):
        return format_html('<a href="{}" data-contact><bdi>{}</bdi></a>', address, contact)
    return contact and format_html("<bdi data-contact>{}</bdi>", contact)


def _address_of(contact: str) -> str:
    if contact.lower().startswith(("https://", "http://")):
        return contact
    try:
        validate_email(contact)
    except ValidationError:
        return ""
    return f"mailto:{quote(contact, safe='@+')}"
