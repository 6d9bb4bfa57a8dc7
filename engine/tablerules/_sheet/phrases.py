"""The words for the language's own names, operators and functions."""

from __future__ import annotations

import re

from tablerules._sheet.english import label

NAMES = {
    "current": "the current player",
    "players": "the players",
    "others": "the other players",
    "starter": "the player who had the first turn",
    "next_player": "the player due to go next",
}

MEMBERS = {
    "left": "the player to the left of {0}",
    "right": "the player to the right of {0}",
    "next": "the player after {0}",
    "seat": "the seat number of {0}",
    "skips": "the number of turns that {0} must miss",
    "counts_as": "the values that {0} may count as",
    "used": "the number of times that {0} made the move {1}",
}

MINE = {"left": "the player on your left", "right": "the player on your right", "seat": "your seat number"}

OPERATORS = {
    "to": ("to", 0),
    "+": ("plus", 1),
    "-": ("minus", 1),
    "*": ("times", 2),
    "/": ("divided by", 2),
    "//": ("{} divided by {} (rounded down)", 2),
    "%": ("the remainder when {} is divided by {}", 2),
}
"""Each with how tightly it binds."""

COMPARISONS = {
    "==": "",
    "!=": "not ",
    "<": "less than ",
    "<=": "at most ",
    ">": "more than ",
    ">=": "at least ",
    "in": "among ",
    "not in": "not among ",
}
AMOUNTS = {"==": "exactly", "<": "fewer than", "<=": "at most", ">": "more than", ">=": "at least"}
OPPOSITE = {"==": "!=", "<": ">=", ">": "<=", "in": "not in"}
OPPOSITE |= {denied: sign for sign, denied in OPPOSITE.items()}

FUNCTIONS = {
    ("sum", 1): "the sum of {}",
    ("min", 1): "the lowest of {}",
    ("max", 1): "the highest of {}",
    ("count", 2): "the number of times that {1} appears in {0}",
    ("distinct", 1): "the different values among {}",
    ("sorted", 1): "{}, lowest first",
    ("reverse", 1): "{} in reverse order",
    ("first", 1): "the first of {}",
    ("first", 2): "the first {1} of {0}",
    ("top", 1): "the last of {}",
    ("top", 2): "the top {1} of {0}",
    ("position", 2): "the place of {1} among {0}",
    ("alike", 1): "the sizes of the matching sets in {}",
    ("longest_run", 1): "the length of the longest run in {}",
    ("digits", 1): "{} read as one number",
    ("flat", 1): "everything in {}",
    ("subsets", 1): "the selections from {}",
    ("readings", 1): "the ways to count {}",
    ("abs", 1): "{} (ignoring any minus sign)",
    ("floor", 1): "{} (rounded down)",
    ("ceil", 1): "{} (rounded up)",
    ("supposing", 3): "{2}, supposing that {0} were {1}",
}
"""By name and number of arguments."""

OF_SEVERAL = {"min": "smallest", "max": "largest"}


def needs_noun(name: str) -> bool:
    """Whether a thing's name can't stand alone as a noun, as `banked` and `won` can't."""
    return bool(re.search(r"(?:[^e]ed|^laid|^won|^kept|^held|^aside|^taken|^shut|^open|^spent|^drawn|^left)$", name))


def state(name: str, holds: bool) -> str:
    """What a player or card is, if its flag of this name holds or doesn't."""
    usual = {"out": ("still in", "out"), "face_up": ("face down", "face up")}
    return usual[name][holds] if name in usual else f"{'' if holds else 'not '}marked “{label(name)}”"
