"""Rows: the summary of each game that standings and statistics use, as in results.jsonl."""

import builtins
import json
from collections.abc import Mapping, Sequence
from math import fsum
from operator import itemgetter
from typing import NamedTuple
from zlib import crc32

from referee.engine.logs.model import PLACE_KEYS, RESIGN, Log, Stats
from referee.games.sides import first_seats, seats_of, sides_by_name

_json = json.JSONEncoder(check_circular=False, separators=(",", ":")).encode
_parse = json.JSONDecoder().raw_decode
_CHECK = b',"check":'

# A bot's `stat` figures in one game, by key: the number of values, their total, and the largest.
StatSums = Mapping[str, Sequence[float]]


class Row(NamedTuple):
    """What results need from one game's log.

    Its sequences have an item for each side, not each seat, so code that reads rows need not know
    about partners.
    """

    id: str
    players: Sequence[str]
    ranks: Sequence[int]
    scores: Sequence[float]
    reason: str
    first: int | None  # the side that made the first decision, if one made it alone
    forfeits: Sequence[str | None]  # the kind of each side's forfeit
    us: Sequence[Sequence[int]]  # the microseconds charged for each move
    bytes: int  # the log's size
    deal: int  # a checksum of the deal
    moves: int  # a checksum of who did what, without times or notes
    place: Mapping[str, str | int]  # in the run, such as its stage, round, match and set
    seats: Sequence[Sequence[int]] | None = None  # each side's seats, in a game with partners
    stats: Sequence[StatSums] | None = None  # if any bot sent some
    resigned: Sequence[bool] | None = None  # if any side did

    @property
    def departures(self) -> Sequence[str | None]:
        """How each side left the game early: its kind of forfeit, "resign", or None.

        A resignation is scored like a forfeit, but is not the bot's fault.
        """
        if not self.resigned:
            return self.forfeits
        both = zip(self.forfeits, self.resigned, strict=True)
        return [kind or (RESIGN if resigned else None) for kind, resigned in both]

    def seats_of(self, name: str) -> Sequence[int]:
        """Return a bot's seats in the log, with any that forfeited first."""
        side = self.players.index(name)
        return self.seats[side] if self.seats else (side,)

    @property
    def log(self) -> str:
        """The log's path within the run folder."""
        return f"games/{self.id}.yaml"

    @property
    def number(self) -> int:
        """The game's number in its series, from 0."""
        return int(self.id.rpartition("/")[2]) - 1

    def line(self, log_text: builtins.bytes) -> builtins.bytes:
        """Encode the row as a line of results.jsonl.

        The line ends with a checksum of itself and of its log, which shows when either has changed.
        """
        data = dict(zip(_KEYS, self), **self.place)  # noqa: B905
        if self.seats:
            data["seats"] = self.seats
        if self.stats:
            data["stats"] = self.stats
        if self.resigned:
            data["resigned"] = self.resigned
        return _add_checksum(_json(data).encode()[:-1], log_text)


_KEYS = Row._fields[: Row._fields.index("place")]
_fields = itemgetter(*_KEYS)


def _add_checksum(fields: bytes, log_text: bytes) -> bytes:
    return b"%s%s%d}\n" % (fields, _CHECK, crc32(fields, crc32(log_text)))


def is_line_of(line: bytes, log_text: bytes) -> bool:
    """Whether a line of results.jsonl is intact, and was made from this log."""
    return line == _add_checksum(line.rpartition(_CHECK)[0], log_text)


def deal_checksum(deal: Mapping[str, object]) -> int:
    """Return a CRC-32 by which games on the same deal are recognised."""
    return crc32(_json(deal).encode())


def row_of(game_id: str, log: Log, size: int, deal: int | None = None) -> Row:
    """Summarise a log of `size` bytes. `deal` is the deal's checksum, if that is already known."""
    times: list[list[int]] = [[] for _ in log.players]
    forfeits: list[str | None] = [None] * len(times)
    with_stats, resigners, played = [], [], []
    for seat, move, us, _, forfeit, _, _, _, resigned, stats, _ in log.turns:
        played.append(move or f" {seat}")
        if stats:
            with_stats.append((seat, stats))
        if resigned:
            resigners.append(log.players[seat].name)
        if forfeit:
            forfeits[seat] = forfeit
        elif us is not None:
            times[seat].append(us)
    first = _first_mover(log)
    deal = deal_checksum(log.deal) if deal is None else deal
    moves = crc32("\n".join(played).encode())
    if log.program:
        deal, moves = _as_the_bots_saw_it(log)
    names = log.names
    row = Row(game_id, names, *log.result, first, forfeits, times, size, deal, moves, log.place)
    if with_stats:
        row = row._replace(stats=_sum_stats(with_stats, sides_by_name(names)))
    if resigners:
        row = row._replace(resigned=[name in resigners for name in dict.fromkeys(names)])
    return row if len(set(names)) == len(names) else _merge_partners(row)


def _as_the_bots_saw_it(log: Log) -> tuple[int, int]:
    """Return checksums for the deal and the moves of an outside game.

    Its program may ignore the seed, and games that only repeat each other must not pass for new
    evidence. So its deal is taken to be the first thing that the first seat was sent.
    """
    turns = sorted(log.turns, key=itemgetter(0))  # by seat, since a runner's bots answer at once
    opening = next((turn.sent for turn in turns if turn.sent), "")
    moves = crc32(_json([log.result.ranks, log.result.scores]).encode())
    for turn in turns:
        moves = crc32(f"{turn.seat} {turn.sent} {turn.move}\n".encode(), moves)
    return crc32(opening.encode()), moves


def _first_mover(log: Log) -> int | None:
    """Return the seat that made the first decision, or None if rivals made it at the same time."""
    if log.program and log.program.kind == "runner":
        return None
    first = None
    for turn in log.turns:
        if turn.at:
            continue
        first = first or turn
        if not turn.tick or turn.tick != first.tick:
            break
        if log.players[turn.seat] != log.players[first.seat]:
            return None
    return first.seat if first else None


def _sum_stats(by_seat: Sequence[tuple[int, Stats]], sides: Sequence[int]) -> list[StatSums]:
    """Total each side's `stat` figures, from the seat and figures of each move that had any."""
    values: list[dict[str, list[float]]] = [{} for _ in set(sides)]
    for seat, stats in by_seat:
        for key, value in stats.items():
            values[sides[seat]].setdefault(key, []).append(value)
    # Unlike `sum`, `fsum` gives the same in every version of Python, which `verify` needs.
    return [{key: (len(v), fsum(v), max(v)) for key, v in own.items()} for own in values]


def _merge_partners(row: Row) -> Row:
    """Turn a row by seat into one by side. This is the only place where that is done."""
    sides = sides_by_name(row.players)
    leaders = first_seats(sides)
    seats = [
        sorted(seats_of(side, sides), key=lambda seat: not row.forfeits[seat])
        for side in range(len(leaders))
    ]
    return row._replace(
        players=[row.players[seat] for seat in leaders],
        ranks=[row.ranks[seat] for seat in leaders],
        scores=[row.scores[seat] for seat in leaders],
        first=None if row.first is None else sides[row.first],
        forfeits=[row.forfeits[own[0]] for own in seats],
        us=[[us for seat in sorted(own) for us in row.us[seat]] for own in seats],
        seats=seats,
    )


def row_from_line(line: bytes) -> Row | None:
    """Decode a line of results.jsonl, or return None if it is damaged.

    A line from before rows had `deal` and `moves` gets 0 for both.
    """
    try:
        data, end = _parse(line.decode())
        if "deal" not in data:
            data.update(deal=0, moves=0)
        place = {key: data[key] for key in PLACE_KEYS if key in data}
        optional = data.get("seats"), data.get("stats"), data.get("resigned")
        row = Row._make((*_fields(data), place, *optional))
        sides = len(row.players)
        by_side = sides == len(row.ranks) == len(row.scores) == len(row.forfeits) == len(row.us)
        by_side &= row.stats is None or len(row.stats) == sides
        by_side &= row.resigned is None or len(row.resigned) == sides
        return row if by_side and isinstance(row.id, str) and not line[end:].strip() else None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None
