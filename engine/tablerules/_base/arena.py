"""How code that may run natively says what memory it has done with. In Python, these do nothing."""


def mark() -> int:
    """How much is in use now."""
    return 0


def keep(since: int, first: object, second: object) -> None:
    """Give back all that was made since the mark, but for what these two older objects hold. Either may be None.

    No other older object may have been given anything that was made since, and no local may be used that was.
    """
