from tests.support import recording  # noqa: F401
