"""Check the end of a deal on a small phone, in every bundled game: `python -m tests.long.finished_deals`.

The finished deal and its breakdowns must be inside the viewport, at 360 by 660, before anything of the next deal is
drawn. The suite checks a few games. Name games, as `GAME+VARIANT`, to check only those.
"""

import argparse
import os
import tempfile
from itertools import count
from pathlib import Path

from tests.support.finished_deals import check_deals
from tests.support.web_rig import Served, chromium


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*")
    parser.add_argument("--players", type=int, default=4, help="as near to this many as each game allows")
    parser.add_argument("--deals", type=int, default=2)
    parser.add_argument("--pictures", type=Path, help="a folder for a screenshot of each")
    asked, failed = parser.parse_args(), 0
    with tempfile.TemporaryDirectory() as home:
        os.environ["TABLERULES_HOME"] = home
        with Served() as served, chromium() as browser:
            library = served.config.library
            for game in asked.games or [each.id for each, _ in library.games() if each.bundled]:
                allowed, numbers = library.load(game.split("+")[0], game.split("+")[1:], {}).players, count(1)
                players = min(max(asked.players, allowed[0]), allowed[-1])

                def picture(page, game=game, numbers=numbers):
                    if asked.pictures:
                        page.screenshot(path=asked.pictures / f"{game}-{next(numbers)}.png")

                try:
                    deals = check_deals(served, browser, game, players, asked.deals, picture=picture)
                    print(f"{game}, {players} players: {f'{deals} checked' if deals else 'one deal'}", flush=True)
                except AssertionError as error:
                    print(f"{game}, {players} players: FAILED: {error}", flush=True)
                    failed += 1
    raise SystemExit(bool(failed))


if __name__ == "__main__":
    main()
