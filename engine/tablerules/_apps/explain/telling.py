"""Putting a case into words that a card player follows: a heading, and a few short lines."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import groupby

from tablerules._apps.explain.cases import (
    Case,
    Change,
    Concern,
    Fact,
    Played,
    RuleResult,
    Scoring,
    Standing,
    Value,
    direction,
    size,
)
from tablerules._base.text import listed, number_text
from tablerules._base.value_types import plain_text

_MOST_FACTS, _MOST_CHANGES, _MOST_MOVES, _MOST_CARDS, _MOST_SEATS = 5, 3, 3, 7, 4

_HEADINGS = {
    ("moves", "new"): "`{name}` is a new move",
    ("moves", "allowed"): "`{name}` is allowed where it usually isn't",
    ("moves", "refused"): "`{name}` is refused where it is usually allowed",
    ("moves", "round"): "`{name}` goes round {rule}",
    ("effect", "score"): "The score is different",
    ("effect", "winners"): "The game has a different result",
    ("effect", "pack"): "The pack is different",
    ("effect", "card"): "The new card {subject} counts in a score",
    ("knock_on", ""): "`{name}`, which {you} didn't change, {outcome}",
    ("knock_on", "never rule"): "`{name}`, which {you} didn't change, is never true any more",
    ("knock_on", "never"): "The {what} `{name}`, which {you} didn't change, never comes up any more",
    ("never_before", "negative"): "{Subject}: below 0, which was never seen in the usual game",
    ("never_before", "fraction"): "{Subject}: a fraction, which was never seen in the usual game",
    ("never_before", "empty"): "The {subject} runs out, which was never seen in the usual game",
    ("never_before", "nobody"): "Nobody wins, which was never seen in the usual game",
    ("never_before", "total"): "The total of {subject} changes, which was never seen in the usual game",
    ("never_before", "amount"): "{Subject}: the total handed out is not the usual {amounts}",
    ("idle", "nobody"): "The step `{name}` sometimes has nothing to go through, and does nothing",
    ("idle", "nothing"): "The step `{name}` sometimes does nothing",
    ("idle", "always"): "The step `{name}` runs, but was never seen to change anything",
    ("idle", "never move"): "The move `{name}` was never possible",
    ("idle", "never"): "The {what} `{name}` never ran",
    ("dead_end", "no move"): "The game is stuck: a player is asked to move, and can't",
    ("dead_end", "endless"): "The game is stuck: `{name}` goes round for ever",
    ("dead_end", "unending"): "The game doesn't end: `{name}` goes on and on",
    ("dead_end", "fault"): "The game stops with a fault, at `{name}`",
}


def heading(case: Case, stacked: bool = False) -> str:
    """What a case shows, in one line. Where variants are `stacked`, it names the one that is meant."""
    if (case.kind, case.way) == ("effect", "end"):
        goes_on = case.then and case.then.asked
        return "The game goes on where it usually ends" if goes_on else "The game ends where it usually goes on"
    if (case.kind, case.way) == ("effect", "score") and case.concern < Concern.EXPECTED:
        return "A score drops where it usually stays as it is"
    if (case.kind, case.way) == ("effect", "thing"):
        return _effect_heading(case)
    if (case.kind, case.way) == ("effect", "turn"):
        return _turn_heading(case)
    first, _, what = case.way.partition(" ")
    pattern = _HEADINGS.get((case.kind, case.way)) or _HEADINGS.get((case.kind, first)) or _HEADINGS[case.kind, ""]
    return pattern.format(
        name=case.name.rpartition(".")[2] if case.kind == "moves" else case.name,
        subject=case.subject,
        Subject=_capital(case.subject),
        what=what,
        outcome=_outcome(case),
        you=f"`{case.variant}`" if stacked else "you",
        rule=f"the house rule `{case.causes[0]}`" if case.causes else "a move's own condition",
        amounts=listed(case.reasons, "or"),
    )


def _outcome(case: Case) -> str:
    if not case.rules or case.rules[0].now.kind != "flag":
        return "comes out differently"
    return "holds where it usually doesn't" if case.rules[0].now.data else "fails where it usually holds"


def _effect_heading(case: Case) -> str:
    change = case.changes[0]
    ways = {direction(each.now, each.usually) for each in case.changes if each.label == change.label}
    subject, how = "Who is out" if change.name == "out" else _capital(case.subject), "not as usual"
    if change.usually is None:
        how = "changed by the house rule"
    elif ways in ({1}, {-1}):
        words = (
            ("higher", "lower")
            if change.now.kind == "number"
            else (f"more {change.now.kind}", f"fewer {change.now.kind}")
        )
        how = f"{words[ways == {-1}]} than usual"
    odd = [
        f"`{each.label}` is {'everybody' if each.value.data else 'nobody'}" for each in case.facts if each.is_extreme
    ]
    return f"{subject}: {how}" + (f", where {listed(odd)}" if odd else "" if case.moves else ", from the start")


def _turn_heading(case: Case) -> str:
    if not (case.then and case.usually_then) or case.then.asked == case.usually_then.asked:
        return "A different choice comes next"
    is_again = case.moves and case.then.asked == (case.moves[0].seat,)
    return "The same player moves again" if is_again else "Somebody else moves next"


def lines(case: Case) -> list[str]:
    """The example itself: how things stood, what was played, and what came of it."""
    players = case.replay.players
    # What changes is told with how it was before, and needn't be told twice.
    changing = {(each.label, each.seat) for each in case.changes if case.way != "new" or each.now.kind != "cards"}
    stood = _facts([fact for fact in case.facts if (fact.label, fact.seat) not in changing], players)
    if case.way == "pack" and (before := case.changes[0].before):
        ways = (("Added", _less(case.changes[0].now, before)), ("Taken out", _less(before, case.changes[0].now)))
        return [f"{way}: {_value(Value('cards', tuple(cards)))}." for way, cards in ways if cards] or [
            "Its order is new."
        ]
    if case.kind == "dead_end":
        found = _dead_end(case, stood)
    elif case.way.startswith("never"):
        found = _never(case)
    elif case.way in ("new", "allowed", "refused", "round"):
        found = [stood, *_legality(case)]
    else:
        found = [_what_happened(case), stood]
    found += map(_rule, case.rules)
    found += _changes(case.changes, players)
    found += map(_scoring, case.scorings)
    if case.then:
        usually = case.usually_then
        with_moves = usually is None or set(usually.moves) != set(case.then.moves)
        then = f"Then {_standing(case.then, with_moves)}"
        found.append(f"{then}; usually {_standing(usually, with_moves)}." if usually else f"{then}.")
    return [line for line in found if line]


def text(case: Case, stacked: bool = False) -> str:
    """The whole case as one paragraph."""
    return " ".join([f"{heading(case, stacked)}.", *lines(case)])


def _legality(case: Case) -> Iterator[str]:
    if not case.moves:
        yield f"As the game is set up, `{case.subject}` is carried out, though it isn't allowed: {case.reasons[0]}"
        return
    who, move, why = _player(case.moves[0].seat), _played(case.moves[0]), "".join(case.reasons)
    if case.way == "new":
        yield f"{who} plays {move}."
    elif case.way == "allowed":
        yield f"{who} may play {move}. Usually that is refused" + (f": “{why}”" if why else ".")
    elif case.way == "refused":
        yield f"{who} may not play {move}, as they usually could." + (f" They are told: “{why}”" if why else "")
    else:
        yield f"{who} plays {move}, which carries out `{case.subject}`. That would be refused by itself: “{why}”"
        yield "`perform` doesn't test a move's `if`. To obey it, test `can(MOVE(choices))` first."


def _what_happened(case: Case) -> str:
    happened = _moves(case.moves)
    if case.kind == "idle":
        runs = f", and `{case.causes[0]}` runs" if case.causes else ""
        return f"{happened}{runs}. Nothing comes of `{case.subject}`."
    causes = [f"`{each}`" for each in case.causes[:_MOST_CHANGES]]
    return happened + (f", and {listed(causes)} {'run' if len(causes) > 1 else 'runs'}." if causes else ".")


def _moves(moves: Sequence[Played]) -> str:
    if not moves:
        return "The game is set up"
    shown = moves if len(moves) <= _MOST_MOVES else moves[:1]
    runs = ((seat, list(map(_played, some))) for seat, some in groupby(shown, lambda each: each.seat))
    told = [f"{_player(seat)} plays {', then '.join(texts)}" for seat, texts in runs]
    if shown is not moves:
        told.append(f"{len(moves) - 1} moves follow, ending with {_player(moves[-1].seat)}'s `{moves[-1].text}`")
    return "; ".join(told)


def _played(move: Played) -> str:
    """What follows "plays", which needn't say "play" again."""
    return move.text.removeprefix("play ") if move.text.startswith("play ") else f"`{move.text}`"


def _never(case: Case) -> list[str]:
    if case.kind == "knock_on":
        return [f"It came up in {case.reasons[0]} usual games, and in none with the house rule."]
    found = [f"It is `{case.subject}`."] if case.subject else []
    found += [f"Its condition is `{each}`." for each in case.reasons]
    if case.causes:
        return [*found, f"It may need an option: try `--set {case.causes[0]}=true`."]
    return [" ".join([*found, "Either it can't happen, or it is too rare for the bots to have met it."])]


def _dead_end(case: Case, stood: str) -> list[str]:
    ends = "".join(f" The loop has `{each}`." for each in case.reasons)
    if case.way == "unending":
        return [f"A game had not ended after {case.subject} moves.{ends}", stood]
    if case.way == "endless":
        return [f"{_moves(case.moves)}, and nobody is ever asked again.{ends}"]
    if case.way == "fault":
        return [f"{_moves(case.moves)}. Then {case.reasons[0]}.", stood]
    return [f"{_moves(case.moves)}. Then {case.subject} must move, and every move is refused.", stood, *case.reasons]


def _facts(facts: Sequence[Fact], players: int) -> str:
    groups: dict[tuple[str, bool], list[Fact]] = {}
    for fact in facts:
        groups.setdefault((fact.label, fact.is_formula), []).append(fact)
    told: list[str] = []
    for (label, is_formula), some in groups.items():
        if is_formula:
            whose = "" if some[0].seat is None else f"For {_player(some[0].seat)}, "
            is_all = some[0].value.kind == "players" and len(some[0].value.data) == players > 1
            told.append(f"{whose}`{label}` is {'everybody' if is_all else _value(some[0].value)}.")
        elif some[0].name == "out":
            seats = [fact.seat for fact in some if fact.seat is not None and fact.value.data]
            told += [f"{_players(seats)} {'are' if len(seats) > 1 else 'is'} out."] if seats else []
        elif len(some) > 1 and len(some) == players and all(fact.value.kind == "number" for fact in some):
            told.append(f"Each player's {label}: {listed(_value(fact.value) for fact in some)}.")
        else:
            told += [f"{_whose(label, fact.seat)}: {_value(fact.value)}." for fact in some[:_MOST_SEATS]]
    return " ".join(told[:_MOST_FACTS])


def _rule(rule: RuleResult) -> str:
    given = ", ".join(_value(each, " ") for each in rule.arguments)
    name = (
        f"`{rule.name}`"
        + (f" of {given}" if given else "")
        + ("" if rule.seat is None else f" for {_player(rule.seat)}")
    )
    usually = f" (usually {_value(rule.usually, truth=True)})" if rule.usually else ""
    still = f" It is still `{rule.formula}`." if rule.formula and not rule.touched and rule.now.kind == "flag" else ""
    return f"{name} is {_value(rule.now, truth=True)}{usually}.{still}"


def _changes(changes: Sequence[Change], players: int) -> list[str]:
    groups: dict[str, list[Change]] = {}
    for change in changes:
        groups.setdefault(change.label, []).append(change)
    found = [_change_of_all(some, players) for some in list(groups.values())[:_MOST_CHANGES]]
    return [" ".join(found)] if sum(map(len, found)) < 100 else found


def _change_of_all(changes: Sequence[Change], players: int) -> str:
    """One thing's changes for all who have one. Those that read alike are told together."""
    alike: dict[str, list[int]] = {}
    label, first = changes[0].label, changes[0]
    if first.name == "out" and first.now.kind == "flag":
        told = ((_player(each.seat or 0), each.now.data, each.usually) for each in changes)
        return " ".join(
            f"{who} is {'out' if out else 'still in'}{', and usually is not' * bool(usually)}."
            for who, out, usually in told
        )
    if first.seat is None or len(changes) == 1:
        return " ".join(f"{_whose(label, each.seat)}: {_change(each, False)}." for each in changes[:_MOST_SEATS])
    for change in changes:
        alike.setdefault(_change(change, brief=len(changes) > 2), []).append(change.seat or 0)
    if len(changes) == 2 == len(alike):
        return " ".join(f"{_whose(label, seats[0])}: {words}." for words, seats in alike.items())
    if len(alike) == 1 and len(changes) == players:
        return f"Everybody's {label}: {next(iter(alike))}."
    each = [f"{_players(seats)}: {words}" for words, seats in alike.items()]
    more = ["and so on"] * (len(each) > _MOST_SEATS)
    return f"{_capital(label)} of {'; '.join(each[:_MOST_SEATS] + more)}."


def _change(change: Change, brief: bool) -> str:
    before, now, usually = change.before, change.now, change.usually
    if now.kind == "cards" and (usually is None or usually.kind == "cards"):
        return _cards_change(before, now, usually, brief)
    if now.kind == "dice" and usually and usually.kind == "dice" and size(now) != size(usually):
        faces = f", showing {_value(now)}" if now.data and not brief else ""
        return f"{_count(len(now.data), 'die', 'dice')}{faces} (usually {_count(len(usually.data), 'die', 'dice')})"
    if before is None or now.kind != "number" or (brief and usually):
        return f"{_value(now)} (usually {_value(usually)})" if usually else f"now {_value(now)}"
    told = f"stays at {_value(now)}" if now == before else f"from {_value(before)} to {_value(now)}"
    return (
        told if usually is None else f"{told} (usually {'stays at' if usually == before else 'to'} {_value(usually)})"
    )


def _cards_change(before: Value | None, now: Value, usually: Value | None, brief: bool) -> str:
    if usually and not now.more and Counter(now.data) == Counter(usually.data):
        return f"the same cards, in another order, with {now.data[-1]} on top (usually {usually.data[-1]})"
    if before is None or (brief and usually and size(now) != size(usually)):
        if usually is None:
            return _cards(now.data, now.more)
        if size(now) != size(usually):
            return f"{_count(size(now), 'card')} (usually {size(usually)})"
        before = usually
        return f"has {_cards(_less(now, before))} in place of the usual {_cards(_less(before, now))}"
    if now.data and len(_less(now, before)) == len(now.data) <= _MOST_CARDS and len(before.data) > 1:
        return f"now {_cards(now.data)}" + (f" (usually {_cards(usually.data)})" if usually else "")
    return _travel(before, now) + (f" (usually {_travel(before, usually)})" if usually else "")


def _less(these: Value, those: Value) -> list[str]:
    return list((Counter(these.data) - Counter(those.data)).elements())


def _travel(before: Value, after: Value) -> str:
    ways = (("loses", _less(before, after)), ("gets", _less(after, before)))
    return ", and ".join(f"{verb} {_cards(cards)}" for verb, cards in ways if cards) or "no change"


def _cards(cards: Sequence[str], more: int = 0) -> str:
    return _count(len(cards) + more, "card") if len(cards) > _MOST_CARDS or more else listed(cards) or "no cards"


def _scoring(scoring: Scoring) -> str:
    now = "; ".join(scoring.now) or "nothing"
    usually = "" if scoring.usually is None else f" Usually: {'; '.join(scoring.usually) or 'nothing'}."
    return f"{_player(scoring.seat)}'s scoring: {now}.{usually}"


def _standing(standing: Standing, with_moves: bool) -> str:
    if standing.asked:
        moves = listed((f"`{each}`" for each in standing.moves), "or")
        return f"it is for {_players(standing.asked)} to move" + (f" ({moves})" if moves and with_moves else "")
    winners = standing.winners
    return f"the game ends, and {_players(winners) if winners else 'nobody'} {'win' if len(winners) > 1 else 'wins'}"


def _value(value: Value, joiner: str = "", truth: bool = False) -> str:
    data = value.data
    if value.kind == "flag":
        return str(bool(data)).lower() if truth else plain_text(bool(data))
    if value.kind == "player":
        return _player(data)
    if value.kind == "players":
        return _players(data) if data else "nobody"
    if value.kind == "cards" and value.more:
        return f"{', '.join(data)} and {_count(value.more, 'other card')}" if data else _count(value.more, "card")
    if value.kind in ("cards", "dice", "words"):
        items = [_item(each) for each in data[:13]] + [f"{len(data) - 13} more"] * (len(data) > 13)
        empty = "none" if value.kind == "words" else f"no {value.kind}"
        return (joiner.join(items) if joiner else listed(items) if value.kind == "cards" else " ".join(items)) or empty
    return _item(data)


def _item(data: object) -> str:
    return number_text(data) if isinstance(data, int | Fraction) and not isinstance(data, bool) else plain_text(data)


def _whose(label: str, seat: int | None) -> str:
    return _capital(label) if seat is None else f"{_player(seat)}'s {label}"


def _player(seat: int) -> str:
    return f"Player {seat + 1}"


def _players(seats: Iterable[int]) -> str:
    numbers = [seat + 1 for seat in seats]
    return f"Player{'s' * (len(numbers) > 1)} {listed(numbers)}"


def _count(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def _capital(words: str) -> str:
    return words[:1].upper() + words[1:]
