"""Where things are. Tests take their paths from here, so that a test can be moved without changing it."""

from pathlib import Path

import tablerules

ROOT = Path(__file__).parents[2]
"""The checkout. A subprocess that runs `python -m tests...` starts here."""
DOCS = ROOT / "docs"
RULESETS = ROOT / "rulesets"
FROZEN = ROOT / "tests" / "frozen"
ENGINE = Path(tablerules.__file__).parent
"""The package under test, which is outside the checkout when it was installed from a wheel."""
