"""Installing patches daphne for the whole process, so each test has a process of its own."""

import os
import subprocess
import sys

WATCH = """
import daphne.http_protocol, daphne.server, daphne.ws_protocol
import django, inspect, sys

django.setup()
owners = [daphne.server.reactor]
for name, module in list(sys.modules.items()):
    if name.startswith(("autobahn", "channels", "daphne", "twisted")):
        owners += [module, *filter(inspect.isclass, vars(module).values())]

def snapshot():
    return [dict(vars(owner)) for owner in owners]

def patched_since(earlier):
    return sorted({
        name
        for before, now in zip(earlier, snapshot())
        for name, value in now.items()
        if before.get(name) is not value and not inspect.ismodule(value)
    })

at_first = snapshot()
"""


def printed_by(script, tmp_path):
    settings = {"DJANGO_SETTINGS_MODULE": "batak_site.settings", "BATAK_DATA_DIR": str(tmp_path)}
    command = [sys.executable, "-c", script]
    return subprocess.check_output(command, env=os.environ | settings, text=True).splitlines()


def test_importing_patches_nothing_and_installing_twice_is_installing_once(tmp_path):
    script = """
import pkgutil
from batak_site.server import adapter

for module in pkgutil.iter_modules(adapter.__path__, f"{adapter.__name__}."):
    __import__(module.name)
print(*patched_since(at_first))

adapter.daphne_server.install()
print(*patched_since(at_first))

installed = snapshot()
print(adapter.daphne_server.install() is daphne.server.twisted_loop, *patched_since(installed))
"""
    imported, once, twice = printed_by(WATCH + script, tmp_path)
    assert imported == ""
    assert once == "WebRequest buildProtocol pformat protocol seconds time"
    assert twice == "True"


def test_the_application_leaves_daphne_alone_unless_daphne_loads_it(tmp_path):
    script = "import sys, batak_site.asgi; print(*sys.modules, sep='\\n')"
    loaded = printed_by(script, tmp_path)
    assert "batak_site.asgi" in loaded
    assert not [name for name in loaded if name.startswith(("daphne", "twisted"))]


def test_the_application_installs_the_cheaper_loop_for_sockets(tmp_path):
    script = """
import django
django.setup()
from batak_site.server.adapter import channels_loop
from tables.runtime.sockets import PageSocket
print(PageSocket.take_messages.__module__)
import batak_site.asgi
print(PageSocket.take_messages.__module__)
"""
    before, after = printed_by(script, tmp_path)
    assert (before, after) == ("channels.consumer", "batak_site.server.adapter.channels_loop")
