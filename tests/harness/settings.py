"""The site's settings on a throw-away data folder, whatever the shell's own settings are."""

# ruff: noqa: E402, F403, F405

import atexit
import os
import shutil
import tempfile

from batak_site.assets.catalogues import compile_stale_catalogues
from batak_site.assets.paths import LOCALE_DIR
from tests.harness.databases import POSTGRESQL
from tests.harness.server import is_site_setting

for name in list(filter(is_site_setting, os.environ)):
    del os.environ[name]
os.environ["BATAK_DATA_DIR"] = tempfile.mkdtemp(prefix="batak-tests-")
atexit.register(shutil.rmtree, os.environ["BATAK_DATA_DIR"], ignore_errors=True)
os.environ["DATABASE_URL"] = os.environ.get(POSTGRESQL, "")
compile_stale_catalogues(LOCALE_DIR)

from batak_site.settings import *

if not os.environ.pop("DATABASE_URL"):
    # A file, because SQLite in memory locks differently when threads share it.
    DATABASES["default"]["TEST"] = {"NAME": str(BATAK_DATA_DIR / "test.db")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
else:
    # Tests' threads end without giving their connections back.
    DATABASES["default"]["OPTIONS"]["pool"]["max_size"] = 40
# Static files are collected and served only by the real servers that tests start.
STORAGES["staticfiles"]["BACKEND"] = "django.contrib.staticfiles.storage.StaticFilesStorage"
MIDDLEWARE = [name for name in MIDDLEWARE if "static" not in name.lower()]
# Real servers hash with Argon2, which is slow on purpose.
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
