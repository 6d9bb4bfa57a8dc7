"""The compiler, which turns a merged ruleset into a game that can be played.

`checker` type checks the ruleset and lowers it to the intermediate representation of `ir`, `codegen` generates Python
functions from that, and `loader` drives the whole from a game's name. `english` puts a checked game into words. Start
reading at `loader/compiled.py`, whose constructor calls each stage in turn.

It may import `_syntax`, `_runtime`, `plugin` and `_base`. Inside it, each of `loader`, `codegen` and `checker` may
import those after it, and `ir` and `english`, which don't import each other.
"""
