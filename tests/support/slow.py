"""The pytest plugin that skips slow tests, unless `--slow` is given or TABLERULES_NO_SKIPPING is set.

`@pytest.mark.slow` marks a test. On a parametrised one, `@pytest.mark.slow(but=["pig"])` keeps the cases with those
ids in the quick run.
"""

import pytest

from tests.support.requirements import may_skip

REASON = "it is slow: run it with --slow"


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="run the slow tests too")


def pytest_configure(config):
    config.addinivalue_line("markers", "slow(but=[ids]): takes long, and but for those cases runs only with --slow")


@pytest.hookimpl(wrapper=True)
def pytest_pycollect_makeitem(collector):
    """Only here are all of a function's cases at hand, whichever of them the command line selects."""
    made = yield
    cases = [each for each in made if isinstance(each, pytest.Function)] if isinstance(made, list) else []
    ids = [each.callspec.id if hasattr(each, "callspec") else None for each in cases]
    for case, id in zip(cases, ids, strict=True):
        if mark := case.get_closest_marker("slow"):
            quick = mark.kwargs.get("but", ())
            if unknown := [each for each in quick if each not in ids]:
                raise collector.CollectError(f"{case.originalname} has no case `{unknown[0]}` to keep in the quick run")
            if id not in quick and may_skip() and not collector.config.getoption("slow"):
                case.add_marker(pytest.mark.skip(reason=REASON))
    return made


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_sessionfinish(session):
    """This wraps the terminal's own hook, so that the line comes last."""
    result = yield
    if terminal := session.config.pluginmanager.get_plugin("terminalreporter"):
        count = sum(REASON in str(each.longrepr) for each in terminal.stats.get("skipped", ()))
        if count:
            terminal.write_line(f"Slow tests skipped: {count}. To run them too: pytest -n auto --slow")
    return result
