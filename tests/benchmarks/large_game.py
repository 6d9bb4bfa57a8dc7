"""Writes a game far larger than any bundled one: 500 different cards, 100 kinds of move, 30 variants and 10 players."""

from pathlib import Path

import yaml

CARDS, MOVES, VARIANTS, PLAYERS = 500, 100, 30, 10


def _move(number):
    """Some take a card from the market, some play one, and some are just a word."""
    if number % 3 == 0:
        return {"do": [{"set": f"me.coins += {number % 4 + 1}"}]}
    source, target = ("market", "me.hand") if number % 3 == 1 else ("me.hand", "me.played")
    return {
        "choose": {"card": {"one_of": source}},
        "if": f"card.cost <= me.coins + {number % 7}",
        "do": [{"move": "card", "to": target}, {"set": "me.points += card.points"}],
    }


def _variant(number):
    bonus = {"after": f"move{3 * number + 2}", "if": "card.cost > 2", "do": [{"set": "me.points += 1"}]}
    return {
        "format": 1,
        "variant": f"bonus-{number}",
        "of": "large",
        "about": "A dear card scores one more.",
        "triggers": {f"bonus_{number}": bonus},
    }


def written(folder):
    """The paths of the game and of its variants."""
    cards = {f"Card{number}": {"cost": number % 9, "points": number % 5} for number in range(CARDS)}
    game = {
        "format": 1,
        "game": "large",
        "about": "Take cards from the market, and play them.",
        "players": PLAYERS,
        "decks": {"all": {"cards": cards}},
        "table": {"stock": {"pile": "all", "seen_by": "nobody"}, "market": {"pile": "empty", "seen_by": "all"}},
        "player": {"hand": {"pile": "empty"}, "played": {"pile": "empty", "seen_by": "all"}, "coins": 3, "points": 0},
        "phases": {
            "game": [
                {"shuffle": "stock"},
                {"each": [{"deal": 20, "from": "stock", "to": "me.hand"}]},
                {"turns": "turn", "until": "empty(stock)"},
            ],
            "turn": [{"deal": "12 - len(market)", "from": "stock", "to": "market"}, {"ask": "me"}],
        },
        "moves": {f"move{number}": {"during": "turn", **_move(number)} for number in range(MOVES)},
        "score": "me.points",
        "winner": "highest",
    }
    paths = []
    for each in (game, *map(_variant, range(VARIANTS))):
        paths.append(Path(folder, f"{each.get('variant', 'large')}.yaml"))
        paths[-1].write_text(yaml.safe_dump(each, sort_keys=False), encoding="utf-8")
    return list(map(str, paths))
