"""The engine's process-wide caches, for tests that must see the work done again."""

from tablerules._ai.solver import solving
from tablerules._syntax.registry import discovery, registry
from tablerules.lab import _seating


def clear_caches():
    """Forget solved games, audits of strategies, the scan for installed plugins, and warnings already given."""
    solving._kept.clear()
    _seating._found.clear()
    discovery._scan.cache_clear()
    registry._told.clear()
