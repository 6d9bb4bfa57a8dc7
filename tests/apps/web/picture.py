"""Remake docs/phones.png, the README's picture of the table: `python -m tests.apps.web.picture`."""

import io
import os
import tempfile

from PIL import Image, ImageDraw

from tests.support.paths import DOCS
from tests.support.web_rig import Client, Served, chromium, phone

PICTURE = DOCS / "phones.png"
SCREEN, RIM = {"width": 360, "height": 740}, 8


def after(table, moves):
    """Mia's link, once she has made so many moves, each as a sensible bot would, and is to move again."""
    from random import Random

    import tablerules

    mia, match = Client(table.seats[0]), table.game_session.runner.match
    for made in range(moves + 1):
        mia.until(lambda frame: "turn" in frame["play"])
        if made < moves:
            mia.do("move", text=str(tablerules.bot(match.game).choose(match.state.window(0), Random(1))))
    mia.close()
    return table.seats[0]


def main():
    with Served() as served, chromium() as browser:
        links = [
            after(served.table("hearts", "Mia=human,Ben=sensible,Nan=sensible,Leo=sensible", seed=4), 3),
            after(served.table("yahtzee", "Mia=human,Ben=sensible", seed=3), 14),
            after(served.table("rummy", "Mia=human,Ben=sensible,Nan=sensible", seed=2), 7),
        ]
        width, height = SCREEN["width"] + 2 * RIM, SCREEN["height"] + 2 * RIM
        sheet = Image.new("RGB", (len(links) * (width + 16) - 16, height), "white")
        for number, link in enumerate(links):
            page, left = phone(browser, link, SCREEN), number * (width + 16)
            page.wait_for_selector("[data-choice]")
            ImageDraw.Draw(sheet).rounded_rectangle([left, 0, left + width - 1, height - 1], 22, "#05090a")
            sheet.paste(Image.open(io.BytesIO(page.screenshot())), (left + RIM, RIM))
    sheet.quantize(256, Image.Quantize.MEDIANCUT, kmeans=3).save(PICTURE, optimize=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["TABLERULES_HOME"] = home
        main()
