"""Skipping a test for want of a library or a program.

With TABLERULES_NO_SKIPPING set, as it is in CI, such a test fails instead, so that no machine passes by skipping.
For a library, mark the test or its module: `@pytest.mark.needs("matplotlib")`.
"""

import importlib
import os
from importlib.util import find_spec

import pytest

WEB = ("starlette", "uvicorn", "websockets", "segno", "ifaddr")
"""The libraries of the extra `web`."""


def may_skip():
    return not os.environ.get("TABLERULES_NO_SKIPPING")


def needs(found, why):
    __tracebackhide__ = True
    if not found:
        (pytest.skip if may_skip() else pytest.fail)(why)


def needs_libraries(*names):
    __tracebackhide__ = True
    for name in names:
        needs(find_spec(name), f"`{name}` is not installed")


def library(name):
    """Import a library that may be missing. Call it inside a test: at the top of a module it would hide them all."""
    __tracebackhide__ = True
    needs_libraries(name)
    return importlib.import_module(name)


def pytest_configure(config):
    config.addinivalue_line("markers", "needs(*libraries): is skipped unless these are installed")


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    needs_libraries(*(name for mark in item.iter_markers("needs") for name in mark.args))
