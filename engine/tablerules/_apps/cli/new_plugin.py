"""`tablerules new plugin NAME`: a package that installs, passes its own test and adds a game."""

from __future__ import annotations

import keyword
import re
import sys
from importlib.resources import files
from pathlib import Path

import click

from tablerules._base.errors import Fault, UsageError, fault
from tablerules._base.shell import command_line, install_command
from tablerules._syntax.registry import Registry, RulesetIndex

_FILES = {
    "pyproject.toml": "pyproject.toml.jinja",
    "README.md": "README.md.jinja",
    "src/{package}/__init__.py": "plugin.py.jinja",
    "src/{package}/rulesets/{id}.yaml": "game.yaml.jinja",
    "tests/test_{package}.py": "test.py.jinja",
}


@click.command("plugin")
@click.argument("name")
def plugin_command(name: str) -> None:
    """Write the folder NAME, a plugin to change into your own."""
    import jinja2

    folder = Path(name)
    names = _names(folder.name)
    if folder.exists() or folder.is_symlink():
        raise fault(f"`{folder}` is already there, and was left as it is", hint="choose another name, or move it away")
    if not folder.parent.is_dir():
        raise UsageError(Fault(f"there is no folder `{folder.parent}`", hint="make it first"))
    if any(each.id.casefold() == names["id"] for each in RulesetIndex(Registry.load()).games()):
        hint = "the plugin's game takes its name, so choose another"
        raise UsageError(Fault(f"there is already a game called `{names['id']}`", hint=hint))
    jinja = jinja2.Environment(keep_trailing_newline=True, undefined=jinja2.StrictUndefined)
    templates = files(__package__) / "new_plugin_files"
    folder.mkdir()
    for target, template in _FILES.items():
        path = folder / target.format(**names)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(jinja.from_string((templates / template).read_text("utf-8")).render(names), "utf-8")
    where = str(folder) if len(folder.parts) > 1 else f"./{folder}"
    install = install_command("-e", where, "pytest")
    test = command_line(*(["pytest"] if install.startswith("pip ") else [sys.executable, "-m", "pytest"]), where)
    click.echo(f"Wrote {folder}. Next:\n  {install}\n  {test}")
    click.echo(f"  tablerules play {names['id']}")


def _names(name: str) -> dict[str, str]:
    """The template variables for a plugin of this name: its id, prefix, package and title.

    The package takes a prefix, so that no name can displace a module that Python or another package has.
    """
    words = re.split(r"[-_ .]+", name.lower().strip("-_ ."))
    words = words[1:] if words[0] == "tablerules" else words
    id, prefix = "-".join(words), "_".join(words)
    if not re.fullmatch(r"[a-z][a-z0-9-]{0,39}", id) or keyword.iskeyword(prefix) or id in ("plugins", "any"):
        hint = "use up to 40 letters from a to z, digits and hyphens, with a letter first, such as `lucky-dip`"
        raise UsageError(Fault(f"`{name}` can't be the name of a plugin", hint=hint))
    title = " ".join(words).title()
    return {"id": id, "prefix": prefix, "package": f"tablerules_{prefix}", "title": title}
