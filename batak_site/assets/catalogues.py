"""Compiles translation catalogues without gettext."""

import os
from pathlib import Path

import polib


def compile_stale_catalogues(locale_dir: Path) -> None:
    """Rebuild each .mo file that is missing or older than its .po file.

    A wheel holds no .po files, so an installed copy never writes to itself.
    """
    for source in locale_dir.glob("*/LC_MESSAGES/*.po"):
        compiled = source.with_suffix(".mo")
        if compiled.exists() and compiled.stat().st_mtime_ns > source.stat().st_mtime_ns:
            continue
        # Renamed into place, because another process may be reading the old one.
        draft = source.with_suffix(f".{os.getpid()}.mo")
        polib.pofile(str(source)).save_as_mofile(str(draft))
        draft.replace(compiled)
