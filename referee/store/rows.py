"""A line of results.jsonl: all that standings and statistics need from a log."""

import builtins
import json
from collections.abc import Mapping, Sequence
from operator import itemgetter
from typing import NamedTuple
from zlib import crc32

from referee.logs.model import PLACE_KEYS, Log

_json = json.JSONEncoder(check_circular=False, separators=(",", ":")).encode
_parse = json.JSONDecoder().raw_decode
_CHECK = b',"check":'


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
    bytes: int  # the log's size
    deal: int  # a checksum of the deal
    moves: int  # a checksum of who did what, without times or notes
    place: Mapping[str, str | int]

    @property
    def log(self) -> str:
        """The log's path within the run folder."""
        return f"games/{self.id}.yaml"

    @property
    def number(self) -> int:
        """The game's number in its series, from 0."""
        return int(self.id.rpartition("/")[2]) - 1

    def line(self, log_text: builtins.bytes) -> builtins.bytes:
        """It ends with a checksum of itself and its log, which shows when either has changed."""
        data = dict(zip(_KEYS, self, strict=False))
        data.update(self.place)
        return _checked(_json(data).encode()[:-1], log_text)


_KEYS = Row._fields[:-1]
_fields = itemgetter(*_KEYS)


def _checked(fields: bytes, log_text: bytes) -> bytes:
    return b"%s%s%d}\n" % (fields, _CHECK, crc32(fields, crc32(log_text)))


def is_line_of(line: bytes, log_text: bytes) -> bool:
    return line == _checked(line.rpartition(_CHECK)[0], log_text)


def row_of(game_id: str, log: Log, size: int) -> Row:
    times: list[list[int]] = [[] for _ in log.players]
    forfeits: list[str | None] = [None] * len(times)
    for turn in log.turns:
        if turn.forfeit:
            forfeits[turn.seat] = turn.forfeit
        elif turn.us is not None:
            times[turn.seat].append(turn.us)
    first = next((turn.seat for turn in log.turns if not turn.at), None)
    deal = crc32(_json(log.deal).encode())
    moves = crc32("\n".join([turn.move or f" {turn.seat}" for turn in log.turns]).encode())
    return Row(
        game_id, log.names, *log.result, first, forfeits, times, size, deal, moves, log.place
    )


def row_from_line(line: bytes) -> Row | None:
    """None for a line that is damaged. One from before rows had checksums has 0 for them."""
    try:
        data, end = _parse(line.decode())
        if "deal" not in data:
            data.update(deal=0, moves=0)
        row = Row._make((*_fields(data), {key: data[key] for key in PLACE_KEYS if key in data}))
        seats = len(row.players)
        by_seat = seats == len(row.ranks) == len(row.scores) == len(row.forfeits) == len(row.us)
        return row if by_seat and isinstance(row.id, str) and not line[end:].strip() else None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None
