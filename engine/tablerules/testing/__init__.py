"""Tests for rulesets and plugins, to be called from a test suite.

    from tablerules.testing import check_conformance, check_examples

    def test_our_rule():
        check_examples("ours.yaml")
        check_conformance("ours.yaml")

Each `check_` function raises `AssertionError` with a report of all that it found.

To read the code, start at `_api.py`. `_examples.py` runs a ruleset's examples, `_conformance.py` has bots play in
search of faults, and `_plugins.py` tests a plugin. The package may import `_ai` and the layers below it, but not
`saves`, `lab` or the apps.
"""

from tablerules.testing._api import check_conformance, check_examples, run_examples
from tablerules.testing._examples import ExampleResult
from tablerules.testing._plugins import check_plugin

__all__ = ["ExampleResult", "check_conformance", "check_examples", "check_plugin", "run_examples"]
