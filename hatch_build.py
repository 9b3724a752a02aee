"""Puts templates, static files and compiled translations inside the wheel's `asalto` package."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SiteFiles(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        runpy.run_path(str(root / "asalto" / "translations.py"))["compile_stale"](root / "locale")
        # An editable install reads these folders from the clone.
        if self.target_name == "wheel" and version != "editable":
            for folder in ("templates", "static", "locale"):
                build_data["force_include"][folder] = f"asalto/{folder}"
