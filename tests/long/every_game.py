"""Play every bundled game to its end by taps alone, at 360 pixels: `python -m tests.long.every_game [GAME...]`.

With `--pictures FOLDER` it also writes sheets of screenshots: early, in the middle and at the end, on a phone and on a
tablet. The suite plays only some of the games, as all of them take minutes.
"""

import argparse
import io
import os
import tempfile
from pathlib import Path

from tests.support.tapped_games import play
from tests.support.web_rig import PHONE, Served, chromium


def contact_sheet(pictures, path):
    from PIL import Image

    images = [Image.open(io.BytesIO(each)) for size in zip(*pictures, strict=True) for each in size]
    images = [each.resize((each.width * PHONE["height"] // each.height, PHONE["height"])) for each in images]
    sheet, left = Image.new("RGB", (sum(each.width + 8 for each in images), PHONE["height"]), "white"), 0
    for each in images:
        sheet.paste(each, (left, 0))
        left += each.width + 8
    sheet.save(path)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*")
    parser.add_argument("--pictures", type=Path)
    asked, failed = parser.parse_args(), 0
    with tempfile.TemporaryDirectory() as home:
        os.environ["TABLERULES_HOME"] = home
        with Served() as served, chromium() as browser:
            for game in asked.games or [each.id for each, _ in served.config.library.games() if each.bundled]:
                pictures = [] if asked.pictures else None
                try:
                    print(f"{game}: over after {play(served, browser, game, pictures)} taps", flush=True)
                    assert not served.complaints, served.complaints
                except AssertionError as error:
                    print(f"{game}: FAILED: {error} {served.complaints}", flush=True)
                    failed, served.complaints[:] = failed + 1, []
                if pictures:
                    asked.pictures.mkdir(parents=True, exist_ok=True)
                    contact_sheet(pictures, asked.pictures / f"{game}.png")
    raise SystemExit(bool(failed))


if __name__ == "__main__":
    main()
