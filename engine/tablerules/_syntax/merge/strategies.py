"""Merges a variant's lines into one of its game's bot strategies. Both are lists of lines, each for one move."""

from __future__ import annotations

from tablerules._syntax.merge.combine import DefinitionMerger, Path
from tablerules._syntax.parse import access
from tablerules._syntax.parse.nodes import Map, Node, Seq


def merge_strategy(merger: DefinitionMerger, old: Seq, new: Seq, path: Path) -> None:
    """Merge the new lines of a strategy into `old`, in place.

    With `base` among them, the new lines go round the old ones, just as they are written. Otherwise a move's first new
    line changes its first old one, and so on. Any more follow the last of those.
    """
    earlier = [line for line in old.items if isinstance(line, Map)]
    changed: dict[str, list[Map]] = {}
    has_base = access.uses_base(new)
    before: list[Node] = []
    after: list[Node] = []
    adding = before
    for line in new.items:
        if not isinstance(line, Map):
            adding = after
            continue
        [(move, value)] = line.entries.items()
        same, done = [each for each in earlier if move in each], changed.setdefault(move, [])
        if access.is_word(value, "remove"):
            merger.merge_into(_by_move(earlier, old), line, path)
            old.items = [each for each in old.items if each not in same]
            earlier = [each for each in earlier if each not in same]
            done.clear()
        elif not has_base and len(done) < len(same):
            done.append(same[len(done)])
            merger.merge_into(done[-1], line, path)
        else:
            if gone := merger.removed.get((*path, move)):
                merger.warn_of_strategy(line, gone, (*path, move))
            merger.note((*path, move), "adds", line)
            if done:
                old.items.insert(old.items.index(done[-1]) + 1, line)
                done.append(line)
            else:
                adding.append(line)
    old.items = [*before, *old.items, *after]


def _by_move(lines: list[Map], strategy: Seq) -> Map:
    return Map({move: each for line in lines for move, each in line.entries.items()}, {}, strategy.place)
