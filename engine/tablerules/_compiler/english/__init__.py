"""Describes a checked game in English, for the rules sheet, help and refusals.

Start with `dependency_graph`, which the checker fills in. From that and `changes`, `prose` decides which of the
authors' own sentences are still true. Where one is stale or missing, text is generated from the rule: `meanings`
simplifies its formulas, and `nouns`, `clauses`, `step_sentences` and `definitions`, whose writers each build on the one
before, put it into words. `sentences` is the entry point during play. This package may import `_syntax`, `_runtime`,
`plugin` and `_base`, but nothing else in `_compiler`.
"""
