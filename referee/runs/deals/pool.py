"""A pool of deals as a run stores it, and the order in which sets take its deals."""

import json
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from referee.base.files import write_whole
from referee.base.seeds import Dice
from referee.base.yaml_node import Node
from referee.errors import InputError
from referee.games.interface import Deal

DEALS_FOLDER = "deals"
POOL_SUFFIX = ".jsonl"


class NamedDeal(NamedTuple):
    """A deal of a pool, with the name that results show for it."""

    name: str
    deal: Deal


@dataclass(frozen=True)
class DealPool:
    """A fixed list of deals, identified by its hash. Index it to get a `NamedDeal`.

    The deals are held as the lines of the pool's file. A stored pool is read from the run folder
    `out` only when a deal is first wanted.
    """

    hash: str
    count: int
    out: Path | None = field(default=None, compare=False)
    _lines: dict[int, bytes] = field(default_factory=dict, compare=False, repr=False)
    _names: dict[int, str] = field(default_factory=dict, compare=False, repr=False)

    @classmethod
    def of(cls, deals: Iterable[NamedDeal]) -> "DealPool":
        """Make a pool of these deals, in this order."""
        lines = [f"{json.dumps(named._asdict())}\n".encode() for named in deals]
        return cls(sha256(b"".join(lines)).hexdigest(), len(lines), None, dict(enumerate(lines)))

    @classmethod
    def from_json(cls, node: Node, out: Path) -> "DealPool":
        """Make a stored pool from what `to_json` put in run.yaml, without reading its deals."""
        found = node.fields(("hash", "count"))
        if not found["hash"].text().isalnum():
            raise found["hash"].expected("a SHA-256")
        return cls(found["hash"].text(), found["count"].integer(1), out)

    def to_json(self) -> dict[str, Any]:
        """Return the hash and the count, which is all that run.yaml holds of a pool."""
        return {"hash": self.hash, "count": self.count}

    @property
    def file(self) -> str:
        """The path of the pool's file within the run folder."""
        return f"{DEALS_FOLDER}/{self.hash[:12]}{POOL_SUFFIX}"

    def __getitem__(self, index: int) -> NamedDeal:
        return NamedDeal(**json.loads(self._load_lines()[index]))

    def name(self, index: int) -> str:
        """Return the name of the deal at `index`."""
        if index not in self._names:
            self._names[index] = self[index].name
        return self._names[index]

    def key(self, index: int) -> str:
        """Return text that is equal for equal deals, whatever their names and pools."""
        return json.dumps(self[index].deal, sort_keys=True)

    def content(self) -> bytes:
        """Return the bytes of the pool's file."""
        return b"".join(self._load_lines().values())

    def cut_to(self, indexes: Iterable[int]) -> "DealPool":
        """Return a copy that holds only these deals, so that it is cheap to send to a worker."""
        lines = self._load_lines()
        return DealPool(self.hash, self.count, None, {index: lines[index] for index in indexes})

    def fill_from(self, other: "DealPool") -> None:
        """Take the deals from another copy of the same pool. A different pool is ignored.

        This pool then does not need its file, and `keep` can mend that if it is damaged.
        """
        if self == other:
            self._lines.update(other._load_lines())

    def keep(self, out: Path) -> None:
        """Write the pool's file into a run folder, unless it is already there and intact."""
        content = self.content()
        with suppress(FileNotFoundError):
            if (out / self.file).read_bytes() == content:
                return
        write_whole(out / self.file, content)

    def _load_lines(self) -> Mapping[int, bytes]:
        """Return the lines by index, first reading the file and checking its hash if need be."""
        if not self._lines and self.out is not None:
            path = self.out / self.file
            try:
                content = path.read_bytes().replace(b"\r\n", b"\n")  # as git may leave it
            except OSError as error:
                raise InputError(f"cannot read the run's deals, {path}: {error.strerror}") from None
            lines = content.splitlines(keepends=True)
            if (sha256(content).hexdigest(), len(lines)) != (self.hash, self.count):
                raise InputError(f"{path}: these are not the deals whose hash was recorded")
            self._lines.update(enumerate(lines))
        return self._lines


@dataclass(frozen=True)
class DealOrder:
    """The order in which sets take a pool's deals: round and round one shuffle, from `start`."""

    pool: DealPool
    seed: str
    start: int = 0

    def index(self, set_index: int) -> int:
        """Return the index in the pool of a set's deal. Both count from 0."""
        count = self.pool.count
        return _shuffle(self.seed, count)[(self.start + set_index) % count]

    def indexes(self, sets: range) -> set[int]:
        """Return the indexes in the pool of these sets' deals."""
        return set(map(self.index, sets[: self.pool.count]))

    def cut_to(self, sets: range) -> "DealOrder":
        """Return a copy whose pool holds only the deals of these sets."""
        return replace(self, pool=self.pool.cut_to(self.indexes(sets)))


@lru_cache(maxsize=16)
def _shuffle(seed: str, count: int) -> Sequence[int]:
    return Dice(seed).shuffled(range(count))
