"""For `.ci/installs`: the installed package serves every file of the given folder, and a whole game, with no network.

In the server's process, looking up a name or connecting to anything ends it.
"""

import sys
import urllib.request
from pathlib import Path
from random import Random

from tests.support.web_rig import Client, Command

OFFLINE = """
import os, runpy, sys

def forbid(event, details):
    if event.startswith(("socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostby")):
        print("It reached for the network:", event, details, file=sys.stderr, flush=True)
        os._exit(1)

sys.addaudithook(forbid)
runpy.run_module("tablerules", run_name="__main__")
"""


def main(static):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with Command("pig", "--seats", "Mia=human,sensible", "--set", "target=10", python=["-c", OFFLINE]) as served:
        files = [each for each in static.rglob("*") if each.is_file()]
        assert len(files) > 20
        for path in files:
            name = path.relative_to(static).as_posix().removesuffix("index.html")
            with opener.open(served.host.partition("#")[0] + name) as response:
                assert response.read() == path.read_bytes(), name
        mia, rng = Client(served.seats[0]), Random(1)
        while not mia.until(lambda frame: "turn" in frame["play"] or frame["play"]["over"])["play"]["over"]:
            mia.tap(rng)
        mia.send("rules")
        assert mia.answer("rules")["title"] == "Pig"
        mia.close()
        assert "network" not in served.stop()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
