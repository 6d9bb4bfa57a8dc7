"""A designer's questions, each answered in a sentence or two. What is not clear is given with how large it could be."""

from __future__ import annotations

from collections.abc import Iterator

from tablerules._base.text import listed
from tablerules.lab._formatting import (
    RARE,
    at_most,
    even_share,
    games,
    metric_name,
    number,
    percent,
    points,
    same_starter,
    shown,
)
from tablerules.lab._results import Result, is_share

COMMAND = "To find out"
Answers = Iterator[tuple[str, str]]
_BLAME = "That may be the bot's doing, and not the rule's."
_REMEDY = "Mend the strategy under `bots` in the variant's file, or let a bot search: --seats auto or --seats strong."


def of_simulation(run: Result) -> Answers:
    """The questions and answers for a single game's run."""
    if run["edge"] is not None:
        yield from _fairness(run, [])


def of_comparison(base: Result, compared: Result) -> Answers:
    """The questions and answers for one game against the base, or a warning if the bots misplay it."""
    run, metrics = compared["simulation"], {metric["name"]: metric for metric in shown(base, compared)}
    if not run["games"]:
        return
    if misplayed := misplays(compared):
        yield "Can you trust it?", " ".join(["No.", *misplayed])
        moved = [_moved(metric) for metric in metrics.values() if metric["significant"]]
        yield (
            "With this bot",
            " ".join([*(moved or ["Nothing moved by more than luck."]), _BLAME * bool(moved)]).strip(),
        )
        yield "What to do", _REMEDY
        return
    yield "Does it matter?", _matters(compared, any(metric["significant"] for metric in metrics.values()))
    if run["edge"] is not None:
        seats = [metric for name, metric in metrics.items() if name.startswith(("seat_", "team_", "starter_"))]
        yield from _fairness(run, _seat_changes(seats))
    if length := metrics.get("mean_moves"):
        verdict = "Yes, longer" if length["difference"] > 0 else "No, shorter"
        said = f"{_now(length)} moves a game, {_before(length)}."
        yield (
            "Is it longer?",
            f"{verdict}: {said}" if length["significant"] else f"No clear change: {said}{_could(length)}",
        )
    if skill := metrics.get("skill_gap"):
        yield "Does skill matter?", _skill(run, skill)
    if comebacks := metrics.get("comeback_rate"):
        verdict = "More often" if comebacks["difference"] > 0 else "Less often"
        said = f"{_now(comebacks)} of games are won by a player who was behind at halfway, {_before(comebacks)}."
        yield (
            "Can you catch up?",
            f"{verdict}: {said}" if comebacks["significant"] else f"No clear change: {said}{_could(comebacks)}",
        )
    others = (*RARE, "mean_score", "score_spread", "lead_changes")
    rest = [metric for name, metric in metrics.items() if name.startswith("bot_") or name in others]
    if changes := [_moved(metric) for metric in rest if metric["significant"]]:
        yield "What else changes?", " ".join(changes)
    yield from retaught(compared)


def misplays(compared: Result) -> list[str]:
    """A few sentences for each move that the audit found stale."""
    return [_misplay(each) for each in compared.get("stale", ())]


def of_replaced_bot(result: Result, compared: Result) -> Answers:
    """What was wrong with the bot that did not play, for an author who wants to mend it."""
    auto = result.get("auto") or {"stale": ()}
    found = [each for each in auto["stale"] if each["game"] in (compared["label"], result["base"]["label"])]
    if found and not compared["stale"]:
        yield f"Why not {found[0]['bot']}?", " ".join(map(_misplay, found))


def _misplay(stale: Result) -> str:
    scale, unit = (1, "points") if stale["in_points"] else (100, "wins in 100")
    loss, low, high = (f"{scale * each:z,.1f}" for each in (stale["loss"], *stale["loss_ci"]))
    said = f"In {stale['game']}, the {stale['bot']} bot "
    said += f"misplays `{stale['move']}`." if stale["has_line"] else f"has no line for `{stale['move']}`."
    if stale["loss_ci"][0] > 0:
        said += f" On average, each such choice costs it {loss} {unit} ({low} to {high})."
    return f"{said} For example: {stale['example']}"


def retaught(compared: Result) -> Answers:
    """A caveat, if the variants change the bots' strategies as well as the rules."""
    if variants := listed(compared.get("retaught_by", ())):
        yield "Bear in mind", f"The bots also play by new lines, from {variants}. Part of a change may come from those."


def _matters(compared: Result, is_clear: bool) -> str:
    played, differed = compared["simulation"]["games"], compared["games_differed"]
    if not differed:
        return f"Not in these games: all {played:,} ended just as before."
    said = f"{differed:,} of {games(played)} ended differently"
    if len(compared["simulation"]["seats"]) > 1:
        said += f", and {compared['winners_differed']:,} had another winner"
    # Two games that part at one move go their own ways, so even a fair rule hands many of them to another winner.
    said += ". One different move can do that, so go by the figures below"
    return said + ("." if is_clear else ", of which none clearly changed.")


def _now(metric: Result) -> str:
    return number(metric["name"], metric["value"])


def _before(metric: Result) -> str:
    before = number(metric["name"], metric["base"])
    return "as before" if before == _now(metric) else f"against {before} before"


def _could(metric: Result) -> str:
    """The confidence interval of a change, as a sentence."""
    if not (interval := metric["difference_ci"]):
        return ""
    name = metric["name"]
    low, high = (number(name, end, "+") for end in interval)
    return f" The true change could be from {low} to {high}{' points' * is_share(name)}."


def _moved(metric: Result) -> str:
    return f"{metric_name(metric['name'])}: {_now(metric)}, was {number(metric['name'], metric['base'])}."


def _skill(run: Result, skill: Result) -> str:
    is_proven = run["skill_gap_ci"] and run["skill_gap_ci"][0] > 0
    side = "above" if skill["value"] >= 0 else "below"
    lead = f"a {run['skill']} bot's chance to win is {points(abs(skill['value']))} points {side} a random bot's"
    if skill["significant"]:
        verdict, rest = "More than before" if skill["difference"] > 0 else "Less than before", ""
    else:
        verdict, rest = "Yes, and not clearly more or less" if is_proven else "No clear change", _could(skill)
    unproven = "" if is_proven else " That bot doesn't clearly beat random play, though a better one might."
    partners = " A random partner shares its wins, which narrows the gap." * bool(
        run.get("teams") or run["tie_rate"] == 1
    )
    return f"{verdict}: {lead}, {_before(skill)}.{rest}{unproven}{partners}"


def _seat_changes(seats: list[Result]) -> list[str]:
    if moved := [_moved(metric) for metric in seats if metric["significant"]]:
        return moved
    most = max((abs(end) for metric in seats for end in metric["difference_ci"]), default=1)
    return [f"No seat's chances clearly changed, though one may have moved by up to {at_most(most)}."]


def _fairness(run: Result, changes: list[str]) -> Answers:
    is_mixed = run["bots"] and not run["rotated"]
    if is_mixed:
        said = ["These games can't say: the seats have different bots."]
    else:
        said = [edge_in_words(run), *_starter(run)]
    yield "Is it fair?", " ".join([*said, *changes])
    if is_mixed or not run["edge_ci"][0]:
        yield COMMAND, run["edge_command"]


def edge_in_words(run: Result) -> str:
    """Whether a seat or team has a clear advantage and how large, as a sentence."""
    side, gap = ("team", run["team_edge_ci"]) if run.get("teams") else ("seat", run["edge_ci"])
    rates = [each["win_rate"] for each in run[f"{side}s"]]
    if not gap[0]:
        return f"No {side} has a clear edge, but one could still be up to {at_most(gap[1])} ahead of another."
    best, worst = rates.index(max(rates)), rates.index(min(rates))
    return (
        f"{side.title()} {best + 1} has an edge: it wins {percent(rates[best])}, and {side} {worst + 1} wins "
        f"{percent(rates[worst])}, a gap of {' to '.join(map(points, gap))} points."
    )


def _starter(run: Result) -> Iterator[str]:
    """What starting is worth, if the starter varies.

    Where a roll-off chooses who starts, the seats are even however much starting is worth.
    """
    if same_starter(run) or not (interval := run["starter_win_rate_ci"]):
        return
    even = even_share(run["seats"])
    wins = f"wins {percent(run['starter_win_rate'])}, where an even share is {percent(even)}"
    if interval[0] <= even <= interval[1]:
        most = max(even - interval[0], interval[1] - even)
        yield f"The player who starts {wins}; the truth could be up to {at_most(most)} from even."
    else:
        yield f"Whoever starts is clearly {'ahead' if even < interval[0] else 'behind'}, and {wins}."
