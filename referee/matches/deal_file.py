"""Reads what `play --deal` takes: a deal, or a log."""

from collections.abc import Mapping
from pathlib import Path

from referee.base.text import pick
from referee.base.yamlfile import read_yaml
from referee.catalog import running
from referee.engine.replay import game_of
from referee.errors import InputError
from referee.games import Deal, Game, ImpossibleDeal
from referee.games.options import Value, settle_options
from referee.logs.read import format_of, log_from


def read_deal(
    path: Path, game: Game, players: int, chosen: Mapping[str, object]
) -> tuple[Deal, dict[str, Value], str | None]:
    """The deal, the options (a log's, under those `chosen`), and a log's seed."""
    node = read_yaml(path)
    options, seed = settle_options(game.options, chosen), None
    if format_of(node):
        log = log_from(node)
        game_of(log, str(path), game)
        found = node.fields(("deal",), ("options",), extras=True)
        logged = found["options"].pairs() if "options" in found else {}
        kept = {name: value for name, value in logged.items() if not pick(name, chosen)}
        options, seed = settle_options(game.options, {**kept, **chosen}), log.seed
        node = found["deal"]
    elif len(node.pairs()) == 1 and (wrapper := pick("deal", node.pairs())):
        node = node.pairs()[wrapper]
    parts = node.pairs()
    with running(game):
        try:
            return game.check_deal(node.data() or {}, players, options), options, seed
        except ImpossibleDeal as error:
            key = error.key if error.key in parts else pick(error.key, parts)
            problem = f"impossible {game.name} deal: {error}"
            raise (parts[key].error(problem) if key else InputError(f"{path}: {problem}")) from None
