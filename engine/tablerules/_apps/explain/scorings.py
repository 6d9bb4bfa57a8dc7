"""The breakdowns of the scores in a case, with the house rule and without."""

from __future__ import annotations

from collections.abc import Sequence

from tablerules._apps.explain.cases import CaseScoring
from tablerules._apps.explain.recording import PlayedTurn, RecordedGame
from tablerules._base.text import number_text
from tablerules._runtime.state import breakdowns
from tablerules._runtime.state.position import EventHistory, Position
from tablerules._runtime.visibility.ledger import Ledger


def scoring_of(
    game: RecordedGame,
    span: Sequence[PlayedTurn],
    seat: int | None,
    usual: tuple[RecordedGame, PlayedTurn] | None = None,
) -> tuple[CaseScoring, ...]:
    """How a seat's score changed in some turns, and in the usual game's one, if the two are not alike."""
    now = [each for turn in span for each in _breakdowns(game, turn) if each.seat == seat]
    usually = [each for each in _breakdowns(*usual) if each.seat == seat] if usual else []
    ours, theirs = _unlike(now, usually), _unlike(usually, now)
    if seat is None or not (ours or theirs):
        return ()
    return (CaseScoring(seat, tuple(ours), tuple(theirs) if usual else None),)


def _unlike(these: Sequence[breakdowns.Breakdown], those: Sequence[breakdowns.Breakdown]) -> list[str]:
    """The texts of these breakdowns that those don't have. Of several, each says where it leaves the score."""
    found = [each for each in these if all(each.text != other.text for other in those)]
    return [each.text + f" (making {number_text(each.total)})" * (len(found) > 1) for each in found]


def _breakdowns(game: RecordedGame, turn: PlayedTurn) -> list[breakdowns.Breakdown]:
    """A turn's breakdowns, with nothing hidden. It is made again in the ordinary way, which keeps what they need."""
    if turn.move is None or turn.fault:
        return []
    names = [f"Player {seat + 1}" for seat in range(turn.players)]
    # Only within a round is a scoring known to close one, and only then is a score of nothing told.
    earlier = Ledger()
    earlier.round = 1
    after = Position(game.program(turn.players), turn.before, names, EventHistory(None, earlier)).after(turn.move)
    found = [] if after.actors else breakdowns.of_result(after, 0)
    return found or [each for each in breakdowns.of_move(after, 0) if each.kind != "routine"]
