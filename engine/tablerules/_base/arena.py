"""Hints that let the WebAssembly back end free memory from its arena allocator. In Python, these do nothing."""


def mark() -> int:
    """The arena's current position, to pass to `keep` later."""
    return 0


def keep(since: int, first: object, second: object) -> None:
    """Free all that was allocated since the mark, except what these two older objects hold. Either may be None.

    No other older object may have been given anything that was made since, and no local may be used that was.
    """
