"""The base class of contest formats, and the small types that its methods use."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any, ClassVar, Literal, NamedTuple

from referee.base.yaml_node import Node
from referee.contest.formats.bracket import Slot
from referee.contest.formats.match import Absence, Match
from referee.contest.formats.standings import (
    GAME_POINTS,
    Criterion,
    CutTie,
    Performance,
    Progress,
    Standing,
    rank_entrants,
    tie_at_cut,
)
from referee.runs.sets import whole_sets

MOST_GAMES = 1_000_000

# What is shown with the standings: a list of matches, that list and a crosstable, the matches round
# by round, a bracket, or the scores against baselines.
Picture = Literal["matches", "crosstable", "rounds", "bracket", "marks"]


class Matchup(NamedTuple):
    """The bots that a format puts together for one match. A single player has a bye."""

    players: tuple[str, ...]
    slot: str | None = None  # its place in a bracket


class Size(NamedTuple):
    """How large a stage is, not counting byes."""

    entrants: int
    rounds: int
    matches: int
    games: int  # that are certain to be played
    most_games: int  # if every match goes as far as it can


@dataclass(frozen=True)
class Baseline:
    """A bot that entrants are measured against, and that is not ranked itself."""

    bot: str  # as the contest file gives it; in a run, the name that it plays under
    name: str = ""  # the heading over the scores against it
    mark: float | None = None  # the pass mark, as a share of the points
    place: Node | None = field(default=None, compare=False)  # where the file gives it, for errors

    def to_json(self) -> dict[str, Any]:
        """Return the baseline as a contest file would give it."""
        mark = {} if self.mark is None else {"mark": f"{100 * self.mark:.9g}%"}
        return {"name": self.name, "bot": self.bot, **mark}


def key(default: object, read: Callable[[Node], object]) -> Any:
    """Declare a field of a format that the contest file can set. `read` parses its value."""
    return field(default=default, metadata={"read": read})


@dataclass(frozen=True)
class Format(ABC):
    """A way to pair and rank bots. A subclass is a format, and an instance is one stage.

    A subclass sets `format` and `criteria`, and implements `count`, `pair` and `performances`.
    Every other member has a default.
    """

    format: ClassVar[str]  # its name in the contest file
    picture: ClassVar[Picture] = "matches"
    criteria: ClassVar[tuple[Criterion, ...]]  # the main criterion, and then the tie-breaks
    points: ClassVar[Criterion] = GAME_POINTS  # what a standing's `points` are
    # Words for how a match was won, keyed by its `decided_by`, where the points do not show it.
    deciders: ClassVar[Mapping[str, str]] = {"walkover": "by walkover"}
    head_to_head: ClassVar[bool] = True  # False allows tables of three or more
    shares_deals: ClassVar[bool] = False  # True if it is one round, all on the same deals
    fewest_entrants: ClassVar[int] = 2

    name: str  # the stage's name
    games: int = key(20, lambda node: node.integer(1, MOST_GAMES))  # in a match, at least
    table: int = key(2, lambda node: node.integer(2, 1000))
    advance: int | None = key(None, lambda node: node.integer(1, 10_000))  # None for everyone
    smaller_tables: tuple[int, ...] = ()  # table sizes to fall back on if too few bots are left

    @abstractmethod
    def count(self, entrants: int, table: int) -> tuple[int, int]:
        """Return how many rounds, and how many matches in all, are certain to be played."""

    @abstractmethod
    def pair(self, progress: Progress, round: int) -> list[Matchup]:
        """Return the matches of a round, counted from 1, or an empty list if the stage is over."""

    @abstractmethod
    def performances(self, progress: Progress) -> dict[str, Performance]:
        """Work out every entrant's points, and its value for each of `criteria`."""

    def decide_winner(
        self, match: Match, absences: Sequence[Absence], seeds: Mapping[str, int]
    ) -> Match:
        """Return a match whose games are over, with its final winner.

        By default the points decide, and a match may be tied. A knockout breaks the tie here.
        """
        return match

    @property
    def names_champion(self) -> bool:
        """Whether the bot at the top of the standings can fairly be called the winner."""
        return True

    @property
    def baselines(self) -> Sequence[Baseline]:
        """The bots that the entrants are measured against. Only a benchmark has any."""
        return ()

    def with_baselines(self, baselines: Sequence[Baseline]) -> "Format":
        """Return a copy with these baselines. A format that takes none returns itself."""
        return self

    def seed_entrants(self, advancing: Sequence[Standing]) -> list[str]:
        """Put the bots that advance from the stage before in seeding order, best first."""
        return [line.name for line in advancing]

    def last_round(self, entrants: int) -> int:
        """Return the number of the last round that the stage could reach."""
        return max(self.size(entrants).rounds, 1)

    def round_to_join(self, begun: int, entrants: int) -> int | None:
        """Return the first round that a late entry can play, or None if it is too late.

        `begun` is the number of rounds that have started. A stage that shares its deals has only
        one round, to which matches can always be added.
        """
        if self.shares_deals:
            return 1
        return begun + 1 if begun < self.last_round(entrants) else None

    @property
    def extra_games(self) -> int:
        """The most games that may be added to a match."""
        return 0

    def next_length(self, match: Match) -> int:
        """Return how many games a match is to have in all, now that none is due.

        By default a tied match gets one more set at a time, up to `extra_games`.
        """
        played, table = len(match.results), len(match.players)
        most = whole_sets(self.games, table) + self.extra_games
        return played + table if match.winner is None and played < most else played

    @property
    def is_sequential(self) -> bool:
        """Whether each entrant plays until its pass or fail is clear."""
        return False

    def with_length_of(self, other: "Format") -> "Format":
        """Return a copy whose matches are as long as another stage's, if they are longer."""
        return self if other.is_sequential else replace(self, games=max(self.games, other.games))

    def bracket(self, progress: Progress) -> list[Slot]:
        """Return the bracket, filled in so far. It is empty unless the stage is a knockout."""
        return []

    def required_entrants(self, entrants: Sequence[str]) -> Sequence[str]:
        """Return the entrants without which the stage cannot be held."""
        return ()

    def conflict(self) -> str | None:
        """Return a message if the stage's keys do not go together, and otherwise None."""
        return None

    def refusal(self, entrants: int) -> str | None:
        """Return a message if this many entrants cannot play the stage, and otherwise None."""
        return None

    def note(self, entrants: Sequence[str]) -> str | None:
        """Return a sentence to show beside the standings, if they need explaining."""
        return None

    def late_note(self) -> str | None:
        """Return a further sentence for the standings of a stage that had a late entry."""
        return None

    def standings(self, progress: Progress) -> list[Standing]:
        """Rank the entrants by their results so far, best first."""
        return rank_entrants(progress, self.performances(progress), self.criteria)

    def match_points(self, match: Match) -> Mapping[str, float]:
        """Return what a match adds to each player's points, if its winner does not show that."""
        return {}

    def cut(self, eligible: Sequence[Standing]) -> tuple[list[Standing], list[CutTie]]:
        """Choose the bots that advance, best first, and report any tie for the last place."""
        advancing = list(eligible[: self.advance])
        tie = tie_at_cut(eligible, len(advancing), self.criteria)
        return advancing, [tie] if tie else []

    def table_for(self, entrants: int) -> int | None:
        """Return the largest allowed table size that this many bots can fill, or None."""
        sizes = (*self.smaller_tables, self.table)
        return max((size for size in sizes if size <= entrants), default=None)

    def size(self, entrants: int) -> Size:
        """Work out how many rounds, matches and games this many entrants will play."""
        if (table := self.table_for(entrants)) is None:
            return Size(entrants, 0, 0, 0, 0)
        rounds, matches = self.count(entrants, table)
        games = matches * whole_sets(self.games, table)
        return Size(entrants, rounds, matches, games, games + matches * self.extra_games)

    @classmethod
    def from_keys(cls, values: dict[str, Any]) -> "Format":
        """Make a stage, named after the format, from the keys that a file gives it."""
        return cls(cls.format, **values)

    @classmethod
    def readers(cls) -> dict[str, Callable[[Node], object]]:
        """Map each key that the format accepts in a contest file to its parser."""
        return {item.name: item.metadata["read"] for item in fields(cls) if item.metadata}

    def to_json(self) -> dict[str, Any]:
        """Return the stage as a contest file would give it, with its defaults filled in."""
        values = {"name": self.name, "format": self.format}
        values |= {name: getattr(self, name) for name in self.readers()}
        return {name: value for name, value in values.items() if value is not None}
