"""Which plugins there are, what they supply, and where rulesets are found."""

from tablerules._syntax.registry.records import KINDS, PluginInfo, PluginProblem, Provided
from tablerules._syntax.registry.registry import Registry, RegistrySpec
from tablerules._syntax.registry.ruleset_index import Entry, Shadowed, Shelf, home, user_folder

__all__ = [
    "KINDS",
    "Entry",
    "PluginInfo",
    "PluginProblem",
    "Provided",
    "Registry",
    "RegistrySpec",
    "Shadowed",
    "Shelf",
    "home",
    "user_folder",
]
