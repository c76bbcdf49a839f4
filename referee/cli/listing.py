"""referee games, referee bots"""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Annotated

from typer import Argument

from referee.base.text import printable
from referee.cli import shared
from referee.engine.game_process import find_game, installed_game, openspiel_games
from referee.errors import GameFault, InputError
from referee.games import Game, openspiel
from referee.games.catalog import (
    installed_names,
    openspiel_version,
    player_counts,
    sample_deals,
)
from referee.games.options import format_value, settle_options
from referee.games.outside import require_listed_moves
from referee.games.sides import Sides, has_teams, sides_of, table_sizes


@contextmanager
def _installed() -> Iterator[list[Game]]:
    """The games that load. One that exits or loops is an error, once the others are shown."""
    found, faults = [], []
    for name in installed_names():
        try:
            game = installed_game(name)
            _default_sides(game)  # so that a fault in them does not cut the list short
            found.append(game)
        except InputError as error:
            shared.note(f"warning: {error}")
        except GameFault as fault:
            faults.append(str(fault))
    yield found
    if faults:
        raise GameFault("\n".join(faults))


def games(
    name: Annotated[
        str | None,
        Argument(
            metavar="GAME", help="Show only this game. `openspiel` lists all of OpenSpiel's games."
        ),
    ] = None,
    json: shared.Json = False,
) -> None:
    """List the installed games and their options.

    Examples:
      referee games
      referee games {game}
    """
    if name and name.lower() in (openspiel.NAME, openspiel.PREFIX):
        _print_openspiel(json)
        return
    with nullcontext([find_game(name)]) if name else _installed() as chosen:
        if json:
            shared.print_json({"games": [_game_json(game) for game in chosen]})
            return
        for game in chosen:
            _print_game(game)
        if not name:
            print(f"{openspiel.PREFIX}NAME: OpenSpiel's games; see `referee games openspiel`")


def _print_game(game: Game) -> None:
    print(_heading(game))
    for option in game.options:
        setting = f"{option.name}={format_value(option.default)}"
        about = f"{option.help} ({option.allowed})".lstrip()
        print(printable(f"  {setting:<16} {about}"))
    if samples := sample_deals(game):
        print(printable(f"  {'--deals':<16} {', '.join(samples)}, or `samples` for all"))


def _print_openspiel(json: bool) -> None:
    playable, refused = openspiel_games()
    if json:
        shared.print_json({"games": [_game_json(game) for game in playable], "refused": refused})
    else:
        print(*map(_heading, playable), "", *refused.values(), "", sep="\n")
        print(f"For a game's options, run `referee games {openspiel.PREFIX}NAME`.")


def _heading(game: Game) -> str:
    return printable(f"{game.name} ({_table(game)}): {game.description}")


def _default_sides(game: Game) -> dict[int, Sides]:
    if openspiel_version(game):  # it would have to be loaded, which may need options
        return {players: tuple(range(players)) for players in game.players}
    options = settle_options(game.options, {})
    return {players: sides_of(game, players, options) for players in table_sizes(game, options)}


def _table(game: Game) -> str:
    tables = _default_sides(game)
    if not any(map(has_teams, tables.values())):
        return f"{player_counts(game)} players"
    seats = " or ".join(dict.fromkeys(str(len(sides)) for sides in tables.values()))
    return f"{' or '.join(map(str, tables))} sides in {seats} seats"


def _game_json(game: Game) -> dict[str, object]:
    return {
        "name": game.name,
        "description": game.description,
        "rules": game.rules,
        "players": list(game.players),
        "sides": list(_default_sides(game).values()),
        "options": [
            {"name": o.name, "default": o.default, "allowed": o.allowed, "help": o.help}
            for o in game.options
        ],
        "deals": {name: str(file) for name, file in sample_deals(game).items()},
    }


def bots(
    game: Annotated[
        str | None,
        Argument(metavar="GAME", help="List only this game's bots. Default: every game's."),
    ] = None,
    json: shared.Json = False,
) -> None:
    """List the sample bots.

    Examples:
      referee bots {game}
    """
    with nullcontext([find_game(game)]) if game else _installed() as chosen:
        _print_samples(chosen, json)


def _print_samples(chosen: list[Game], json: bool) -> None:
    from referee.bots.samples import sample_description, sample_files

    for rules in chosen:
        require_listed_moves(rules, "every sample bot")
    samples = {rules.name: sample_files(rules.name) for rules in chosen}
    if json:
        rows = [
            {
                "game": owner,
                "name": name,
                "description": sample_description(file),
                "file": str(file),
            }
            for owner, files in samples.items()
            for name, file in files.items()
        ]
        shared.print_json({"bots": rows})
        return
    for owner, files in samples.items():
        print(owner)
        for name, file in files.items():
            print(f"  {name:<10} {sample_description(file)}")
