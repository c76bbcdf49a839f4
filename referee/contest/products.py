"""The rows of a finished contest's standings.csv."""

from collections.abc import Iterator, Mapping, Sequence

from referee.contest.result import ContestResult

STAGE_COLUMNS = ("points", "wins", "draws", "losses", "forfeits", "score")
RANKING_COLUMNS = ("rank", "name", *STAGE_COLUMNS, "stage", "status")
_SMALL_FIELD = 100


def ranking_rows(result: ContestResult) -> Iterator[Sequence[object]]:
    """The final standings, each bot with its figures from the last stage that it reached."""
    yield RANKING_COLUMNS
    lines = {line.name: line for stage in result.stages for line in stage.standings}
    for rank, name, stage, status in result.standings:
        yield rank, name, *(getattr(lines[name], key) for key in STAGE_COLUMNS), stage, status


def standings_rows(result: ContestResult) -> Iterator[Sequence[object]]:
    """The rows of standings.csv: the ranking, and then the ratings."""
    ratings = {rating.name: (rating.elo, rating.low, rating.high) for rating in result.ratings}
    rows = ranking_rows(result)
    header = (*next(rows), "elo", "elo_low", "elo_high")
    yield header
    for placing, row in zip(result.standings, rows, strict=True):
        figures = ratings.get(placing.name, (None,) * 3)
        yield *row, *(None if elo is None else round(elo) for elo in figures)
    if result.record.settings.edition.lists_left_out:
        for entrant in result.left_out:
            known: dict[object, str] = {"name": entrant.name, "status": "left out"}
            yield [known.get(column) for column in header]


def rating_tolerances(row: Mapping[str, str], rows: int) -> dict[str, float]:
    """The ends of an interval come from numpy's random streams, which a new version may change.

    A large field is resampled less often, and has more ends that could stray.
    """
    width = float(row["elo_high"] or 0) - float(row["elo_low"] or 0)
    slack = 2 + width * (0.5 if rows <= _SMALL_FIELD else 1)
    return {"elo": 1, "elo_low": slack, "elo_high": slack}
