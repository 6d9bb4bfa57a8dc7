"""Plays every bundled game and variant at random, and looks for a board or a button that tells a secret.

python -m tests.long.every_board
"""

import sys

import tablerules
from tests.support.boards import leaks, table
from tests.support.paths import RULESETS


def main():
    faults = 0
    for file in sorted(RULESETS.glob("*/*.yaml")):
        game = file.parent.name
        if (file.parent / f"{game}.yaml").exists():
            loaded = tablerules.load(game, [file.stem] * (file.stem != game))
            if found := leaks(table(loaded), 120, every=5):
                faults += 1
                print(f"{loaded.name}: a secret shows after moves {found}")
    print(f"{faults} faults")
    return faults


if __name__ == "__main__":
    sys.exit(main())
