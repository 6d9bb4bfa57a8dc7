"""Differences between shells and installers: quoting a command, the command to install with, and closed pipes."""

from __future__ import annotations

import errno
import re
import shlex
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path


def command_line(*words: object) -> str:
    """A command as this system's shell wants it typed. Windows' cmd knows no single quotes."""
    if sys.platform != "win32":
        return " ".join(word if re.fullmatch(r"[\w+=:,./-]+", word) else shlex.quote(word) for word in map(str, words))
    return " ".join(word if re.fullmatch(r"[\w+=:./\\-]+", word) else f'"{word}"' for word in map(str, words))


def install_command(*words: object) -> str:
    """The command that installs a package beside this program. A bare `pip` may belong to another Python."""
    if (Path(sys.prefix) / "pipx_metadata.json").exists():
        if len(words) == 1:
            return command_line("pipx", "inject", Path(sys.prefix).name, *words)
        return command_line("pipx", "runpip", Path(sys.prefix).name, "install", *words)
    if not find_spec("pip") and ((Path(sys.prefix) / "uv-receipt.toml").exists() or shutil.which("uv")):
        return command_line("uv", "pip", "install", "--python", sys.executable, *words)
    pip = shutil.which("pip")
    ours = pip and Path(pip).parent in (Path(sys.executable).parent, Path(sys.prefix) / "Scripts")
    return command_line(*(["pip"] if ours else [sys.executable, "-m", "pip"]), "install", *words)


def is_closed_pipe(error: BaseException) -> bool:
    """Whether the reader of our output has gone. Windows calls that an invalid argument."""
    unnamed = isinstance(error, OSError) and error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (unnamed and sys.platform == "win32")
