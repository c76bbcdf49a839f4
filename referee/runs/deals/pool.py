"""A pool of deals as a run stores it, and the order in which sets take its deals."""

import io
import json
from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from hashlib import sha256
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple, Self

from referee.base.files import write_whole
from referee.base.seeds import Dice
from referee.errors import InputError
from referee.games import Game, ImpossibleDeal
from referee.games.interface import Deal

DEALS_FOLDER = "deals"
POOL_SUFFIX = ".jsonl"


class NamedDeal(NamedTuple):
    """A deal of a pool, with the name that results show for it."""

    name: str
    deal: Deal

    def line(self) -> str:
        """Return its line in a pool's file."""
        return f"{json.dumps(self._asdict())}\n"


def distinct_deals(deals: Iterable[NamedDeal], game: Game, seen: set[str]) -> Iterator[NamedDeal]:
    """Yield each deal that is not among those `seen`, and add it to them."""
    # Two lines of a chess book that lead to one position are one deal.
    history = dict.fromkeys(getattr(game, "history_keys", ()))
    for named in deals:
        if (key := json.dumps(named.deal | history, sort_keys=True)) not in seen:
            seen.add(key)
            yield named


class ImpossibleEntry(InputError):
    """A file has a deal that its game refuses. The message gives the place."""


def impossible_deal_error(
    game: Game, error: ImpossibleDeal, file: Path | str, line: int | None
) -> ImpossibleEntry:
    """Return the error that tells a user of an impossible deal in a file."""
    place = f"{file}, line {line}" if line else file
    return ImpossibleEntry(f"{place}: impossible {game.name} deal: {error}")


class _Lines:
    """The bytes of a pool's file, and where each line starts. A list of lines is twice as large."""

    def __init__(self, content: bytes) -> None:
        self.content = content
        self._starts = array("Q", accumulate(map(len, io.BytesIO(content)), initial=0))

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __getitem__(self, index: int) -> bytes:
        return self.content[self._starts[index] : self._starts[index + 1]]


@dataclass(unsafe_hash=True)  # the fields that are compared never change
class DealPool:
    """A fixed list of deals, identified by its hash. Index it to get a `NamedDeal`.

    The deals are held as the lines of the pool's file. A stored pool is read from the run folder
    `out` only when a deal is first wanted.
    """

    hash: str
    count: int
    out: Path | None = field(default=None, compare=False)
    _lines: _Lines | None = field(default=None, compare=False, repr=False)
    _cut: Mapping[int, str] = field(default_factory=dict, compare=False, repr=False)
    _names: dict[int, str] = field(default_factory=dict, compare=False, repr=False)

    @classmethod
    def of(cls, deals: Iterable[NamedDeal]) -> Self:
        """Make a pool of these deals, in this order."""
        return cls.of_text(map(NamedDeal.line, deals))

    @classmethod
    def of_text(cls, pieces: Iterable[str]) -> Self:
        """Make the pool whose file is these pieces."""
        file = io.BytesIO()
        file.writelines(map(str.encode, pieces))
        lines = _Lines(file.getvalue())
        return cls(sha256(lines.content).hexdigest(), len(lines), None, lines)

    def to_json(self) -> dict[str, Any]:
        """Return the hash and the count, which is all that run.yaml holds of a pool."""
        return {"hash": self.hash, "count": self.count}

    @property
    def file(self) -> str:
        """The path of the pool's file within the run folder."""
        return f"{DEALS_FOLDER}/{self.hash[:12]}{POOL_SUFFIX}"

    def __getitem__(self, index: int) -> NamedDeal:
        return NamedDeal(**self.entry(index))

    def entry(self, index: int) -> Any:
        """Return what the file's line at `index` holds."""
        return json.loads((self._cut or self._load_lines())[index])

    def name(self, index: int) -> str:
        """Return the name of the deal at `index`."""
        if index not in self._names:
            self._names[index] = self.entry(index)["name"]
        return self._names[index]

    def index_at(self, seed: str, place: int) -> int:
        """Return the index of the deal at a place in the shuffle of `seed`, which goes round."""
        return shuffle(seed, self.count)[place % self.count]

    def check_ahead(self, seed: str, sets: int) -> None:
        """Refuse an impossible deal among a shuffle's first, if any has yet to be checked."""

    def resume(self, warn: Callable[[str], None]) -> None:
        """Have any impossible deal that is still to be found passed over, with a warning."""

    def content(self) -> bytes:
        """Return the bytes of the pool's file."""
        return self._load_lines().content

    def cut_to(self, indexes: Iterable[int]) -> "DealPool":
        """Return a copy that holds only these deals, so that it is cheap to send to a worker."""
        return DealPool(
            self.hash, self.count, _cut={index: self[index].line() for index in indexes}
        )

    def fill_from(self, other: "DealPool") -> None:
        """Take the deals from another copy of the same pool. A different pool is ignored.

        This pool then does not need its file, and `keep` can mend that if it is damaged.
        """
        if self == other:
            self._lines = other._load_lines()

    def keep(self, out: Path) -> None:
        """Write the pool's file into a run folder, unless it is already there and intact."""
        content = self.content()
        with suppress(FileNotFoundError):
            if (out / self.file).read_bytes() == content:
                return
        write_whole(out / self.file, content)

    def _load_lines(self) -> _Lines:
        """Return the lines, first reading the file and checking its hash if need be."""
        if self._lines is None:
            assert self.out is not None
            path = self.out / self.file
            try:
                lines = _Lines(path.read_bytes().replace(b"\r\n", b"\n"))  # as git may leave it
            except OSError as error:
                raise InputError(f"cannot read the run's deals, {path}: {error.strerror}") from None
            if (sha256(lines.content).hexdigest(), len(lines)) != (self.hash, self.count):
                raise InputError(f"{path}: these are not the deals whose hash was recorded")
            self._lines = lines
        return self._lines


@dataclass(frozen=True)
class DealOrder:
    """The order in which sets take a pool's deals: round and round one shuffle, from `start`."""

    pool: DealPool
    seed: str
    start: int = 0
    _cut: Mapping[int, int] = field(default_factory=dict, compare=False, repr=False)  # by set

    def index(self, set_index: int) -> int:
        """Return the index in the pool of a set's deal. Both count from 0."""
        if self._cut:
            return self._cut[set_index]
        return self.pool.index_at(self.seed, self.start + set_index)

    def indexes(self, sets: range) -> set[int]:
        """Return the indexes in the pool of these sets' deals."""
        return set(map(self.index, sets[: self.pool.count]))

    def cut_to(self, sets: range) -> "DealOrder":
        """Return a copy that has only these sets, so that a worker need not shuffle the pool."""
        cut = {set_index: self.index(set_index) for set_index in sets}
        return replace(self, pool=self.pool.cut_to(set(cut.values())), _cut=cut)


@lru_cache(maxsize=16)
def shuffle(seed: str, count: int) -> Sequence[int]:
    """Return the indexes of a pool of `count` deals, in the order that `seed` gives."""
    return array("L", Dice(seed).shuffled(range(count)))
