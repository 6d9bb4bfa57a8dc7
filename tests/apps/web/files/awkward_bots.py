"""A bot that thinks until it is let go, and one that fails."""

import os
import time
from pathlib import Path

from tablerules.plugin import hookimpl


class Slow:
    def __init__(self, setting):
        self.signal = Path(os.environ["TABLERULES_HOME"]) / "slow-bot-may-move"

    def choose(self, window, rng):
        while not self.signal.exists():
            time.sleep(0.05)
        return next(iter(window.moves()))


class Failing:
    def __init__(self, setting):
        pass

    def choose(self, window, rng):
        raise SystemExit("a secret of the bot's")


@hookimpl
def tablerules_bots():
    return {"awkward.slow": Slow, "awkward.failing": Failing}
