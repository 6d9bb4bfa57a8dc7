"""Where the user's own files and caches are, by each system's custom. The folders may not exist yet."""

from __future__ import annotations

import os
import sys
from pathlib import Path


def home() -> Path:
    """The folder for the user's own files."""
    if chosen := os.environ.get("TABLERULES_HOME"):
        return expanded(chosen)
    if sys.platform == "win32":
        return expanded(os.environ.get("APPDATA") or "~/AppData/Roaming") / "tablerules"
    if sys.platform == "darwin":
        return expanded("~/Library/Application Support/tablerules")
    return _xdg("XDG_DATA_HOME", "~/.local/share")


def cache_home() -> Path:
    """The folder for what is made again in moments if it is lost, such as compiled games."""
    if chosen := os.environ.get("TABLERULES_CACHE"):
        return expanded(chosen)
    if os.environ.get("TABLERULES_HOME"):
        return home() / "cache"
    if sys.platform == "win32":
        return expanded(os.environ.get("LOCALAPPDATA") or "~/AppData/Local") / "tablerules"
    if sys.platform == "darwin":
        return expanded("~/Library/Caches/tablerules")
    return _xdg("XDG_CACHE_HOME", "~/.cache")


def expanded(path: str | os.PathLike[str]) -> Path:
    """The path with `~` expanded."""
    return Path(os.path.expanduser(path))  # noqa: PTH111 (Path.expanduser raises for a user with no home)


def _xdg(variable: str, usual: str) -> Path:
    # The XDG specification has a relative path ignored: it would mean another folder wherever one stood.
    chosen = expanded(os.environ.get(variable, ""))
    return (chosen if chosen.is_absolute() else expanded(usual)) / "tablerules"
