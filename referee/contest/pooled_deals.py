"""What a contest's pools of deals have given so far, and what they may still give."""

from collections.abc import Sequence

from referee.contest.layout import series_of
from referee.contest.record import ContestRecord
from referee.formats.interface import Size
from referee.formats.match import Pairing
from referee.formats.stage import Stage
from referee.runs.by_deal import DealTallies


def deal_tallies(record: ContestRecord, number: int, stage: Stage) -> DealTallies | None:
    if (pool := record.settings_of(number).deals) is None:
        return None
    tallies = DealTallies(pool)
    for match in stage.counting_matches():
        series = series_of(record, number, match)
        for game in match.played:
            players, ranks, forfeited, _ = match.results[game]
            tallies.add(series.deal_index(game), players, ranks, forfeited)
    return tallies


def deals_to_come(record: ContestRecord, begun: Sequence[Stage], sizes: Sequence[Size]) -> set[str]:
    """The `DealPool.key` of each, however the ties and brackets go."""
    coming: set[str] = set()
    for number, (settings, size) in enumerate(zip(record.stages, sizes, strict=True), 1):
        stage = begun[number - 1] if number <= len(begun) else None
        if (pool := record.settings_of(number).deals) is None or (stage and stage.finished):
            continue
        indexes: set[int] = set()
        for match in stage.current if stage else ():
            if match.due:
                games = range(min(match.due), max(match.due) + 1 + settings.extra_games)
                indexes |= series_of(record, number, match).deal_indexes(games)
        paired = stage.matches[-1].round if stage and stage.matches else 0
        # The smallest table plays the most sets.
        players = ("",) * min((*settings.smaller_tables, settings.table))
        for round in range(paired + 1, settings.last_round(size.entrants) + 1):
            # No match is number 0, so it is not one that a redo has left with its old deals.
            series = series_of(record, number, Pairing(round, 0, players, None, players))
            indexes |= series.deal_indexes(range(settings.games + settings.extra_games))
        coming.update(map(pool.key, indexes))
    return coming
