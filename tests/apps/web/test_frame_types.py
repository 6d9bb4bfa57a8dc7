"""The Python types of a frame, the page's typedefs and the JSON that is sent all agree."""

import json
import random

import pytest

from tablerules._apps.web.frame_types import Frame
from tests.support import frame_typedefs
from tests.support.frame_typedefs import misfits
from tests.support.web_rig import Client, Served


def test_the_typedefs_are_those_of_the_python_types():
    made = frame_typedefs.FILE.read_text(encoding="utf-8")
    assert made == frame_typedefs.typedefs(), "Run python -m tests.support.frame_typedefs"


@pytest.mark.slow
def test_frames_as_sent_are_of_their_type():
    heard = []
    with Served() as served:
        lobby = Client(served.table("pig").host)
        lobby.sync()
        heard += lobby.heard
        lobby.close()
        for game in ("kuhn-poker", "yahtzee", "rummy", "blackjack", "liars-dice"):
            client, rng = Client(served.table(game, "human,random").seats[0]), random.Random(1)
            for _ in range(25):
                client.sync()
                if client.until(lambda frame: frame["play"].get("turn") or frame["play"]["over"])["play"]["over"]:
                    break
                client.tap(rng)
            heard += client.heard
            client.close()
    frames = [each for each in map(json.loads, heard) if each["type"] == "frame"]
    assert len(frames) > 50
    assert {fault for frame in frames for fault in misfits(frame, Frame)} == set()


def test_a_frame_that_is_not_of_its_type_is_noticed():
    frame = {"type": "frame", "chairs": [{"id": 1}], "host": True, "notice": None, "extra": 0}
    found = list(misfits(frame, Frame))
    assert "frame.extra is not declared" in found
    assert "frame.chairs[0].id is 1, and not string" in found
    assert "frame.chairs[0].name is missing" in found
