"""Write commands.md from the text of `referee COMMAND --help`.

python docs/reference/make_commands.py
"""

import re
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from typer.main import get_command

from referee.cli.app import GROUPS, make_app

PAGE = Path(__file__).with_name("commands.md")
INTRODUCTION = """\
<!-- make_commands.py writes this page. Edit the help in referee/cli/, and run it again. -->

# Commands

This page has the same text as `referee COMMAND --help`, for every command. `referee --version` prints the version.

A time needs a unit, as in `500ms`, `2s` or `1m`. So does a size, as in `512MB` or `2GB`.
[Matches](matches.md#output-and-exit-status) explains the exit status that all commands share."""  # noqa: E501
# A flag that this many commands take, with the same help, is described once.
SHARED_FROM = 4
Row = tuple[str, str]


def page() -> str:
    """Return the page's Markdown."""
    group: Any = get_command(make_app())
    commands = group.commands
    uses = Counter(row for command in commands.values() for row in _flags(command))
    shared = [row for row, count in uses.items() if count >= SHARED_FROM]
    parts = [INTRODUCTION]
    for title, names in GROUPS.items():
        summaries = [
            (f"[`{name}`](#referee-{name})", commands[name].help.partition("\n")[0])
            for name in names
        ]
        parts.append(_table((title, "What it does"), summaries))
    for name, command in sorted(commands.items()):
        parts += _section(name, command, shared)
    parts += [
        "## Shared flags",
        "Each command's section says which of these flags it takes.",
        _table(("Flag", "Meaning"), shared),
    ]
    return "\n\n".join(parts) + "\n"


def _section(name: str, command: Any, shared: list[Row]) -> Iterator[str]:
    """Yield the blocks of Markdown that describe one command."""
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    usage = " ".join(["referee", name, *map(_argument_form, arguments), "[FLAGS]"])
    yield from (f"## `referee {name}`", f"```text\n{usage}\n```")
    for paragraph in command.help.split("\n\n"):
        yield _list(paragraph) if paragraph.startswith("\b") else _wrap(_mark_up(paragraph))
    flags = _flags(command)
    rows = [(f"`{each.metavar.strip('[].')}`", _mark_up(each.help)) for each in arguments]
    yield _table(("Argument or flag", "Meaning"), rows + [r for r in flags if r not in shared])
    if common := [form.strip("`").split()[0] for form, text in flags if (form, text) in shared]:
        listed = ", ".join(f"`{flag}`" for flag in common)
        yield _wrap(f"It also takes these [shared flags](#shared-flags): {listed}.")


def _argument_form(argument: Any) -> str:
    name = str(argument.metavar).strip("[].") + ("..." if argument.nargs < 0 else "")
    return name if argument.required else f"[{name}]"


def _flags(command: Any) -> list[Row]:
    """Return how each of a command's flags is written, and its help."""
    rows = []
    for flag in command.params:
        if flag.param_type_name == "option":
            form = " ".join([" / ".join(flag.opts + flag.secondary_opts), flag.metavar or ""])
            text = _mark_up(flag.help) + (" It is required." if flag.required else "")
            if flag.default and flag.show_default and not flag.required:
                text += f" Default: `{flag.default}`."
            rows.append((f"`{form.strip()}`", text))
    return rows


def _list(paragraph: str) -> str:
    """Turn a heading with indented lines into a block of commands, a table or a list."""
    _, heading, *lines = (line.strip() for line in paragraph.splitlines())
    if heading == "Examples:":
        return "\n".join(["```sh", *lines, "```"])
    if all("  " in line for line in lines):
        cells = (line.partition("  ") for line in lines)
        rows = [(f"`{names}`".replace(", ", "`, `"), _mark_up(text)) for names, _, text in cells]
        return f"{_mark_up(heading)}\n\n{_table(('Name', 'Meaning'), rows)}"
    return "\n".join([_mark_up(heading), "", *(f"- {_mark_up(line)}" for line in lines)])


def _mark_up(text: str) -> str:
    """Show the flags in plain text as code, and make the manual's pages into links."""
    pieces = " ".join(text.split()).split("`")
    for number in range(0, len(pieces), 2):
        piece = re.sub(r"--[a-z]+(-[a-z]+)*", r"`\g<0>`", pieces[number])
        pieces[number] = re.sub(r"(docs|protocols)/\S+\.md", r"[\g<0>](../../\g<0>)", piece)
    return "`".join(pieces)


def _wrap(text: str) -> str:
    return textwrap.fill(text, 120, break_on_hyphens=False, break_long_words=False)


def _table(titles: Row, rows: Iterable[Row]) -> str:
    return "\n".join(f"| {left} | {right} |" for left, right in [titles, ("---", "---"), *rows])


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
