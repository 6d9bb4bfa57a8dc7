"""The worth of cards in words and in a table."""

from __future__ import annotations

from tablerules._base.text import listed, printable
from tablerules.lab._answers import Answers
from tablerules.lab._formatting import even_share, percent, points, span, with_unit
from tablerules.lab._results import Result

HEADINGS = ["Chosen by", "Who then win", "Worth", "Likely range"]
NOTE = "A card's worth is how many games in 100 a player loses who may not choose it, while the others may."
_MOST_NAMED = 6


def cells(card: Result) -> list[str]:
    """A card's figures, to go under `HEADINGS`."""
    worth = [with_unit("skill_gap", card["worth"]), span("skill_gap", card["worth_ci"])]
    return [percent(card["chosen_rate"]), percent(card["win_rate"]), *(worth if card["chosen_rate"] else ["-", "-"])]


def table(run: Result) -> list[list[str]]:
    return [["Card", *HEADINGS], *([printable(card["name"]), *cells(card)] for card in run["cards"])]


def of_cards(run: Result) -> Answers:
    """Which card a player can least do without, and which are no use to these bots."""
    measured = [card for card in run["cards"] if card["chosen_rate"] and card["worth_ci"]]
    if measured:
        yield "Strongest card?", _strongest(run, *measured)
    weak = []
    if harmful := [card for card in measured if card["worth_ci"][1] < 0]:
        weak.append(f"These bots win more often without {_names(harmful, 'or')}.")
    if unchosen := [card for card in run["cards"] if card["chosen_rate"] == 0]:
        weak.append(f"They never chose {_names(unchosen, 'or')}, so these games can't say what that would gain.")
    if weak:
        yield "Weakest?", " ".join(weak)


def _strongest(run: Result, first: Result, *rest: Result) -> str:
    if first["worth_ci"][0] <= 0:
        most = max(card["worth_ci"][1] for card in (first, *rest))
        return f"No card is clearly worth anything, though one could be worth up to {points(most)} wins in 100."
    even = even_share(run["seats"])
    said = f"{first['name']}. A player who may not choose it wins {percent(max(0, even - first['worth']))} of games, "
    said += f"where an even share is {percent(even)}."
    rivals = [card for card in rest if card["worth_ci"][1] >= first["worth_ci"][0]]
    return said + (f" These games can't tell {_names(rivals, 'or')} from it." if rivals else "")


def _names(cards: list[Result], last: str) -> str:
    names = [card["name"] for card in cards]
    return listed(names if len(names) <= _MOST_NAMED else [*names[:4], f"{len(names) - 4} others"], last)
