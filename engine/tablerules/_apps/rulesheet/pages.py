"""The manual's pages for the bundled games. `python -m tablerules._apps.rulesheet.pages FOLDER` writes them."""

from __future__ import annotations

from pathlib import Path

import click

from tablerules._apps.rulesheet.compose import compose, player_counts
from tablerules._apps.rulesheet.content import Section
from tablerules._apps.rulesheet.render import as_markdown, escaped, markdown_block
from tablerules._base.text import listed
from tablerules._compiler.english.inflection import capital, label, with_full_stop
from tablerules._compiler.english.items import Headword, Item, Verbatim
from tablerules._compiler.loader.game import Game, compiled, load
from tablerules._compiler.loader.recipe import parsed
from tablerules._syntax.merge.layers import Layer
from tablerules._syntax.merge.shorthand import desugar
from tablerules._syntax.parse import access
from tablerules._syntax.registry import Registry, RulesetIndex

COMMAND = "python -m tablerules._apps.rulesheet.pages docs/games"
_NOTICE = f"<!-- Made from the rulesets by `{COMMAND}`. Edit those, not this page. -->\n"


def pages() -> dict[str, str]:
    """Each page's text, by its file's name."""
    entries = [entry for plugin in Registry.load(installed=False).plugins for entry in RulesetIndex.supplied_by(plugin)]
    layers = sorted((Layer.of(parsed(entry.source())[0]) for entry in entries), key=lambda layer: layer.id)
    games = [load(layer.id, installed_plugins=False) for layer in layers if layer.kind == "game"]
    variants = {game: [each for each in layers if game.id in _games(each)] for game in games}
    found = {f"{game.id}.md": _page(game, variants[game]) for game in games}
    return {"README.md": _index(variants, [layer for layer in layers if layer.suits_any]), **found}


def _games(layer: Layer) -> list[str]:
    return [name.text for name in layer.names("of")]


def _variant(layer: Layer) -> Item:
    document, items = desugar(layer.document), []
    for key, lead in (("needs", "It switches on"), ("excludes", "It can't be played with")):
        if names := layer.names(key):
            items.append(Item([f"{lead} {listed(name.text for name in names)}."]))
    for name, option in access.definitions(document, "options"):
        default, about = access.text(option, "default"), access.text(option, "about")
        items.append(
            Item(["Option ", Verbatim(name.text), f" ({default})" * bool(default), with_full_stop(f": {about}")])
        )
    rulings = access.section(document, "rulings")
    for each in rulings.entries:
        if access.text(rulings, each) not in ("remove", "base"):
            items.append(Item([f"Ruling on {label(each)}: {access.text(rulings, each)}"]))
    return Item([Headword(capital(layer.title)), " (", Verbatim(layer.id), f"): {layer.about}"], items=items)


def _page(game: Game, variants: list[Layer]) -> str:
    sheet = compose(game, None)
    intro = Item(["To play it: ", Verbatim(f"tablerules play {game.id}"), "."])
    if variants:
        example = Verbatim(f"tablerules rules {game.id}+{variants[0].id}")
        lead = ["Join any of these to the game with a plus. ", example, " prints the rules as they then stand."]
        sheet.sections.append(Section("Variants", [Item(lead, items=[_variant(each) for each in variants])]))
    heading, _, rest = as_markdown(sheet).partition("\n\n## ")
    others = "See also the [variants for any game](README.md#variants-for-any-game).\n"
    return f"{_NOTICE}{heading} {markdown_block(intro)}\n\n## {rest}\n{others}"


def _index(variants: dict[Game, list[Layer]], for_any: list[Layer]) -> str:
    rows = [
        f"| [{escaped(game.title)}]({game.id}.md) | `{game.id}` | {player_counts(game).rpartition(' ')[0]} "
        f"| {escaped(compiled(game).ruleset.game.about)} | {', '.join(f'`{each.id}`' for each in own)} |"
        for game, own in variants.items()
    ]
    return "\n".join(
        [
            f"{_NOTICE}# The games\n",
            "Each page has a game's rules, options, rulings and variants. For a sheet with your own house rules, run",
            "`tablerules rules GAME+VARIANT`; add `--format html` for a page to print.\n",
            "| game | id | players | about | variants |",
            "|---|---|---|---|---|",
            *rows,
            "\n## Variants for any game\n",
            markdown_block(Item([], items=[_variant(each) for each in for_any])) + "\n",
        ]
    )


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    """Write a page for each bundled game into FOLDER, and an index."""
    folder.mkdir(parents=True, exist_ok=True)
    written = pages()
    for name, text in written.items():
        (folder / name).write_text(text, encoding="utf-8", newline="\n")
    for path in folder.glob("*.md"):
        if path.name not in written and path.read_text(encoding="utf-8").startswith(_NOTICE):
            path.unlink()


if __name__ == "__main__":
    main()
