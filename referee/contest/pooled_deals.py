"""Adds up a contest stage's results on each deal of its pool."""

from referee.contest.formats.stage import Stage
from referee.contest.layout import series_of
from referee.contest.record import ContestRecord
from referee.runs.deals.results import DealTallies


def deal_tallies(record: ContestRecord, number: int, stage: Stage) -> DealTallies | None:
    """Tally the games of stage `number` by deal, or return None if it has no pool of deals."""
    if (pool := record.settings_of(number).deals) is None:
        return None
    tallies = DealTallies(pool)
    for match in stage.counting_matches():
        series = series_of(record, number, match)
        for game in match.played:
            players, ranks, forfeited, *_ = match.results[game]
            tallies.add(series.deal_index(game), players, ranks, forfeited)
    return tallies
