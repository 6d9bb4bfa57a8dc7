"""Parses a YAML file into a tree of nodes, or finds all of its syntax errors."""

from __future__ import annotations

from tablerules._base.errors import Fault, Place, RulesetError, Source
from tablerules._base.limits import SYNTAX_FAULTS
from tablerules._syntax.parse import yaml_hints
from tablerules._syntax.parse.blanks import fill_sections
from tablerules._syntax.parse.nodes import Map

_REREAD = 200_000
"""How many characters may be parsed again in the search for more faults."""


def read_document(source: Source, warnings: list[Fault] | None = None) -> Map:
    """Parse a file into its top-level mapping, or raise a `RulesetError` with the syntax errors found.

    For error recovery, a line with a recognised mistake is patched and the file is parsed again. What is legal but
    probably not meant is added to `warnings`.
    """
    import yaml  # It is slow to import, and a file that was parsed in an earlier run needs none of it.

    from tablerules._syntax.parse.composer import Composer

    if odd := yaml_hints.odd_characters(source):
        raise RulesetError(*odd[:SYNTAX_FAULTS])
    if fences := [number for number, line in enumerate(source.lines, 1) if line.startswith("```")]:
        message, hint = "this line marks code on a page, and is no part of the ruleset", "delete it"
        raise RulesetError(*(Fault(message, Place(source, number), hint) for number in fences[:SYNTAX_FAULTS]))
    faults: list[Fault] = []
    text: str | None = source.text
    for _ in range(min(SYNTAX_FAULTS, 1 + _REREAD // (len(source.text) + 1))):
        if text is None:
            break
        composer = Composer(source, text)
        try:
            document = composer.document()
        except yaml.MarkedYAMLError as error:
            # The faulty value is blanked out and the file read again, so that one run reports every fault.
            found, text = yaml_hints.explain(error, source, text)
            faults += [*composer.faults, found]
            continue
        except RulesetError as error:
            faults += [*composer.faults, *error.faults]
            break
        faults += composer.faults
        if faults:
            break
        if warnings is not None:
            warnings += composer.warnings
        fill_sections(document)
        return document
    # One slip often shows in several ways, and the last that was found on its line says most.
    by_line = {each.place.line if each.place else 0: each for each in faults}
    raise RulesetError(*[by_line[line] for line in sorted(by_line)][:SYNTAX_FAULTS])
