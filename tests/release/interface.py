"""Prints the site's settings, commands, flags, routes and socket messages, one to a line."""

import io
import os
import re
from contextlib import redirect_stdout, suppress
from unittest.mock import patch

import django
from django.core.management import get_commands, load_command_class
from django.urls import NoReverseMatch, URLResolver, get_resolver, reverse

_OWN_SETTING = re.compile(r"BATAK_\w+|(DATABASE|REDIS|EMAIL)_\w+|SECRET_KEY")
_FLAG = re.compile(r"(?<![\w-])--[a-z][\w-]*")


def settings_read_at_start():
    os.environ["DJANGO_SETTINGS_MODULE"] = "batak_site.settings"
    with patch.object(os.environ, "get", wraps=os.environ.get) as get:
        django.setup()
    names = {call.args[0] for call in get.call_args_list}
    return [f"setting {name}" for name in names if _OWN_SETTING.fullmatch(name)]


def commands():
    from batak_site.cli import main

    helps = {
        name: load_command_class(app, name).create_parser("batak", name).format_usage()
        for name, app in get_commands().items()
        if app == "batak_site"
    }
    for name in ("verify", "hint", "arena"):
        with redirect_stdout(io.StringIO()) as printed, suppress(SystemExit):
            main([name, "--help"])
        helps[name] = printed.getvalue()
    for name, text in helps.items():
        yield f"command {name}"
        yield from (f"command {name} {flag}" for flag in _FLAG.findall(text))


def routes(patterns, namespace="", arguments=()):
    """Each named route, with "1" for every argument."""
    for each in patterns:
        named = (*arguments, *each.pattern.regex.groupindex)
        if isinstance(each, URLResolver):
            inner = f"{namespace}{each.namespace}:" if each.namespace else namespace
            yield from routes(each.url_patterns, inner, named)
        elif each.name:
            with suppress(NoReverseMatch):
                name = namespace + each.name
                yield f"route {name} {reverse(name, kwargs=dict.fromkeys(named, '1'))}"


def sockets():
    from tables.routing import websocket_urlpatterns
    from tables.runtime.messages import TABLE_MESSAGES

    for path in ("ws/t/1/", "ws/lobby/", "ws/queue/"):
        if any(each.resolve(path) for each in websocket_urlpatterns):
            yield f"socket /{path}"
    for name, fields in TABLE_MESSAGES.items():
        yield f"message {name}"
        yield from (f"message {name} {field}" for field in fields)


if __name__ == "__main__":
    found = {
        *settings_read_at_start(),
        *commands(),
        *routes(get_resolver().url_patterns),
        *sockets(),
    }
    print(*sorted(found), sep="\n")
