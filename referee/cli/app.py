"""Builds the command line and its help from the commands' functions."""

import re
import warnings
from collections.abc import Callable
from importlib import import_module
from inspect import cleandoc
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from referee.base.text import printable
from referee.games.catalog import GameReplaced
from referee.version import __version__

# The commands as help lists them, by who needs them.
GROUPS = {
    "For a bot's author": (
        "new",
        "check",
        "play",
        "match",
        "review",
        "rerun",
        "tune",
        "submit",
        "games",
        "bots",
    ),
    "For an organiser or teacher": ("tournament", "grade", "league", "serve", "report"),
    "For anyone with a log": ("replay", "verify", "export"),
    "For a game's author": ("check-game",),
}
COMMANDS = [name for names in GROUPS.values() for name in names]
_SHARED_MODULES = {"games": "listing", "bots": "listing"}
_EXAMPLE_GAME = "dominoes"
_format_other_warning = warnings.formatwarning


class GroupedCommands(TyperGroup):
    """Lists the commands in `GROUPS` in the help, without the slow import of typer's panels."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        """Write the list. The arguments are click's objects, or typer's copies of those."""
        width = max(map(len, COMMANDS))
        for title, names in GROUPS.items():
            rows = [
                (name.ljust(width), self.commands[name].get_short_help_str(formatter.width))
                for name in names
                if name in self.commands
            ]
            with formatter.section(title):
                formatter.write_dl(rows)


def make_app(first_word: str = "") -> typer.Typer:
    """Build the command line. If `first_word` is a command, the others are not even imported."""
    app = typer.Typer(
        cls=GroupedCommands,
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    warnings.formatwarning = _format_warning
    app.callback(help=_help(_top))(_top)
    for name in [first_word] if first_word in COMMANDS else COMMANDS:
        function = name.replace("-", "_")
        module = import_module(f"referee.cli.{_SHARED_MODULES.get(name, function)}")
        command = getattr(module, function)
        app.command(name, help=_help(command))(command)
    return app


def _format_warning(message: Warning | str, *details: Any, **more: Any) -> str:
    """Show the referee's own warning as a note, with no file or line."""
    if isinstance(message, GameReplaced):
        return f"note: {printable(str(message))}\n"
    return _format_other_warning(message, *details, **more)


def _help(function: Callable[..., None]) -> str:
    """Make a command's help from its docstring: fill in `{game}`, and keep lists unwrapped.

    A list is a paragraph with a heading and indented rows, such as the examples.
    """
    text = cleandoc(function.__doc__ or "").replace("{game}", _EXAMPLE_GAME)
    return re.sub(r"(?<=\n\n)(?=.*:\n  )", "\b\n", text)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"referee {__version__}")
        raise typer.Exit


def _top(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """A referee for game-playing programs.

    Run `referee COMMAND --help` to see what a command does, and its flags.

    Examples:
      referee play {game} random random
      referee new python my_bot --game {game}
      referee match {game} my_bot random
    """
