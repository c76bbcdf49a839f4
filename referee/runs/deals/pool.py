"""A pool of deals as a run keeps it, and the order in which sets take them."""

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
from referee.games import Deal

DEALS_FOLDER = "deals"
POOL_SUFFIX = ".jsonl"


class NamedDeal(NamedTuple):
    name: str
    deal: Deal


@dataclass(frozen=True)
class DealPool:
    """A stored pool is read from `out` when a deal is first wanted."""

    hash: str
    count: int
    out: Path | None = field(default=None, compare=False)
    _lines: dict[int, bytes] = field(default_factory=dict, compare=False, repr=False)
    _names: dict[int, str] = field(default_factory=dict, compare=False, repr=False)

    @classmethod
    def of(cls, deals: Iterable[NamedDeal]) -> "DealPool":
        lines = [f"{json.dumps(named._asdict())}\n".encode() for named in deals]
        return cls(sha256(b"".join(lines)).hexdigest(), len(lines), None, dict(enumerate(lines)))

    @classmethod
    def stored(cls, node: Node, out: Path) -> "DealPool":
        """From what `to_json` put in run.yaml."""
        found = node.fields(("hash", "count"))
        if not found["hash"].text().isalnum():
            raise found["hash"].expected("a SHA-256")
        return cls(found["hash"].text(), found["count"].integer(1), out)

    def to_json(self) -> dict[str, Any]:
        return {"hash": self.hash, "count": self.count}

    @property
    def file(self) -> str:
        """Its path within the run folder."""
        return f"{DEALS_FOLDER}/{self.hash[:12]}{POOL_SUFFIX}"

    def __getitem__(self, index: int) -> NamedDeal:
        return NamedDeal(**json.loads(self._loaded()[index]))

    def name(self, index: int) -> str:
        if index not in self._names:
            self._names[index] = self[index].name
        return self._names[index]

    def key(self, index: int) -> str:
        """What a deal has in common with the same deal in another pool."""
        return json.dumps(self[index].deal, sort_keys=True)

    def content(self) -> bytes:
        return b"".join(self._loaded().values())

    def cut_to(self, indexes: Iterable[int]) -> "DealPool":
        """With only these deals, so that it is cheap to send."""
        lines = self._loaded()
        return DealPool(self.hash, self.count, None, {index: lines[index] for index in indexes})

    def fill_from(self, other: "DealPool") -> None:
        """If they are the same pool, this one then needs no file, and can mend a damaged one."""
        if self == other:
            self._lines.update(other._loaded())

    def keep(self, out: Path) -> None:
        content = self.content()
        with suppress(FileNotFoundError):
            if (out / self.file).read_bytes() == content:
                return
        write_whole(out / self.file, content)

    def _loaded(self) -> Mapping[int, bytes]:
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
    """Sets go round and round one shuffle of a pool, from the place `start`."""

    pool: DealPool
    seed: str
    start: int = 0

    def index(self, set_index: int) -> int:
        """The place in the pool of a set's deal. Both count from 0."""
        count = self.pool.count
        return _shuffle(self.seed, count)[(self.start + set_index) % count]

    def indexes(self, sets: range) -> set[int]:
        return set(map(self.index, sets[: self.pool.count]))

    def cut_to(self, sets: range) -> "DealOrder":
        return replace(self, pool=self.pool.cut_to(self.indexes(sets)))


@lru_cache(maxsize=16)
def _shuffle(seed: str, count: int) -> Sequence[int]:
    return Dice(seed).shuffled(range(count))
