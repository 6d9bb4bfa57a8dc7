"""docs/commands.md is made from the commands' own help. Run this file to remake it."""

import click

from tablerules._apps.cli import cli
from tests.support.paths import DOCS

PAGE = DOCS / "commands.md"
OPENING = """\
# Commands

GAME is a game's id, a path that ends in `.yaml` or `.yml`, or either with variants: `thousands+bust+ours.yaml`. A
variant's file alone means its game with that variant. Seats count from 1 here, and from 0 in JSON.

Results go to stdout, and messages and progress to stderr. The exit status is 0 for success, 1 for a faulty file or a
failed test, 2 for wrong usage such as an unknown game, and 130 after Ctrl-C. Every command takes `--debug`, which shows
tracebacks, and `--help`. Many take these:
"""
SHARED = ("variants", "settings", "plugins", "no_plugins")


def commands(group=cli, parent=None):
    """Each command that does something, with its context."""
    parent = parent or click.Context(group, info_name="tablerules")
    for name in group.list_commands(parent):
        command = group.get_command(parent, name)
        context = click.Context(command, parent, name)
        yield from commands(command, context) if isinstance(command, click.Group) else [(command, context)]


def table(flags, context):
    cells = [each.get_help_record(context) for each in flags]
    rows = ["| `{}` | {} |".format(flag.replace("|", "\\|"), " ".join(text.split())) for flag, text in cells]
    return ["\n".join(["| flag | meaning |", "|---|---|", *rows]) + "\n"] if rows else []


def page():
    parts = [OPENING]
    for command, context in commands():
        flags = [each for each in command.params if isinstance(each, click.Option) and each.name != "debug"]
        shared = [each for each in flags if each.name in SHARED]
        if command.name == "play":
            parts[1:1] = table(shared, context)
        arguments = [each.make_metavar(context) for each in command.params if isinstance(each, click.Argument)]
        parts.append(f"## `{' '.join([context.command_path, *arguments])}`\n")
        parts += [" ".join(paragraph.split()) + "\n" for paragraph in command.help.split("\n\n")]
        parts += table([each for each in flags if each not in shared], context)
        parts += [f"Also {', '.join(f'`{each.opts[0]}`' for each in shared)}.\n"] if shared else []
    return "\n".join(parts)


def test_the_page_is_current():
    assert PAGE.read_text(encoding="utf-8") == page(), "run `python -m tests.apps.cli.test_command_reference`"


def test_every_flag_is_explained():
    flags = [each for command, _ in commands() for each in command.params if isinstance(each, click.Option)]
    assert len(flags) > 50
    assert [each.name for each in flags if not each.help] == []


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
