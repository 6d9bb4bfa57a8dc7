"""The picture in the manual is what the table draws today.

To draw it again: python -m tests.apps.terminal.test_picture
"""

import io
from random import Random
from xml.etree import ElementTree

from rich.console import Console
from rich.terminal_theme import TerminalTheme
from rich.text import Text

import tablerules
from tablerules._apps.session import menu, screens
from tablerules._apps.terminal.draw import Painter
from tablerules._apps.terminal.full_screen import tip_for
from tablerules._apps.terminal.pieces import UNICODE
from tests.support.paths import DOCS
from tests.support.terminal_rig import runner_for

PICTURE = DOCS / "table.svg"
COMMAND = "tablerules play wichita --seats Mia=human --players 3 --seed 8"
COLOURS = [(30, 30, 30), (224, 108, 117), (152, 195, 121), (229, 192, 123), (97, 175, 239), (198, 120, 221)]
THEME = TerminalTheme((30, 33, 39), (220, 223, 228), [*COLOURS, (86, 182, 194), (220, 223, 228)])
# Rich's own template fetches a font.
TEMPLATE = """\
<svg viewBox="0 0 {width} {height}" xmlns="http://www.w3.org/2000/svg">
<style>
.{unique_id}-matrix {{ font-family: "DejaVu Sans Mono", Menlo, Consolas, monospace; font-size: {char_height}px; }}
.{unique_id}-title {{ font-family: sans-serif; font-size: 16px; }}
{styles}
</style>
<defs>{lines}</defs>
{chrome}
<g transform="translate({terminal_x}, {terminal_y})">
{backgrounds}
<g class="{unique_id}-matrix">{matrix}</g>
</g>
</svg>
"""


def drawn():
    """Mia plays sensibly, until she has a short list of piles to choose from, later than the first turn."""
    runner = runner_for(tablerules.load("wichita"), "Mia=human", 3, seed=8)
    while True:
        if job := runner.waiting().job:
            runner.take(job())
        elif runner.made > 12 and len(menu.menu(runner.now, 0).short) > 3:
            break
        else:
            runner.play(0, str(tablerules.bot(runner.game).choose(runner.match.state.window(0), Random(0))))
    screen = screens.screen(runner, [0], [0])
    console = Console(file=io.StringIO(), width=80, record=True, legacy_windows=False)
    for line in Painter(UNICODE).screen(screen, 80, 23):
        console.print(line, soft_wrap=True)
    console.print(Text.assemble((" Mia> ", "bold"), (f" {tip_for(screen.menu)}", "dim")))
    return console.export_svg(title=COMMAND, theme=THEME, code_format=TEMPLATE, unique_id="table")


def words(svg):
    return "".join(ElementTree.fromstring(svg).find("{*}g[last()]").itertext()).split()


def test_the_picture_is_current_and_fetches_nothing():
    svg = PICTURE.read_text(encoding="utf-8")
    assert words(svg) == words(drawn()), "draw it again: python -m tests.apps.terminal.test_picture"
    assert "hand" in words(svg) and svg.count("http") == 1


if __name__ == "__main__":
    PICTURE.write_text(drawn(), encoding="utf-8", newline="\n")
