"""Games that are recorded as they are played, and can be read back or resumed. docs/saves.md has the format.

    match = saves.Match(game, [saves.Seat("Mia", "human"), saves.Seat("Tom", "sensible")])
    match.save("friday.jsonl")
    match.play(next(match.state.moves()))
    match = saves.resume("friday.jsonl")

A save holds the rules, the seed and the moves, and opening it replays them. To read the code, start at `Match` in
`_match.py`; `_journal.py` writes the file, and `_loading.py` opens it. The package may import `_ai` and the layers
below it, but not `testing`, `lab` or the apps.
"""

from tablerules.saves._folder import last_path, new_path
from tablerules.saves._format import SaveError, Seat
from tablerules.saves._loading import read, resume
from tablerules.saves._match import Match

__all__ = ["Match", "SaveError", "Seat", "last_path", "new_path", "read", "resume"]
