"""A game in play, as programs see it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

from tablerules import _limits
from tablerules._errors import IllegalMove, listed
from tablerules._runtime import events, sampling, things, turns
from tablerules._runtime.answers import commit
from tablerules._runtime.moves import Offer, Site, Values, pick
from tablerules._runtime.program import Program, explained
from tablerules._runtime.reading import Typed
from tablerules._runtime.slots import ACTORS, CURRENT, EVENTS, MOVES, REVERSED, SITE, WINNERS, WORK, Slots
from tablerules._values import plain_json
from tablerules.plugin import Event


class Move:
    """A legal move. `str(move)` is what a person would type, and two moves with the same text are equal."""

    __slots__ = ("_offer", "_seat", "_text", "_v", "_values")

    def __init__(self, v: Slots, seat: int, offer: Offer, values: Values) -> None:
        self._v, self._seat, self._offer, self._values = v, seat, offer, values
        self._text: str | None = None

    @property
    def name(self) -> str:
        """The name of the move in the ruleset, whatever was chosen."""
        return self._offer.rule.name

    def __str__(self) -> str:
        if self._text is None:
            try:
                self._text = self._offer.rule.text(self._v, self._seat, self._values)
            except Exception as error:
                raise explained(error) from None
        return self._text

    def __repr__(self) -> str:
        return f"<Move {self}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Move) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))


class Past(NamedTuple):
    """What one move caused, linked to what came before, so that copies share their past."""

    before: Past | None
    happenings: Sequence[events.Happening]
    move: tuple[int, str] | None = None
    witness: int = 0
    """In a sample, a bit for the seat through whose eyes all earlier events must be read."""


class State:
    """A game in play. `Game.start` makes one.

    Seats count from 0. Where a method takes a `seat` that may be left out, it is needed only while several may move.
    """

    # Committed slots are never changed again, but for the work counter, so copies and moves share them.
    __slots__ = ("_names", "_observers", "_past", "_program", "_replay", "_v")

    def __init__(
        self, program: Program, v: Slots, names: Sequence[str], past: Past | None = None, replay: str = ""
    ) -> None:
        self._program, self._v, self._names, self._past, self._replay = program, v, names, past, replay
        self._observers: tuple[tuple[Callable[[Event], None], int], ...] = ()

    @property
    def players(self) -> int:
        """How many began the game."""
        return self._program.setup.players

    @property
    def actors(self) -> tuple[int, ...]:
        """The seats that may move now; none once the game is over."""
        return self._v[ACTORS]

    @property
    def over(self) -> bool:
        return not self._v[ACTORS]

    @property
    def scores(self) -> list[Any]:
        """A number for each seat: an int, or else a Fraction."""
        self._v[WORK] = _limits.WORK
        try:
            return list(self._program.scores(self._v))
        except Exception as error:
            raise self._explained(error) from error

    @property
    def winners(self) -> list[int]:
        """The seats that have won, in order; none until the game is over."""
        return list(self._v[WINNERS]) if self.over else []

    @property
    def history(self) -> list[tuple[int, str]]:
        """The seat and text of each move made, secrets and all. A sample's begins where it was taken."""
        made = []
        for past in self._pasts():
            if past.witness:
                break
            made += [past.move] if past.move else []
        return made[::-1]

    def moves(self, seat: int | None = None) -> Iterator[Move]:
        """The legal moves, made one by one since there may be millions. A seat that is not asked has none."""
        v = self._v
        if not v[ACTORS] or (seat is not None and self._checked(seat) not in v[ACTORS]):
            return iter(())
        return self._moves(v, self._actor(seat))

    def _moves(self, v: Slots, seat: int) -> Iterator[Move]:
        v[WORK] = _limits.WORK
        try:
            for offer, values in self._program.sites[v[SITE]].legal(v, seat):
                yield Move(v, seat, offer, values)
                v[WORK] = _limits.WORK
        except Exception as error:
            raise self._explained(error) from error

    def random_move(self, rng: Random, seat: int | None = None) -> Move:
        """One of `moves()`, each as likely as any other, found without listing them."""
        return self._chosen(lambda v, site, seat: pick(v, site, seat, rng), seat)

    def _chosen(self, choose: Callable[[Slots, Site, int], tuple[Offer, Values]], seat: int | None) -> Move:
        v, seat = self._v, self._actor(seat)
        v[WORK] = _limits.WORK
        try:
            return Move(v, seat, *choose(v, self._program.sites[v[SITE]], seat))
        except Exception as error:
            raise self._explained(error) from error

    def _read(self, text: str, seat: int | None) -> Move:
        rules = self._program.rules
        return self._chosen(lambda v, site, seat: Typed(v, seat, text, self._names).move(site, rules), seat)

    def play(self, move: Move | str, seat: int | None = None) -> None:
        """Make a move, or raise `IllegalMove` with the reason. A move that is refused or fails changes nothing."""
        if not (isinstance(move, Move) and move._v is self._v and seat in (None, move._seat)):
            if seat is None and isinstance(move, Move) and move._seat in self.actors:
                seat = move._seat
            move = self._read(str(move), seat)
        program, v = self._program, self._v[:]
        if program.traced:
            v[EVENTS] = []
        try:
            program.run(v, commit(v, program.sites[v[SITE]], move._seat, move._offer, move._values))
        except Exception as error:
            raise self._explained(error, move) from error
        self._commit(v, (move._seat, str(move)) if program.traced else None)

    def _commit(self, v: Slots, move: tuple[int, str] | None = None) -> None:
        happenings, v[EVENTS] = v[EVENTS], None
        self._v = v
        if happenings is not None:
            events.settle(happenings)
            self._past = Past(self._past, happenings, move)
            for observer, readers in self._observers:
                for event in events.seen(happenings, readers, self._names):
                    observer(event)

    def play_out(self, rng: Random, most: int = _limits.MOVES) -> None:
        """Play at random for every seat, until the game is over or about `most` more moves have been made."""
        if self._program.traced:
            for _ in range(most):
                if self.over:
                    break
                self.play(self.random_move(rng, rng.choice(self.actors)))
            return
        v = self._v[:]
        try:
            self._program.play_out(v, None, [rng] * self.players, lambda: rng, v[MOVES] + most)
        except Exception as error:
            raise self._explained(error) from error
        self._v = v

    def view(self, seat: int) -> dict[str, Any]:
        """All that the seat knows, ready for JSON. A card, die or value that it can't see is None."""
        v, setup = self._v, self._program.setup
        site = self._program.sites[v[SITE]] if v[ACTORS] else None
        table, players = things.view(v, self._checked(seat))
        answers = v[site.answers] if site and site.answers else ()
        return {
            "seat": seat,
            "phase": site.phase if site else None,
            "actors": list(v[ACTORS]),
            "current": v[CURRENT],
            "next_player": turns.next_player(v),
            "reversed": v[REVERSED],
            "out": [other for other in range(setup.players) if v[setup.out + other]],
            "skips": v[setup.skips : setup.skips + setup.players],
            "options": {name: plain_json(value) for name, value in setup.options.items()},
            "table": table,
            "players": players,
            "used": {name: v[slot : slot + setup.players] for name, slot in self._program.limits.items()},
            "sealed": next((offer.rule.text(v, seat, values) for who, offer, values in answers if who == seat), None),
            "scores": plain_json(self.scores),
            "over": self.over,
            "winners": self.winners,
        }

    def log(self, seat: int | None = None) -> list[Event]:
        """What the seat has seen happen, oldest first; with no seat, what everybody has."""
        return self._events(self._readers(seat))

    def _events(self, readers: int, trace: bool = False, since: Past | None = None) -> list[Event]:
        """With no readers, everything is told."""
        found = []
        for past in self._pasts():
            if past is since:
                break
            readers |= past.witness
            found.append(events.seen(past.happenings, readers, self._names, trace))
        return [event for some in reversed(found) for event in some]

    def observe(self, observer: Callable[[Event], None], seat: int | None = None) -> None:
        """From now on, call the observer with each event of `log(seat)`, once its move has gone through."""
        self._observers += ((observer, self._readers(seat)),)

    def sample(self, seat: int, rng: Random) -> State:
        """A state that looks the same to the seat, with all else dealt afresh, future dice and shuffles included."""
        try:
            v, _ = sampling.sample(self._v, self._program.sites, self._checked(seat), rng)
        except Exception as error:
            raise self._explained(error) from error
        return State(self._program, v, self._names, Past(self._past, (), witness=1 << seat) if self._past else None)

    def window(self, seat: int) -> Window:
        """What a bot is given: this seat's view, moves and samples, and no way to see more."""
        return Window(self.copy(), self._checked(seat))

    def copy(self) -> State:
        """An independent state that goes on just as this one would. It has no observers."""
        return State(self._program, self._v, self._names, self._past, self._replay)

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> State:
        return self.copy()

    def _pasts(self) -> Iterator[Past]:
        past = self._past
        while past:
            yield past
            past = past.before

    def _checked(self, seat: int) -> int:
        if not (isinstance(seat, int) and 0 <= seat < self.players):
            raise ValueError(f"there is no seat {seat!r}: the seats are 0 to {self.players - 1}")
        return seat

    def _readers(self, seat: int | None) -> int:
        return self._program.setup.everyone if seat is None else 1 << self._checked(seat)

    def _actor(self, seat: int | None) -> int:
        actors = self._v[ACTORS]
        if seat is None and len(actors) == 1:
            return actors[0]
        if seat is not None and seat in actors:
            return seat
        if not actors:
            raise IllegalMove("The game is over.")
        waiting = listed(self._names[actor] for actor in actors)
        raise IllegalMove(f"Say who is moving: {waiting} may." if seat is None else f"It is for {waiting} to move.")

    def _explained(self, error: Exception, move: Move | None = None) -> Exception:
        hint = f"to see it again, {self._replay}{self._moves_so_far(move)}" if self._replay and self._past else ""
        better = explained(error, self._program.sites[self._v[SITE]].place if self.actors else None, hint)
        if better is error:
            raise error
        return better

    def _moves_so_far(self, last: Move | None) -> str:
        """The game can go on after a fault, so the moves are spelt out only if there is nothing secret in them."""
        moves = self.history + ([(last._seat, str(last))] if last else [])
        if not moves:
            return ""
        told, whole = ([e for e in self._events(readers) if e.kind == "move"] for readers in (self._readers(None), 0))
        sealed = any(each.data.get("sealed") for each in whole)
        if len(moves) > 20 or told != whole or sealed or (last and last._offer.rule.secret):
            return f" and play the same {len(moves)} move{'s' * (len(moves) > 1)}"
        several = any(site.mode != "one" for site in self._program.sites)
        return " and play " + "; ".join(f"{seat + 1}: {text}" if several else text for seat, text in moves)


class Window:
    """The `Window` of `tablerules.plugin`, which documents it."""

    def __init__(self, state: State, seat: int) -> None:
        self._state, self.seat = state, seat

    def view(self) -> dict[str, Any]:
        return self._state.view(self.seat)

    def moves(self) -> Iterator[Move]:
        return self._state.moves(self.seat)

    def random_move(self, rng: Random) -> Move:
        return self._state.random_move(rng, self.seat)

    def sample(self, rng: Random) -> State:
        """A sample is for searching, so it is of the plain build, and keeps no log."""
        state = self._state
        return State(state._program.plain(), state._v, state._names).sample(self.seat, rng)

    def log(self) -> list[Event]:
        return self._state.log(self.seat)
