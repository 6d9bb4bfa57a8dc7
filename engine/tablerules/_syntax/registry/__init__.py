"""Which plugins there are, what they supply, and where rulesets are found."""

from tablerules._syntax.registry.records import KINDS, PluginInfo, PluginProblem, Provided
from tablerules._syntax.registry.registry import Registry, RegistrySpec
from tablerules._syntax.registry.ruleset_index import IndexEntry, RulesetIndex, Shadowed, home, user_folder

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
    "home",
    "user_folder",
]
