"""Loads plugins, records what they supply, and finds ruleset files by id.

Start with `registry.Registry`, which finds plugins by `discovery` and checks them by `validation`. Then read
`ruleset_index.RulesetIndex`, which indexes files by their `headers`. This package may import `_syntax.parse`, `plugin`
and `_base`.
"""

from tablerules._syntax.registry.records import KINDS, PluginInfo, PluginProblem, Provided
from tablerules._syntax.registry.registry import Registry, RegistrySpec
from tablerules._syntax.registry.ruleset_index import IndexEntry, RulesetIndex, Shadowed, user_folder

__all__ = [
    "KINDS",
    "IndexEntry",
    "PluginInfo",
    "PluginProblem",
    "Provided",
    "Registry",
    "RegistrySpec",
    "Shadowed",
    "RulesetIndex",
    "user_folder",
]
