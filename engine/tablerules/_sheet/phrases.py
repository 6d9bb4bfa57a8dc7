"""The words for the language's own names, operators and functions."""

from __future__ import annotations

import re

NAMES = {
    "current": "the player whose turn it is",
    "players": "the players",
    "others": "the other players",
    "next_player": "the player due to go next",
}

MEMBERS = {
    "left": "the player on {their} left",
    "right": "the player on {their} right",
    "next": "the player after {0}",
    "seat": "{their} seat number",
    "skips": "{their} turns to miss",
    "counts_as": "the values that {0} may count as",
    "used": "the number of times that {0} made the move {1}",
}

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
    ("most_alike", 1): "the size of the largest matching set in {}",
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

OF_SEVERAL = {"min": "lowest", "max": "highest"}


def needs_noun(name: str) -> bool:
    """Whether a thing's name can't stand alone as a noun, as `banked` and `won` can't."""
    return bool(re.search(r"(?:[^e]ed|^laid|^won|^kept|^held|^aside|^taken|^shut|^open|^spent|^drawn|^left)$", name))
