"""A line of results.jsonl: all that standings and statistics need from a log."""

import json
from collections.abc import Mapping, Sequence
from operator import itemgetter
from typing import NamedTuple

from referee.logs.model import PLACE_KEYS, Log

_json = json.JSONEncoder(check_circular=False, separators=(",", ":")).encode
_parse = json.JSONDecoder().raw_decode


class Row(NamedTuple):
    """Sequences are by seat."""

    id: str
    players: Sequence[str]
    ranks: Sequence[int]
    scores: Sequence[int]
    reason: str
    first: int | None  # the seat that made the first decision
    forfeits: Sequence[str | None]  # the kind of each seat's forfeit
    us: Sequence[Sequence[int]]  # the microseconds charged for each move
    bytes: int  # the log's size, which shows when it was cut short or replaced
    place: Mapping[str, str | int]

    @property
    def log(self) -> str:
        """The log's path within the run folder."""
        return f"games/{self.id}.yaml"

    @property
    def number(self) -> int:
        """The game's number in its series, from 0."""
        return int(self.id.rpartition("/")[2]) - 1

    def line(self) -> str:
        data = dict(zip(_KEYS, self, strict=False))
        data.update(self.place)
        return _json(data) + "\n"


_KEYS = Row._fields[:-1]
_fields = itemgetter(*_KEYS)


def row_of(game_id: str, log: Log, size: int) -> Row:
    times: list[list[int]] = [[] for _ in log.players]
    forfeits: list[str | None] = [None] * len(times)
    for seat, _, us, _, forfeit, _, _ in log.turns:
        if forfeit:
            forfeits[seat] = forfeit
        elif us is not None:
            times[seat].append(us)
    first = next((turn.seat for turn in log.turns if not turn.at), None)
    return Row(game_id, log.names, *log.result, first, forfeits, times, size, log.place)


def row_from_line(line: bytes) -> Row | None:
    """None for a line that is damaged."""
    try:
        data, end = _parse(line.decode())
        row = Row._make((*_fields(data), {key: data[key] for key in PLACE_KEYS if key in data}))
        seats = len(row.players)
        by_seat = seats == len(row.ranks) == len(row.scores) == len(row.forfeits) == len(row.us)
        return row if by_seat and isinstance(row.id, str) and not line[end:].strip() else None
    except (ValueError, LookupError, TypeError, RecursionError):
        return None
