"""A file ten times the largest bundled one is admitted.

To time such a file by hand, write it out: python -m tests.apps.authoring.test_ten_times big.yaml TIMES
"""

import re
import sys
from pathlib import Path

import pytest
import yaml

import tablerules
from tablerules._base.errors import Source
from tablerules._compiler.loader.game import Game, compiled
from tablerules._compiler.loader.recipe import Recipe, parsed
from tablerules._syntax.parse.nodes import plain
from tests.support.paths import RULESETS

NAMED = ("options", "table", "player", "rules", "phases", "moves", "triggers")


def largest():
    whole = (file for file in RULESETS.glob("*/*.yaml") if "\nincludes:" not in file.read_text("utf-8"))
    return tablerules.load(max(whole, key=lambda file: file.stat().st_size).parent.name)


def renamed(value, names, ending, depth=0):
    """Inside a definition, a key that is one word is the language's, and stays as it is."""
    if isinstance(value, dict):
        keys = {key: key if depth != 1 and key.isalpha() else renamed(key, names, ending) for key in value}
        return {keys[key]: renamed(each, names, ending, depth + 1) for key, each in value.items()}
    if isinstance(value, list):
        return [renamed(each, names, ending, depth + 1) for each in value]
    if not isinstance(value, str):
        return value
    return re.sub(r"\w+", lambda word: word[0] + ending * (word[0] in names), value)


def repeated(game, times):
    """The game with so many copies of all its definitions, each of which is played in turn."""
    document = plain(parsed(compiled(game).recipe.sources[0])[0])
    own = {key: document[key] for key in NAMED if key in document}
    names = {name.partition("(")[0] for section in own.values() for name in section}
    copies = [renamed(own, names, f"_{number}") for number in range(times)]
    whole = {key: document[key] for key in ("format", "game", "players", "decks", "dice") if key in document}
    whole = renamed(whole, names, "_0", 2) | {
        key: {k: v for each in copies for k, v in each[key].items()} for key in own
    }
    whole["phases"]["game"] = [{"run": f"game_{number}"} for number in range(times)]
    prose = {f"note {number}": "Words, to make up for the examples. " * 130 for number in range(times)}
    return yaml.safe_dump(whole | {"rulings": prose}, sort_keys=False)


@pytest.mark.slow
def test_ten_times_the_largest_bundled_file_is_admitted():
    game = largest()
    text = repeated(game, 10)
    assert len(text) >= 10 * len(compiled(game).recipe.sources[0].text)
    assert (
        Game(Recipe((Source("big.yaml", text), *compiled(game).recipe.sources[1:])), compiled(game).registry)
        .start()
        .actors
    )


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(repeated(largest(), int(sys.argv[2])), encoding="utf-8")
