"""The ways in which work is handed back to Python: when compiling, when running, and at one line of source."""

from typing import NamedTuple


class Unsupported(Exception):
    """Something can't be translated to WebAssembly, or can't be laid out in its memory."""


class Trapped(Exception):
    """A native call stopped with no result. Python must do it again, and gives the result or the error message."""


class Gap(NamedTuple):
    """A place in translated source that couldn't be translated, and so traps if it is reached."""

    file: str
    line: int
    reason: str
