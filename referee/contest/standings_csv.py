"""The rows of a finished contest's standings.csv.

`verify` works these rows out again and compares every cell, so a change to the columns must not
apply to runs that are already stored.
"""

from collections.abc import Iterator, Mapping, Sequence

from referee.contest.result import ContestResult

_STAGE_COLUMNS = ("points", "wins", "draws", "losses", "forfeits", "score")
_COLUMNS = ("rank", "name", *_STAGE_COLUMNS, "stage", "status", "elo", "elo_low", "elo_high")
_SMALL_FIELD = 100


def standings_rows(result: ContestResult) -> Iterator[Sequence[object]]:
    """Yield the header, then each bot's figures from the last stage it reached and its rating."""
    lines = {line.name: line for stage in result.stages for line in stage.standings}
    ratings = {rating.name: (rating.elo, rating.low, rating.high) for rating in result.ratings}
    yield _COLUMNS
    for rank, name, stage, status in result.standings:
        figures = [getattr(lines[name], key) for key in _STAGE_COLUMNS]
        rating = [None if elo is None else round(elo) for elo in ratings.get(name, (None,) * 3)]
        yield rank, name, *figures, stage, status, *rating
    if result.record.edition.lists_left_out:
        for entrant in result.left_out:
            known = {"name": entrant.name, "status": "left out"}
            yield [known.get(column) for column in _COLUMNS]


def rating_tolerances(row: Mapping[str, str], rows: int) -> dict[str, float]:
    """Return how far a stored row's ratings may be from `row` and still verify, by column.

    The ends of an interval come from numpy's random streams, which a new version may change. A
    large field gets fewer repetitions, and has more ends that could stray. Whether a bot has an
    interval owes nothing to chance, so empty cells must match.
    """
    width = float(row["elo_high"] or 0) - float(row["elo_low"] or 0)
    slack = 2 + width * (0.5 if rows <= _SMALL_FIELD else 1)
    return {"elo": 1, "elo_low": slack, "elo_high": slack}
