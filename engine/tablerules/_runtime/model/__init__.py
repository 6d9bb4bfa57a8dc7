"""The data model of a game in play: a flat list of slots, and the things, cards and dice that they hold.

Start with `slots.py`, which numbers the slots that every game has, and then `setup.py`, which describes a ruleset's
own. A card is an int (its token), a pile is the number of its slot, and a set of seats or cards is a bitmask. It is the
lowest layer of `_runtime`, and may import only `plugin` and `_base`.
"""
