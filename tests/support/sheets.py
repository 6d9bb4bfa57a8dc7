"""Reading a rules sheet as a guest would."""

import re

from tablerules._apps.rulesheet import rules_sheet

_MARKS = re.compile(r"unless changed by|may be changed by|That is the usual rule")
_USUAL = re.compile(
    r"(?:Usually:|usually:|the usual rule holds:|Apart from that:).*?(?=This takes priority:|But here |$)"
)


def sheet(game, **flags):
    """A game's sheet, with each paragraph on one line."""
    return rules_sheet(game, width=10_000, **flags)


def as_stated(text):
    """What a text states as the rule at this table: all but what it marks as only the usual rule."""
    return "\n".join(_USUAL.sub("", line) for line in text.splitlines() if not _MARKS.search(line))
