"""Gathers the commands."""

import sys
from collections.abc import Callable
from importlib import import_module
from inspect import cleandoc
from typing import Annotated, Any, NoReturn

import typer
from typer.core import TyperGroup

from referee.base.text import printable_lines
from referee.cli import shared
from referee.errors import GameFault
from referee.games.catalog import note_takers, reserved_names
from referee.games.guard import guarded
from referee.games.guard.diversion import real_exit
from referee.version import __version__

# The commands as help lists them, by who needs them.
GROUPS = {
    "For a bot's author": ("new", "check", "play", "match", "rerun", "tune", "games", "bots"),
    "For an organiser or teacher": ("tournament", "league", "report"),
    "For anyone with a log": ("replay", "verify", "export"),
    "For a game's author": ("check-game",),
}
COMMANDS = [name for names in GROUPS.values() for name in names]
_SHARED_MODULES = {"games": "listing", "bots": "listing"}
_EXAMPLE_GAME = reserved_names()[-1]


class GroupedCommands(TyperGroup):
    """Typer's own panels need rich. The arguments are click's, or typer's copies of those."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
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
    """The command line. If `first_word` is a command, the others are not even imported."""
    app = typer.Typer(
        cls=GroupedCommands,
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    note_takers[:] = [shared.note]
    app.callback(help=_help(_top))(_top)
    for name in [first_word] if first_word in COMMANDS else COMMANDS:
        function = name.replace("-", "_")
        module = import_module(f"referee.cli.{_SHARED_MODULES.get(name, function)}")
        command = getattr(module, function)
        app.command(name, help=_help(command))(guarded(give_up=_give_up)(command))
    return app


def _give_up(fault: GameFault) -> NoReturn:
    print(f"error: {printable_lines(str(fault))}", file=sys.stderr, flush=True)
    real_exit(fault.exit_code)


def _help(function: Callable[..., None]) -> str:
    """A docstring with a real game for `{game}`, and its examples kept from being rewrapped."""
    text = cleandoc(function.__doc__ or "").replace("{game}", _EXAMPLE_GAME)
    return text.replace("\nExamples:\n", "\n\b\nExamples:\n")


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

    `referee COMMAND --help` is each command's reference.

    Examples:
      referee play {game} random random
      referee new python my_bot --game {game}
      referee match {game} my_bot random
    """
