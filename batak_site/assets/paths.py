"""Where the templates and catalogues are: in the package when installed, else beside it."""

from pathlib import Path

PACKAGE_DIR = Path(__file__).resolve().parents[1]
_RESOURCES = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent

TEMPLATES_DIR = _RESOURCES / "templates"
LOCALE_DIR = _RESOURCES / "locale"
