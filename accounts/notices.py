"""What the next page tells the visitor."""

from django.contrib import messages
from django.contrib.messages.storage.base import Message
from django.http import HttpRequest


def say_once(request: HttpRequest, text: str) -> None:
    """A form that was sent twice may find its own message still waiting."""
    if Message(messages.SUCCESS, text) not in messages.get_messages(request):
        messages.success(request, text)
