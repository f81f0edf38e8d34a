"""Sets Django up on a throw-away data folder, whatever the shell's own settings are."""

import atexit
import os
import shutil
import tempfile

import django
import pytest
from django.conf import settings
from django.utils import translation

from batak_site.catalogues import compile_stale_catalogues
from batak_site.paths import LOCALE_DIR
from tests.harness.server import is_site_setting

pytest_plugins = ["tests.harness.browser"]

for name in list(filter(is_site_setting, os.environ)):
    del os.environ[name]
os.environ["BATAK_DATA_DIR"] = tempfile.mkdtemp(prefix="batak-tests-")
os.environ["DJANGO_SETTINGS_MODULE"] = "batak_site.settings"
atexit.register(shutil.rmtree, os.environ["BATAK_DATA_DIR"], ignore_errors=True)

# A file, because SQLite in memory locks differently when threads share it.
settings.DATABASES["default"]["TEST"] = {"NAME": str(settings.BATAK_DATA_DIR / "test.db")}
settings.DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
# Static files are collected and served only by the real servers that tests start.
settings.STORAGES["staticfiles"]["BACKEND"] = (
    "django.contrib.staticfiles.storage.StaticFilesStorage"
)
settings.MIDDLEWARE.remove("servestatic.middleware.ServeStaticMiddleware")
compile_stale_catalogues(LOCALE_DIR)
django.setup()


@pytest.fixture(autouse=True)
def _forget_language():
    """A request leaves its language active on the thread that the next test uses."""
    yield
    translation.deactivate()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _fail_if_skipped_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _fail_if_skipped_in_ci((yield))


def _fail_if_skipped_in_ci(report):
    if report.skipped and os.environ.get("CI") and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"A skip is a failure when CI is set. {report.longrepr[-1]}"
    return report
