"""The pool of a large chess book, whose positions are read and checked only as sets draw them.

To check a position takes fifty times as long as to keep its text, and most runs play a small part
of a large book. No position is ever played without its check.
"""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from json.encoder import encode_basestring_ascii
from pathlib import Path
from typing import IO, Any

from referee.base.textfile import text_blocks
from referee.base.units import MB
from referee.base.yaml_node import Node
from referee.errors import InputError, RunError
from referee.games import ImpossibleDeal
from referee.games.interface import Deal
from referee.runs.deals.pool import (
    DealPool,
    ImpossibleEntry,
    NamedDeal,
    impossible_deal_error,
    shuffle,
)

LARGE_BOOK = MB  # unpacked
_CHECKED_AT_EACH_END = 100  # entries, so that a file of the wrong kind is refused at once
_MOST_CHECKED_AHEAD = 2000  # sets


@dataclass
class _Draw:
    """How far one shuffle of a book has been read."""

    place: int = 0  # in the shuffle
    indexes: list[int] = field(default_factory=list)  # of the positions that can be played
    seen: set[str] = field(default_factory=set)  # their FENs


def _pass_over_quietly(problem: str) -> None:
    """Do nothing about an impossible position, since the run that met it has reported it."""


def _refuse(problem: str) -> None:
    raise InputError(problem)


def _stop(problem: str) -> None:
    raise RunError(f"{problem}\nTo go on without that position, resume the run.")


@dataclass(unsafe_hash=True)
class BookPool(DealPool):
    """A pool with entries that are still a book's text. Its `count` includes any duplicates.

    The order of its deals passes over duplicates and impossible positions. It first gives the
    latter to `on_impossible`, which stops a new run.
    """

    on_impossible: Callable[[str], None] = field(default=_stop, compare=False, repr=False)
    paths: Mapping[str, Path] = field(default_factory=dict, compare=False)  # by the book's name
    _draws: dict[str, _Draw] = field(default_factory=dict, compare=False, repr=False)  # by seed

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"book": True}

    def __getitem__(self, index: int) -> NamedDeal:
        entry = self.entry(index)
        if "deal" in entry:
            return NamedDeal(**entry)
        book = entry["name"].rpartition(":")[0]
        return NamedDeal(entry["name"], read_kept_entry(entry, self.paths.get(book, book)))

    def index_at(self, seed: str, place: int) -> int:
        indexes = self._draw(seed, place + 1, self.on_impossible)
        if not indexes:
            raise InputError("the book has no position that can be played")
        return indexes[place % len(indexes)]

    def check_ahead(self, seed: str, sets: int) -> None:
        self._draw(seed, min(sets, _MOST_CHECKED_AHEAD), _refuse)

    def resume(self, warn: Callable[[str], None]) -> None:
        self.on_impossible = lambda problem: warn(f"{problem}; the run goes on without it")

    def _draw(self, seed: str, wanted: int, on_impossible: Callable[[str], None]) -> list[int]:
        """Read on through a shuffle until it has given `wanted` positions, or all that it has."""
        draw = self._draws.setdefault(seed, _Draw())
        while len(draw.indexes) < wanted and draw.place < self.count:
            index = shuffle(seed, self.count)[draw.place]
            try:
                fen = self[index].deal["fen"]
            except ImpossibleEntry as error:
                on_impossible(str(error))
            else:
                if fen not in draw.seen:
                    draw.seen.add(fen)
                    draw.indexes.append(index)
            draw.place += 1
        return draw.indexes


def stored_pool(node: Node, out: Path) -> DealPool:
    """Make a pool from what its `to_json` put in run.yaml, without reading its deals."""
    found = node.fields(("hash", "count"), ("book",))
    if not found["hash"].text().isalnum():
        raise found["hash"].expected("a SHA-256")
    facts = found["hash"].text(), found["count"].integer(1), out
    if "book" in found and found["book"].flag():
        return BookPool(*facts, on_impossible=_pass_over_quietly)
    return DealPool(*facts)


def unread_entries(file: IO[bytes], path: Path, suffix: str, name: str) -> Iterator[str]:
    """Yield a large book as lines for its pool, some at a time. Only its two ends are checked."""
    from referee.games.chess.book import split_book

    form, batches = split_book(text_blocks(file, str(path)), suffix)
    start = f'{{"name": {json.dumps(name)[:-1]}:'
    last: list[tuple[int, str]] = []
    for batch in filter(None, batches):
        if not last:
            _check_all(form, batch[:_CHECKED_AT_EACH_END], path)
        last = (last + batch)[-_CHECKED_AT_EACH_END:]
        yield "".join(
            [
                f'{start}{line}", "{form}": {encode_basestring_ascii(text)}}}\n'
                for line, text in batch
            ]
        )
    if not last:
        raise InputError(f"{path} holds no chess deal")
    _check_all(form, last, path)


def read_kept_entry(entry: Mapping[str, Any], book: Path | str) -> Deal:
    """Return the deal of a line that `unread_entries` wrote, or raise `ImpossibleEntry`."""
    form = "pgn" if "pgn" in entry else "epd"
    return _check(form, int(entry["name"].rpartition(":")[2]), entry[form], book)


def _check_all(form: str, entries: Iterable[tuple[int, str]], book: Path) -> None:
    for line, text in entries:
        _check(form, line, text, book)


def _check(form: str, line: int, text: str, book: Path | str) -> Deal:
    """Read an entry, and return its deal as the rules accept it."""
    from referee.games.chess import Chess
    from referee.games.chess.book import read_entry

    game = Chess()
    try:
        return game.check_deal(read_entry(form, line, text), 2, {})
    except ImpossibleDeal as error:
        raise impossible_deal_error(game, error, book, error.line or line) from None
