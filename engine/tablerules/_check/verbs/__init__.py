"""The verbs of steps. Each is one function, marked `@verb`, that checks a step and writes it as statements."""

from tablerules._check.verbs import asking, cards, control, loops, plugins, values

__all__ = ["asking", "cards", "control", "loops", "plugins", "values"]
