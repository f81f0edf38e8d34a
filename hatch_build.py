"""Puts the templates and compiled catalogues inside the wheel, so users need no gettext."""

import tempfile
from pathlib import Path
from typing import Any

import polib
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class ResourcesHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._compiled = tempfile.TemporaryDirectory()
        if version == "editable":  # A checkout reads both where they are.
            return
        root = Path(self.root)
        build_data["force_include"][str(root / "templates")] = "batak_site/templates"
        for source in root.glob("locale/*/LC_MESSAGES/*.po"):
            name = source.relative_to(root).with_suffix(".mo")
            compiled = Path(self._compiled.name, name)
            compiled.parent.mkdir(parents=True, exist_ok=True)
            polib.pofile(str(source)).save_as_mofile(str(compiled))
            build_data["force_include"][str(compiled)] = f"batak_site/{name.as_posix()}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._compiled.cleanup()
