"""The command `referee new`."""

import shlex
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from referee.base.text import printable
from referee.bots.languages import all_languages, find_language
from referee.cli import shared

_CHOICES = ", ".join(language.name for language in all_languages() if language.starter)


def new(
    language: Annotated[str, Argument(metavar="LANGUAGE", help=f"One of {_CHOICES}.")],
    folder: Annotated[Path, Argument(metavar="DIR", help="A new or empty folder for the bot.")],
    game: Annotated[
        str,
        Option(
            "--game",
            metavar="GAME",
            help="A game that `referee games` lists, or a game's Python file.",
        ),
    ],
    json: shared.Json = False,
) -> None:
    """Write a working bot to start from.

    The starter is one file with no dependencies. It plays at random until you edit its function
    `choose`, which returns the move to play.

    `choose` can read:
      legal             The legal moves; it must return one of them
      view              What the bot can see: each line's words, by its first word
      events            What has happened in this game: seat, kind and other words
      options           Every KEY=VALUE of the start line, as text
      seat, players     The bot's seat, and the number of seats
      move_ms, bank_ms  The time for this move, and the time in reserve

    Each language spells these in its own style, and C has the functions view() and option(). The
    function `param` reads a number that was given with --set.

    The starter seeds its random numbers from the game, so its games can be repeated. One process
    may play many games, so keep anything that you remember in the `Game` object that `choose` is
    given. That object is new for each game.

    You can also write py, js, c++ or golang for the language. The Java starter needs Java 16, and
    the Go starter needs Go 1.18.

    Examples:
      referee new python my_bot --game {game}
      referee new rust bots/fast --game {game}
    """
    from referee.bots.spec import path_spec
    from referee.bots.starters import create_starter, parse_language
    from referee.bots.toolchains import MissingToolchain
    from referee.engine.game_process import find_game
    from referee.games.options import settle_options
    from referee.games.outside import require_listed_moves
    from referee.games.sides import table_sizes

    language, rules = parse_language(language), find_game(game)
    require_listed_moves(rules, "a starter", "start from that game's own starter kit")
    file = create_starter(language, folder, rules)
    bot = path_spec(folder, rules.name)
    rival = "sample:random" if Path("random").exists() else "random"
    sizes = table_sizes(rules, settle_options(rules.options, {}))
    commands = [
        ["check", game, bot],
        ["play", game, bot, *[rival] * (sizes[0] - 1)],
        *([["match", game, bot, rival]] if 2 in sizes else []),
    ]
    lines = [shlex.join(["referee", *words]) for words in commands]
    if json:
        shared.print_json({"language": language, "file": str(file), "next": lines})
    else:
        print(printable(f"Wrote {file}, which plays at random. Edit its `choose`, and try:"))
        print("", *(f"  {printable(line)}" for line in lines), sep="\n")
    try:
        for tool in find_language(language).tools():
            tool.path()
    except MissingToolchain as error:
        shared.note(f"warning: {error}")
