"""Spoils bundled rulesets at random. `tests.long.ruleset_fuzzer` is the long run."""

import copy
import json
import random
import re
from functools import cache
from itertools import islice

import tablerules
from tablerules._apps.authoring import names, showing
from tablerules._apps.authoring.error_recovery import RecoveredFile
from tablerules._base.errors import Source
from tablerules._compiler.loader.game import Game, compiled
from tablerules._compiler.loader.recipe import Recipe, parsed
from tablerules._syntax.parse.nodes import plain
from tablerules._syntax.registry import Registry, RulesetIndex

REGISTRY = Registry.load(installed=False)
ODD_VALUES = [
    *(None, True, False, 0, -1, 1, 2, 7, 10**9, "", [], {}, [[]], ["base"], ["base", "base"], {"is": 1}),
    *("base", "remove", "none", "me", "players", "others", "current", "all", "game", "never", "empty", "1 / 2", "[]"),
    *("1 to 3", "1 / 0", "winners", "leaders", "score", "'text'", "me.left", "first(others)", "next_player", "over"),
]
ODD_WORDS = [*(each for each in ODD_VALUES if isinstance(each, str)), *("0", "-1", "true", "len", "top", "sum", "max")]


@cache
def bundled():
    """The name of each bundled game alone, and with each variant that it can be played with."""
    ruleset_index, found = RulesetIndex(REGISTRY), []
    for game in (each for each in ruleset_index.games() if each.bundled):
        found += [game.id, *(f"{game.id}+{each.id}" for each in ruleset_index.variants(game.id) if each.bundled)]
    return found


@cache
def sources_of(name):
    try:
        return compiled(tablerules.load(name, installed_plugins=False)).recipe.sources
    except tablerules.RulesetError:
        return sources_of(name.partition("+")[0])


def spots(value):
    """Every container in a document, with each of its keys or indexes."""
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from spots(value[key])


def mutate(document, donors, rng):
    own = [spot for spot in spots(document) if spot[0] is not document or isinstance(document[spot[1]], dict)]
    parent, key = rng.choice(own or list(spots(document)))
    theirs = [spot for donor in donors for spot in spots(donor)]
    alike = [p[k] for p, k in theirs if type(p[k]) is type(parent[key]) and (k == key or rng.random() < 0.1)]
    words = [word for p, k in theirs if k != "about" for word in re.findall(r"\w+", f"{k} {p[k]}"[:80])]
    how = rng.randrange(9)
    if how == 0:
        del parent[key]
    elif how == 1:
        parent[key] = copy.deepcopy(rng.choice(ODD_VALUES))
    elif how == 2 and isinstance(parent, dict):
        parent[rng.choice([k for p, k in theirs if isinstance(k, str)])] = parent.pop(key)
    elif how == 2:
        rng.shuffle(parent)
    elif how == 3 and isinstance(parent[key], list):
        extra = [item for each in alike for item in each]
        parent[key].insert(rng.randint(0, len(parent[key])), copy.deepcopy(rng.choice(extra or [1])))
    elif how == 3 and isinstance(parent[key], dict):
        extra = [item for each in alike for item in each.items()]
        parent[key].update(copy.deepcopy([rng.choice(extra or [("if", 1)])]))
    elif how >= 6 and isinstance(parent[key], str) and (found := list(re.finditer(r"\w+", parent[key]))):
        word = rng.choice(found)
        parent[key] = (
            parent[key][: word.start()] + rng.choice(rng.choice([words, ODD_WORDS])) + parent[key][word.end() :]
        )
    else:
        parent[key] = copy.deepcopy(rng.choice(alike or ODD_VALUES))


def without_prose(value):
    if isinstance(value, dict):
        skipped = ("about", "title", "rulings", "examples")
        return {key: without_prose(each) for key, each in value.items() if key not in skipped}
    return [without_prose(each) for each in value] if isinstance(value, list) else value


def mutant(rng):
    sources = list(sources_of(rng.choice(bundled())))
    documents = [without_prose(plain(parsed(source)[0])) for source in sources]
    index = rng.choice([n for n, each in enumerate(documents) if "deck" not in each])
    donors = copy.deepcopy([each for each in documents if "deck" not in each])
    for _ in range(rng.choice([1, 1, 2, 3])):
        mutate(documents[index], donors, rng)
    sources[index] = Source(sources[index].name, json.dumps(documents[index], indent=1))
    return sources


def survive(sources, moves=12):
    """Load the files and play a little in both builds. Only a `RulesetError` may come of it. Says how far it got."""
    try:
        game = Game(Recipe(tuple(sources), {}, REGISTRY.spec), REGISTRY)
    except tablerules.RulesetError as error:
        assert any(not each.warning for each in error.faults), "a refusal gives a reason"
        assert all(each.place for each in error.faults), f"a fault has a place: {error}"
        for source in sources:
            RecoveredFile(source)
        return "refused"
    shown = [*showing.merged(game), *showing.differences(game), *names.names_with_meanings(game), *names.flow(game)]
    assert shown
    ends = [played(game, log, moves) for log in (True, False)]
    assert ends[0] in (ends[1], "in a say"), f"the two builds differ: {ends}"
    return "faulted" if isinstance(ends[0], str) else "played"


def played(game, log, moves):
    rng = random.Random(1)
    try:
        state = game.start(seed=1, log=log)
        for _ in range(moves):
            if state.over:
                break
            seat = state.actors[0]
            json.dumps(state.view(seat))
            [str(move) for move in islice(state.moves(seat), 3)]
            state.play(state.random_move(rng, seat), seat)
        return state.scores, state.winners, state.actors
    except tablerules.RulesetError as error:
        # Without a log nothing is said, so a fault in what is said shows in only one build.
        place = error.faults[0].place
        before = place.source.lines[place.line - 1][: place.column] if place else ""
        return "in a say" if re.search(r'say"?: "?[^"]*$', before) else "a fault"
