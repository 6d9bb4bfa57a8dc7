"""Determinization: dealing samples, which are whole games that agree with all that one seat knows.

A bot may not see hidden cards, so it searches samples from its information set. Start with `determinization.py`, which
deals them. The rest narrows them down by what the other players' moves gave away: `trail` keeps the recent moves,
`observation` replays each, `probing` finds what a formula's value implies, `hand_constraints` holds the result, and
`constraint_solver` makes a deal fit it. It may import `primitives`, `visibility`, `arithmetic` and `model` from
`_runtime`, and `plugin` and `_base`.
"""
