"""No translated module has Python that means something else natively, and the linter finds each kind when planted."""

from pathlib import Path

import pytest

from tests.support import wasm_lint
from tests.support.translated import translated_modules

pytestmark = [pytest.mark.needs("mypy"), pytest.mark.slow]

PLANTED = """\
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

class Holder:
    seen: frozenset[int]
    def is_ready(self) -> bool: return True

def first(items: Iterable[int]) -> int: return next(iter(items))

def wrong(a: int, score: Any, xs: list[Any], holder: Holder) -> Any:
    Fraction(2, 1) / 3  # DIVISION
    score / a  # DIVISION
    score /= 2  # DIVISION
    str(a > 0)  # BOOL_TEXT
    ready = holder.is_ready()
    f"it is {ready}"  # BOOL_TEXT
    " ".join(map(str, [ready]))  # BOOL_TEXT
    a is True  # BOOL_IDENTITY
    score is not ready  # BOOL_IDENTITY
    isinstance(score, bool | str)  # BOOL_IDENTITY
    type(score) is bool  # BOOL_IDENTITY
    for x in {3, 1, a}: pass  # SET_ORDER
    [x for x in holder.seen - {a}]  # SET_ORDER
    tuple(set(xs))  # SET_ORDER
    (*holder.seen, a)  # SET_ORDER
    first(holder.seen)  # SET_ORDER
    max(holder.seen, key=abs)  # SET_ORDER
    set(xs).pop()  # SET_ORDER
    for i in range(a):
        xs.append(lambda: i)  # CLOSURE
        xs.append(x + i for x in xs)  # CLOSURE
        def later() -> int: return i  # CLOSURE
    [lambda: i for i in range(a)]  # CLOSURE
    f = lambda: a; a = 2  # CLOSURE

def right(a: int, score: Any, xs: list[Any], holder: Holder) -> Any:
    a / len(xs), float(score) / a, score / 2.0, str(a), f"{int(a > 0)}", score is None
    sorted(holder.seen), sum(x for x in holder.seen), {x + 1 for x in holder.seen}, a in holder.seen
    for i in range(a):
        xs.append(min(xs, key=lambda x: x - i) + sum(x * i for x in xs))
        xs.append(lambda: a)
    tuple(holder.seen)  # wasm: it has one item.
    raise ValueError(f"{a > 0}")
"""


def test_translated_modules_keep_the_contract_and_each_planted_breach_is_named(tmp_path):
    """These are one test because they share a run of mypy."""
    (planted := tmp_path / "planted.py").write_text(PLANTED, encoding="utf-8")
    found = wasm_lint.lint([planted, *(Path(each.__file__) for each in translated_modules())])
    expected = [
        (number, getattr(wasm_lint, rule).format("a" if "a = 2" in line else "i"))
        for number, line in enumerate(PLANTED.splitlines(), 1)
        if (rule := line.partition("  # ")[2]).isupper()
    ]
    assert [(line, message) for path, line, message in found if path == planted] == expected
    if breaches := [f"{path}:{line}: {message}." for path, line, message in found if path != planted]:
        otherwise = "If it can make no difference, say why in a comment `# wasm: reason` on the line or the one above."
        pytest.fail("\n".join([*breaches, otherwise]), pytrace=False)
