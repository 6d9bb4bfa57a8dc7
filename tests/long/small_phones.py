"""Check that a player's own hand and score are always in view: `python -m tests.long.small_phones [GAME...]`.

Every bundled game is played to its end at random, with its fewest and its most players. Each different shape of table
that comes up, and each end of a deal, is drawn at 360x660 and at 375x667.
"""

import argparse
import os
import tempfile

from tests.support.in_view import SMALL_PHONES, draw, frames_of_a_game
from tests.support.web_rig import Served, chromium, phone


def report(served, page, game, players):
    """Print how one game went, and give its faults."""
    frames = frames_of_a_game(served, game, players)
    seen = [draw(page, frames, viewport) for viewport in SMALL_PHONES]
    faults = [fault for each in seen for fault in each["faults"]] + page.errors
    drawings, scrolled = (sum(each[key] for each in seen) for key in ("drawings", "scrolled"))
    verdict = f"FAILED: {', '.join(faults[:3])}" if faults else "ok"
    print(f"{game} for {players}: {verdict}; the felt scrolls in {scrolled} of {drawings} drawings", flush=True)
    page.errors.clear()
    return faults


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*")
    asked, faults = parser.parse_args(), []
    with tempfile.TemporaryDirectory() as home:
        os.environ["TABLERULES_HOME"] = home
        with Served() as served, chromium() as browser:
            library, page = served.config.library, phone(browser, served.table("pig").host)
            for game in asked.games or [each.id for each, _ in library.games() if each.bundled]:
                allowed = library.load(game, [], {}).players
                for players in sorted({allowed[0], allowed[-1]}):
                    faults += report(served, page, game, players)
    raise SystemExit(bool(faults))


if __name__ == "__main__":
    main()
