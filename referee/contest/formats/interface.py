"""What a contest format is. `registry.py` lists them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar, Literal, NamedTuple

from referee.base.yaml_node import Node
from referee.contest.formats.bracket import Slot
from referee.contest.formats.match import Absence, Match
from referee.contest.formats.standings import (
    GAME_POINTS,
    Criterion,
    Merit,
    Progress,
    Standing,
    ranked,
)
from referee.contest.formats.ties import CutTie, tie_at_cut
from referee.runs.sets import whole_sets

MOST_GAMES = 1_000_000

# What is drawn with the standings: the matches alone, a crosstable too, those by round, a tree, or
# scores against baselines.
Picture = Literal["matches", "crosstable", "rounds", "bracket", "marks"]


class Lineup(NamedTuple):
    """Who meets. One player is a bye."""

    players: tuple[str, ...]
    slot: str | None = None  # its place in a bracket


class Size(NamedTuple):
    """Byes are not counted. `most_games` adds all that ties can bring."""

    entrants: int
    rounds: int
    matches: int
    games: int
    most_games: int


@dataclass(frozen=True)
class Baseline:
    """A bot that entrants are measured against, and that is not ranked itself."""

    bot: str  # as the contest file gives it; in a run, the name that it plays under
    name: str = ""  # over its marks
    mark: float | None = None  # the share of the points that passes
    place: Node | None = field(default=None, compare=False)

    def to_json(self) -> dict[str, Any]:
        mark = {} if self.mark is None else {"mark": f"{100 * self.mark:.9g}%"}
        return {"name": self.name, "bot": self.bot, **mark}


def key(default: object, read: Callable[[Node], object]) -> Any:
    """A field of a format that is also a key in the contest file."""
    return field(default=default, metadata={"read": read})


@dataclass(frozen=True)
class Format(ABC):
    """A subclass is a format, and an instance is that format as one stage sets it up."""

    format: ClassVar[str]  # its name in the contest file
    picture: ClassVar[Picture] = "matches"
    criteria: ClassVar[tuple[Criterion, ...]]  # what ranks the bots, and then the tie-breaks
    points: ClassVar[Criterion] = GAME_POINTS  # what a standing's `points` are
    # How a match was won, by its `decided_by`, where the points do not explain it.
    deciders: ClassVar[Mapping[str, str]] = {"walkover": "by walkover"}
    head_to_head: ClassVar[bool] = True  # False allows tables of three or more
    shares_deals: ClassVar[bool] = False  # it is one round, with the same deals in every match
    fewest_entrants: ClassVar[int] = 2

    name: str  # the stage's
    games: int = key(20, lambda node: node.integer(1, MOST_GAMES))  # before rounding up to sets
    table: int = key(2, lambda node: node.integer(2, 1000))
    advance: int | None = key(None, lambda node: node.integer(1, 10_000))  # None is everyone
    smaller_tables: tuple[int, ...] = ()  # those that the game allows, for a field that shrinks

    @abstractmethod
    def count(self, entrants: int, table: int) -> tuple[int, int]:
        """How many rounds and matches are certain to be played."""

    @abstractmethod
    def pair(self, progress: Progress, round: int) -> list[Lineup]:
        """The matches of a round, counted from 1, or none if the stage is over."""

    @abstractmethod
    def merits(self, progress: Progress) -> dict[str, Merit]:
        """For every entrant, its points and its value by each of `criteria`."""

    def settle(self, match: Match, absences: Sequence[Absence], seeds: Mapping[str, int]) -> Match:
        """A match whose games are over. A format that allows no tie gives it a winner."""
        return match

    @property
    def names_champion(self) -> bool:
        return True

    @property
    def baselines(self) -> Sequence[Baseline]:
        return ()

    def with_baselines(self, baselines: Sequence[Baseline]) -> "Format":
        return self

    def seeded(self, field: Sequence[Standing]) -> list[str]:
        """The seeding order of those that come from the stage before."""
        return [line.name for line in field]

    def last_round(self, entrants: int) -> int:
        """The last that there can be."""
        return max(self.size(entrants).rounds, 1)

    def round_to_join(self, begun: int, entrants: int) -> int | None:
        """A late entry's first round, once `begun` rounds have. None if it is too late."""
        if self.shares_deals:
            return 1
        return begun + 1 if begun < self.last_round(entrants) else None

    @property
    def extra_games(self) -> int:
        """The most that a tied match gets."""
        return 0

    def bracket(self, progress: Progress) -> list[Slot]:
        return []

    def indispensable(self, entrants: Sequence[str]) -> Sequence[str]:
        """Those without whom the stage is pointless."""
        return ()

    def conflict(self) -> str | None:
        """Why the stage's keys do not go together, if they do not."""
        return None

    def refusal(self, entrants: int) -> str | None:
        """Why a field of this size cannot be played, if it cannot."""
        return None

    def note(self, entrants: Sequence[str]) -> str | None:
        """What a reader of the standings should know."""
        return None

    def late_note(self) -> str | None:
        """What that reader should know if there was a late entry."""
        return None

    def standings(self, progress: Progress) -> list[Standing]:
        return ranked(progress, self.merits(progress), self.criteria)

    def cut(self, eligible: Sequence[Standing]) -> tuple[list[Standing], list[CutTie]]:
        """Who goes on, the best first, and any ties for the last place."""
        advancing = list(eligible[: self.advance])
        tie = tie_at_cut(eligible, len(advancing), self.criteria)
        return advancing, [tie] if tie else []

    def table_for(self, entrants: int) -> int | None:
        """The largest table that this many can fill, or None if the game has none so small."""
        sizes = (*self.smaller_tables, self.table)
        return max((size for size in sizes if size <= entrants), default=None)

    def size(self, entrants: int) -> Size:
        if (table := self.table_for(entrants)) is None:
            return Size(entrants, 0, 0, 0, 0)
        rounds, matches = self.count(entrants, table)
        games = matches * whole_sets(self.games, table)
        return Size(entrants, rounds, matches, games, games + matches * self.extra_games)

    @classmethod
    def readers(cls) -> dict[str, Callable[[Node], object]]:
        """By key of the contest file."""
        return {item.name: item.metadata["read"] for item in fields(cls) if item.metadata}

    def to_json(self) -> dict[str, Any]:
        """The stage as a contest file would give it, with the defaults."""
        values = {"name": self.name, "format": self.format}
        values |= {name: getattr(self, name) for name in self.readers()}
        return {name: value for name, value in values.items() if value is not None}
