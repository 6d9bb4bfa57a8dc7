"""Find out what a game is like, and what a house rule does to it, by having bots play it many times.

Start at `_running`, which has `simulate` and `compare`. A `_plan` is cut into `_batches`, each is played (`_playing`)
and summed (`_tally`), and `_results` makes the sums into figures with confidence intervals, which `_wording` and
`_report` present. Before a comparison, `_seating` audits the bots. `_solving` has `solve`. This package may import any
other of the engine's but `_apps`.
"""

from tablerules.lab._report import as_html
from tablerules.lab._running import Interrupted, compare, simulate
from tablerules.lab._solving import solve
from tablerules.lab._wording import as_text

__all__ = ["Interrupted", "as_html", "as_text", "compare", "simulate", "solve"]
