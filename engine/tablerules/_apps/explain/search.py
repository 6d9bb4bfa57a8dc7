"""The search: playing games, and handing each turn to whatever looks for cases.

It is guided by coverage, as a fuzzer is. A turn's signature is the parts of the ruleset that came up in it. A turn with
a rare signature is always compared with the usual game, and one with a common signature only now and then. Part of the
work goes on playing again from shortly before the rarest things that the house rule has done.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from tablerules._apps.explain import dead_ends, facts
from tablerules._apps.explain.baselines import baselines_of
from tablerules._apps.explain.cases import Case, Concern, Replay, Report
from tablerules._apps.explain.effects import compare_effects, span_to
from tablerules._apps.explain.findings import Findings
from tablerules._apps.explain.idleness import IdlenessFinder
from tablerules._apps.explain.legality import MoveComparer, note_performances, some_moves
from tablerules._apps.explain.novelties import Census, NoveltyFinder, vanished
from tablerules._apps.explain.players import STYLES, Players
from tablerules._apps.explain.recording import RecordedGame, Turn
from tablerules._apps.explain.terms import Terms
from tablerules._base import randomness
from tablerules._base.errors import RulesetError, UsageError
from tablerules._compiler.loader.game import Game, compiled
from tablerules._runtime.model.slots import ACTORS, SETUP, SITE
from tablerules._runtime.primitives.moves import draw, random_sample
from tablerules._runtime.state.position import LegalMove

WORK = 3_000_000
"""The work of one search, in units of about a microsecond."""
_CENSUS, _ORDINARY = 0.15, 0.7
"""How much of the work has gone by the end of the census, and by the end of ordinary play. The hunt has the rest."""
_LONGEST_GAME = 0.12
"""The share of the work after which one game is left unfinished."""
_OPENING = 120
_UNENDING = 5_000
_ALWAYS_COMPARED, _THEN_ONE_IN = 6, 12
_RARE = 60
"""A signature that has had less than one move in so many is always compared."""
_TRIES, _ANCHORS, _LOOK_BACK = 3, 6, 30


def explain(game: Game, players: int | None = None, seed: int = 0, effort: float = 1.0) -> Report:
    """Find how a game's house rules change it. The same arguments always give the same report.

    Without `players`, the fewest, the most and a number between are tried. `effort` multiplies the work.
    """
    return _Search(game, players, seed, WORK * effort).run()


class _Search:
    def __init__(self, game: Game, players: int | None, seed: int, work: float) -> None:
        inside = compiled(game)
        self.game = played = RecordedGame(inside.recipe, inside.registry)
        self.counts, self.seed, self.rng = _player_counts(played, players), seed, randomness.generator(seed, "explain")
        self.baselines, self.plain = baselines_of(played)
        # A stack has more to be compared with, and more to find.
        self.budget = work * (1 + min(3, max(0, len(self.baselines) - 1)) / 2)
        self.findings, self.terms, self.players = Findings(), Terms(played), Players(played, self.rng)
        self.idleness = IdlenessFinder(played, self.terms, self.findings)
        self.comparers = [MoveComparer(each, self.findings, self.rng, self._attempt) for each in self.baselines]
        self.census = Census(self.plain.usual) if self.plain else None
        self.novelties: NoveltyFinder | None = None
        self._games = {played, *(each.usual for each in (*self.baselines, self.plain) if each)}
        self.came_up, self.signatures, self.uncounted = Counter[Any](), Counter[Hashable](), Counter[Hashable]()
        self.anchors: dict[Any, list[Turn]] = {}
        """For each part of the house rule, a few turns at which it came up."""
        self.games = self.moves = self.ordinary_moves = self.compared = self.finished = 0
        self.is_hunting = False
        self.unfinished: list[Turn] = []

    @property
    def spent(self) -> float:
        """The share of the work that has been done."""
        return sum(sorted(each.work for each in self._games)) / self.budget

    def run(self) -> Report:
        self._take_census()
        for last in self._play_games(self.game, self.counts, _ORDINARY, self._look):
            self.games += 1
            self.finished += not last.after[ACTORS]
            if last.goes_on and last.depth > _OPENING:
                self.unfinished.append(last)
        self._hunt()
        self.idleness.settle()
        cases = self.findings.cases(self.ordinary_moves, self.moves)
        cases += self._unending()
        start = Replay(self.counts[0], self._seed(0))
        if self.moves > self.games:
            cases += self.idleness.never_ran(self.came_up, start)
            cases += self._vanished(start)
        inside = self.game.compiled
        return Report(
            inside.ruleset.game.id,
            inside.ruleset.game.title,
            tuple(layer.id for layer in inside.ruleset.layers[1:]),
            dict(inside.recipe.options),
            self.seed,
            tuple(sorted(self.counts)),
            self.games,
            self.moves,
            self.compared,
            self.census.moves if self.census else 0,
            tuple(sorted(cases, key=_order)),
            tuple(self.idleness.without_effect(self.came_up)),
        )

    def _seed(self, number: int) -> int:
        return self.seed * 10_000 + number

    def _play_games(
        self, game: RecordedGame, counts: Sequence[int], until: float, look: Callable[[Turn, Counter[Any]], None]
    ) -> Iterator[Turn]:
        """Play games until so much of the work is done, and give the last turn of each.

        Each number of players gets as much work as any other. Every third game is only an opening, for short cases.
        """
        players, work, games = Players(game, self.rng), dict.fromkeys(counts, 0.0), Counter[int]()
        while self.spent < until or not all(games[each] for each in counts):
            count, began = min(work, key=work.__getitem__), self.spent
            number, parts = games[count], Counter[Any]()
            turn = game.start(count, self._seed(games.total()), parts)
            look(turn, parts)
            most = _OPENING if number % 3 == 2 else _UNENDING
            stop = began + min(_LONGEST_GAME, until / len(counts))
            while turn.goes_on and turn.depth < most and (turn.depth % 8 or self.spent < stop):
                turn = self._step(game, players, turn, STYLES[number % len(STYLES)], look)
            work[count] += self.spent - began
            games[count] += 1
            yield turn

    def _step(
        self, game: RecordedGame, players: Players, last: Turn, style: float, look: Callable[[Turn, Counter[Any]], None]
    ) -> Turn:
        parts = Counter[Any]()
        try:
            turn = game.play(last, players.choose(last.after, style, parts), parts)
        except RulesetError as error:
            # The moves can't even be listed, so it was the last one that led to a dead end.
            turn = replace(last, fault=error)
        look(turn, parts)
        return turn

    def _take_census(self) -> None:
        if not (self.plain and (census := self.census)):
            return
        allowed, in_game = census.game.model.players, set[Any]()
        counts = list(dict.fromkeys(min(max(each, allowed[0]), allowed[-1]) for each in self.counts))

        def look(turn: Turn, parts: Counter[Any]) -> None:
            census.look(turn)
            in_game.update(parts)

        for last in self._play_games(census.game, counts, _CENSUS, look):
            census.games += 1
            census.in_games.update(in_game)
            census.longest = max(census.longest, last.depth)
            in_game.clear()
        self.novelties = NoveltyFinder(self.plain, census, self.terms, self.findings)

    def _look(self, turn: Turn, parts: Counter[Any]) -> None:
        """Look at a turn of play: by itself always, and beside the usual game if it is due."""
        self.moves += 1
        self.ordinary_moves += not self.is_hunting
        self.findings.weight = not self.is_hunting
        self._look_alone(turn, parts)
        if turn.fault:
            return
        self._try_new_moves(turn)
        signature = self._signature(turn, parts)
        times = self.signatures[signature] = self.signatures[signature] + 1
        self.uncounted[signature] += not self.is_hunting
        if self.baselines and (times <= _ALWAYS_COMPARED + self.moves // _RARE or times % _THEN_ONE_IN == 0):
            self.findings.weight = self.uncounted.pop(signature)
            self._compare(turn)

    def _look_alone(self, turn: Turn, parts: Counter[Any]) -> None:
        self.game.work += 25 + 3 * len(parts)
        self.came_up.update(parts.keys())
        for part in filter(self.idleness.is_own, (*parts, *dict.fromkeys(mark.name for mark in turn.marks))):
            anchors = self.anchors.setdefault(part, [])
            self.came_up[part] += isinstance(part, str)
            if len(anchors) < _ANCHORS:
                anchors.append(turn)
            elif not self.is_hunting:
                anchors[draw(self.rng, _ANCHORS)] = turn
        self.idleness.look(turn)
        note_performances(self.game, turn, self.findings)
        if turn.fault:
            dead_ends.note_fault(self.game, self.terms, turn, self.findings)
            return
        if self.novelties:
            self.novelties.look(turn)
        if turn.move and (comparer := next((each for each in self.comparers if each.is_new(turn.move.offer)), None)):
            comparer.new_move(turn)

    def _attempt(self, last: Turn, move: LegalMove) -> Turn:
        """Make a move that the bots didn't choose, and look at what it does."""
        weight, self.findings.weight, parts = self.findings.weight, 0, Counter[Any]()
        turn = self.game.play(last, move, parts)
        self._look_alone(turn, parts)
        self.findings.weight = weight
        return turn

    def _try_new_moves(self, last: Turn) -> None:
        """Try the house rule's own moves wherever they are legal, since a strategy may never choose them."""
        v = last.after
        for seat in v[ACTORS][:1]:
            for offer in self.game.site(v).offers:
                if any(each.is_new(offer) for each in self.comparers) and not offer.declines:
                    moves = some_moves(self.game, v, seat, offer, self.rng)[0]
                    is_common = self.came_up[offer] > _RARE + self.moves // 10
                    self.came_up[offer] += bool(moves) and not is_common
                    for move in random_sample(self.rng, moves, 0 if is_common else min(len(moves), _TRIES)):
                        self._attempt(last, move)

    def _signature(self, turn: Turn, parts: Counter[Any]) -> Hashable:
        """The parts that came up, the next ask, and whether the next player holds one card, two or more."""
        v = turn.after
        if not v[ACTORS]:
            return frozenset(parts), None
        setup, seat = v[SETUP], v[ACTORS][0]
        held = [min(3, len(v[slot])) for slot in setup.hands if setup.spots[slot].owner == seat]
        return frozenset(parts), frozenset(mark.name for mark in turn.marks), v[SITE], *held

    def _compare(self, turn: Turn) -> None:
        self.compared += 1
        for baseline, comparer in zip(self.baselines, self.comparers, strict=True):
            table = baseline.both.table(turn.players)
            if table and (span := span_to(baseline, turn)):
                compare_effects(baseline, self.terms, span, self.findings)
                if turn.goes_on and (theirs := table.position(turn.after)):
                    faces = turn.after[SETUP].faces
                    comparer.compare(turn, theirs, [faces[card].name for card in table.strangers(turn.after)])

    def _hunt(self) -> None:
        """Play again and again from shortly before the rarest things that the house rule did, with other moves."""
        self.is_hunting, tried = True, Counter[Any]()
        while self.anchors and self.spent < 1:
            part = min(self.anchors, key=lambda each: self.came_up[each] * (1 + tried[each]))
            tried[part] += 1
            turn = self.anchors[part][draw(self.rng, len(self.anchors[part]))]
            depth = turn.depth + 1 + draw(self.rng, _LOOK_BACK // 2)
            # Going back past the deal would lose the cards that made it rare.
            for at in range(1 + draw(self.rng, _LOOK_BACK)):
                if turn.previous and not (at and facts.clearing(self.game, turn.marks) is not None):
                    turn = turn.previous
            style = STYLES[draw(self.rng, len(STYLES))]
            self.game.work += 50
            while turn.goes_on and turn.depth < depth and self.spent < 1:
                turn = self._step(self.game, self.players, turn, style, self._look)

    def _unending(self) -> Iterator[Case]:
        """Play on from a game that was left unfinished, to see whether it ever ends."""
        if not self.unfinished:
            return
        turn = first = max(self.unfinished, key=lambda each: each.depth)
        most, running = max(_UNENDING, 20 * (self.census.longest if self.census else 0)), set[str]()
        stop = self.spent + 1
        while turn.goes_on and turn.depth < most and (turn.depth % 8 or self.spent < stop):
            style = STYLES[turn.depth // 500 % 2 * 2]
            turn = replace(self._step(self.game, self.players, turn, style, lambda *_: None), previous=None)
            running.update(mark.name for mark in turn.marks if turn.depth > most - 1_000)
        if turn.goes_on and turn.depth >= most:
            case = dead_ends.unending(self.game, first.history()[0], turn.depth, turn.after, sorted(running))
            yield replace(case, share=1 / max(1, self.moves))

    def _vanished(self, start: Replay) -> Iterator[Case]:
        if self.plain and self.census:
            for part in vanished(self.census, self.game, self.came_up, self.games):
                if (f"{part.kind}s", part.name) not in self.plain.touched and part.kind != "formula":
                    seen = (f"{self.census.in_games[part]} of {self.census.games}",)
                    way, place = f"never {part.kind}", facts.line_of(part.place)
                    yield Case(
                        "knock_on", way, part.name, Concern.DOUBTFUL, start, self.plain.name, reasons=seen, place=place
                    )


def _player_counts(game: RecordedGame, players: int | None) -> list[int]:
    """The numbers of players to try: that given, or else the fewest, the most and one between."""
    if players is not None:
        game.program(game.compiled.count(players))
        return [players]
    given = max((option.given for option in game.model.options.values()), default=0)
    allowed = [each for each in game.model.players if each >= given]
    if not allowed:
        raise UsageError(f"an option has {given} values, which is more than there can be players")
    return list(dict.fromkeys([allowed[0], allowed[-1], allowed[min(2, len(allowed) // 2)]]))


def _order(case: Case) -> tuple[Any, ...]:
    kinds = ("dead_end", "knock_on", "never_before", "idle", "moves", "effect")
    is_suspect = case.concern < Concern.EXPECTED
    return case.concern, kinds.index(case.kind) * is_suspect, -case.share, case.kind, case.name, case.way
