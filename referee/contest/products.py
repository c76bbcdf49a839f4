"""What a finished contest derives from its logs: the digest, and the table of standings."""

import os
from collections.abc import Iterator, Sequence
from hashlib import file_digest, sha256

from referee.contest.result import ContestResult
from referee.store.files import RunFiles

CHECKSUMS_FILE = "games.sha256"
STAGE_COLUMNS = ("points", "wins", "draws", "losses", "forfeits", "score")
RANKING_COLUMNS = ("rank", "name", *STAGE_COLUMNS, "stage", "status")


def checksums(files: RunFiles) -> bytes:
    """A line for each file under games/, in the byte order of the paths, as `sha256sum` prints."""
    lines = []
    top = os.fsencode(files.out / "games") + b"/"
    for name in sorted(map(os.fsencode, files.names())):
        if os.path.isfile(top + name):
            with open(top + name, "rb", buffering=0) as file:
                digest = file_digest(file, sha256).hexdigest()
            lines.append(b"%s  games/%s\n" % (digest.encode(), name))
    return b"".join(lines)


def digest_of(checksums: bytes) -> str:
    return sha256(checksums).hexdigest()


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
    yield *next(rows), "elo", "elo_low", "elo_high"
    for placing, row in zip(result.standings, rows, strict=True):
        figures = ratings.get(placing.name, (None,) * 3)
        yield *row, *(None if elo is None else round(elo) for elo in figures)
