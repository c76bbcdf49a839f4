"""How much play a stage takes, known before it starts."""

from typing import NamedTuple

from referee.formats.knockout import RESET, empty_bracket
from referee.formats.round_robin import round_robin_size
from referee.formats.sets import whole_sets
from referee.formats.settings import GAUNTLET, SWISS, StageSettings


class Size(NamedTuple):
    """Byes are not counted. `most_games` adds every extra set and a grand-final reset."""

    entrants: int
    rounds: int
    matches: int
    games: int
    most_games: int


def stage_size(settings: StageSettings, entrants: int) -> Size:
    if entrants < 2:
        return Size(entrants, 0, 0, 0, 0)
    table = min(settings.table, entrants)
    games = whole_sets(settings.games, table)
    if settings.is_knockout:
        slots = [slot for slot in empty_bracket(settings, entrants) if slot.seats == 2]
        certain = [slot.round for slot in slots if slot.id != RESET]
        most = len(slots) * (games + 2 * settings.extra_sets)
        return Size(entrants, max(certain), len(certain), len(certain) * games, most)
    rounds = settings.swiss_rounds(entrants) if settings.format == SWISS else 1
    if settings.format == SWISS:
        matches = rounds * (entrants // table)
    else:
        matches = entrants - 1 if settings.format == GAUNTLET else round_robin_size(entrants, table)
    return Size(entrants, rounds, matches, matches * games, matches * games)
