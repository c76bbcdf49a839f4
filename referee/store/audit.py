"""Checks that a log in a run folder is the game that the run scheduled there."""

from collections.abc import Mapping

from referee.base.text import quoted
from referee.errors import LogFault
from referee.games import Dice, Game
from referee.logs.model import Log
from referee.store.series import Series
from referee.store.settings import RunSettings


def check_scheduled(
    log: Log,
    file: str,
    game: Game,
    settings: RunSettings,
    series: Series,
    number: int,
    hashes: Mapping[str, str],
) -> None:
    """Raises `LogFault`. It does not judge the moves."""
    seats, seed = series.seats(number), series.deal_seed(number)
    comparisons = (
        ("game", log.game, settings.game),
        ("players", log.names, list(seats)),
        ("options", dict(log.options), dict(settings.options)),
        ("limits", log.limits, settings.limits),
        ("place", dict(log.place), series.place_of(number)),
    )
    for what, logged, scheduled in comparisons:
        if logged != scheduled:
            raise LogFault(
                f"{file}: it has {what} {quoted(logged, 120)},"
                f" and the run scheduled {quoted(scheduled, 120)}"
            )
    for player in log.players:
        if player.hash != hashes[player.name]:
            raise LogFault(f"{file}: {quoted(player.name)} is not the program that was entered")
    if log.seed != seed or log.deal != game.deal(Dice(seed), len(seats), settings.options):
        raise LogFault(f"{file}: its deal does not follow from the run's seed")
