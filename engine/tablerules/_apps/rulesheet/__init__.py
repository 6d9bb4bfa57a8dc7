"""The rules sheet: a checked game, in words that can teach it to a guest.

Start at `rules_sheet` here. `compose.py` chooses what to say and builds a `Sheet` (`content.py`), from sentences that
`_compiler.english` writes and tables that `cases.py` works out, and `render.py` turns that into text, Markdown or HTML.
The package may import `lab` and the layers below it, but no other app.
"""

from __future__ import annotations

from tablerules._apps.rulesheet import render
from tablerules._apps.rulesheet.compose import compose
from tablerules._base.errors import UsageError
from tablerules._base.text import listed
from tablerules._compiler.loader.game import Game, compiled

__all__ = ["FORMATS", "rules_sheet"]

FORMATS = ("text", "markdown", "html")


def rules_sheet(
    game: Game, format: str = "text", *, players: int | None = None, width: int = 80, full: bool = False
) -> str:
    """The sheet for a table of `players`, or for any that the game allows. Text is wrapped at `width`.

    With `full` it has every step, pile, tally and option, and no worked turn.
    """
    if format not in FORMATS:
        raise UsageError(f"a rules sheet comes as {listed(FORMATS, 'or')}, not `{format}`")
    sheet = compose(game, None if players is None else compiled(game).count(players), full)
    if format == "text":
        return render.as_text(sheet, width)
    return render.as_markdown(sheet) if format == "markdown" else render.as_html(sheet)
