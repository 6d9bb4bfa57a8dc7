"""Check that a player's own hand and score are always in view: `python -m tests.long.small_phones [GAME...]`.

Every bundled game is played to its end by random taps, with its fewest and its most players, at 360x660 and 375x667.
"""

import argparse
import os
import sys
import tempfile

from tests.support.in_view import play_watched
from tests.support.web_rig import Served, chromium


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*")
    wanted, failed = parser.parse_args().games, False
    with tempfile.TemporaryDirectory() as home:
        os.environ["TABLERULES_HOME"] = home
        with Served() as served, chromium() as browser:
            library = served.config.library
            for game in wanted or [each.id for each, _ in library.games() if each.bundled]:
                allowed = library.load(game, [], {}).players
                for players in sorted({allowed[0], allowed[-1]}):
                    is_over, seen = play_watched(served, browser, game, players)
                    faults = sorted({fault for each in seen for fault in each["faults"]}) or ["unfinished"] * (not is_over)
                    drawings, scrolled = (sum(each[key] for each in seen) for key in ("drawings", "scrolled"))
                    verdict = ", ".join(faults) or "ok"
                    print(f"{game} for {players}: {verdict} ({drawings} drawings, felt scrolls in {scrolled})", flush=True)
                    failed |= bool(faults)
    sys.exit(failed)


if __name__ == "__main__":
    main()
