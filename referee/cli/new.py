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
        str, Option("--game", metavar="GAME", help="A name from `referee games`, or a Python file.")
    ],
    json: shared.Json = False,
) -> None:
    """Write a working bot to start from.

    It is one file with no dependencies, in which you edit one function, `choose`. py, js, c++ and
    golang name languages too. The starters need Java 16 or Go 1.18.

    `choose` returns one of `legal`. It is also given `view` (each line's words, by its first word),
    `events` (this game's so far: seat, kind and other words), `options` (every KEY=VALUE of the
    start line, as text), `seat`, `players`, `move_ms` and `bank_ms`. Spelling follows the language,
    and C has view() and option().

    `param` reads a number that was given with --set.

    Its dice follow the game's seed, so its games repeat. It lets a match reuse its process, so keep
    what you remember in `Game`, which is new for each game.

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
