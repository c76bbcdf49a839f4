"""A contest as far as it has been played."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from referee.contest.formats.bracket import Slot
from referee.contest.formats.groups import by_group
from referee.contest.formats.interface import Format, Size
from referee.contest.formats.match import Match
from referee.contest.formats.standings import CutTie, Standing, crosstable
from referee.contest.marks import Marks, marks_of
from referee.contest.rating import ContestRatings, StageGames, rate
from referee.contest.record import ContestRecord
from referee.runs.deals.results import DealResult, DealTallies
from referee.runs.edition import CURRENT, Edition
from referee.runs.folder.rows import Row
from referee.runs.programs import read_build_output
from referee.runs.record import Entrant
from referee.runs.result import Forfeits, PlayedGame, count_forfeits
from referee.stats.rating import Rating
from referee.stats.repeats import repeats_note


@dataclass(frozen=True)
class PlayedMatch(Match):
    """A match with its logs. `id` is its folder under `games/`."""

    id: str
    games: Sequence[PlayedGame]

    @property
    def finished(self) -> bool:
        return not self.due

    def to_json(self) -> dict[str, Any]:
        return {
            "round": self.round,
            "match": self.number,
            "slot": self.slot,
            "players": list(self.players),
            "points": self.points,
            "winner": self.winner,
            "decided_by": self.decided_by,
            "games": len(self.games),
            "walkovers": len(self.results) - len(self.games),
        }


@dataclass(frozen=True)
class StageResult:
    """One stage. Until the stage before it is over, it has only its settings and size."""

    settings: Format
    size: Size
    entrants: Sequence[str] = ()  # in seeding order
    started: bool = False
    finished: bool = False
    round: int = 0  # the one in play, or the last
    standings: Sequence[Standing] = ()
    matches: Sequence[PlayedMatch] = ()  # as played, up to the round in play
    counting: Sequence[Match] = ()  # the same, with disqualified bots struck out
    bracket: Sequence[Slot] = ()  # a slot's `match` is one of `matches`
    advancing: Sequence[str] = ()
    cut_ties: Sequence[CutTie] = ()  # one for each group at most
    late: Sequence[str] = ()  # those that joined after it began
    edition: Edition = CURRENT
    too_few: bool = False  # it ended early, as those left could not fill a table
    deal_tallies: DealTallies | None = None

    @cached_property
    def by_deal(self) -> list[DealResult]:
        """Empty unless the stage has a pool of deals."""
        return self.deal_tallies.results() if self.deal_tallies else []

    @property
    def name(self) -> str:
        return self.settings.name

    @property
    def format(self) -> str:
        return self.settings.format

    @property
    def cut_tie(self) -> CutTie | None:
        return next(iter(self.cut_ties), None)

    @cached_property
    def groups(self) -> Mapping[str, Sequence[Standing]]:
        """Each group's standings. It is empty for a stage with no groups."""
        return {name: lines for name, lines in by_group(self.standings).items() if name}

    @cached_property
    def marks(self) -> Sequence[Marks]:
        """For each of a benchmark's baselines."""
        return marks_of(self.rated()._replace(matches=self.matches), self.edition)

    @property
    def notes(self) -> list[str]:
        """What the standings do not show by themselves."""
        notes = [
            self.settings.note(self.entrants),
            self.settings.late_note() if self.late else None,
        ]
        if self.too_few:
            notes.append("The stage ended early: too few bots were left to fill a table.")
        if self.finished and self.settings.baselines:
            notes += (marks.note for marks in self.marks)
        notes += (tie.in_words for tie in self.cut_ties)
        return [note for note in notes if note]

    @cached_property
    def crosstable(self) -> Mapping[tuple[str, str], tuple[float, int]]:
        """For each (bot, opponent) that met: the bot's points against it, and their games."""
        return crosstable(self.counting)

    def rated(self) -> StageGames:
        rows = {(m.round, m.number): [game.row for game in m.games] for m in self.matches}
        return StageGames(self.settings, self.counting, rows)

    def _groups_json(self) -> list[dict[str, Any]]:
        ties = {tie.group: tie.to_json() for tie in self.cut_ties}
        return [
            {
                "name": name,
                "standings": [line.to_json() for line in lines],
                "cut_tie": ties.get(name),
            }
            for name, lines in self.groups.items()
        ]

    def to_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "format": self.format,
            "finished": self.finished,
            "standings": [line.to_json() for line in self.standings],
            "matches": [match.to_json() for match in self.matches],
            "cut_tie": self.cut_tie and self.cut_tie.to_json(),
            "notes": self.notes,
            "by_deal": [deal.to_json() for deal in self.by_deal],
            **({"groups": self._groups_json()} if self.groups else {}),
            **({"yardsticks": [marks.to_json() for marks in self.marks]} if self.marks else {}),
        }


class Placing(NamedTuple):
    """A line of the final standings. `stage` is the last that the bot reached."""

    rank: int
    name: str
    stage: str
    status: str | None  # "withdrawn" or "disqualified"


@dataclass(frozen=True)
class ContestResult:
    """`record` is `run.yaml`: the settings, entrants and rulings, and the secret seed."""

    out: Path
    record: ContestRecord
    stages: Sequence[StageResult]
    standings: Sequence[Placing]
    planned_games: int  # played and to come; ties can add more
    game_file: Path | None = None  # known only to the command that played

    @property
    def name(self) -> str:
        return self.record.name

    @property
    def finished(self) -> bool:
        return self.stages[-1].finished

    @property
    def seed_hash(self) -> str:
        return self.record.seed_hash

    @property
    def digest(self) -> str | None:
        """The digest of all the logs, once the contest is over."""
        return self.record.digest

    @property
    def left_out(self) -> list[Entrant]:
        return [entrant for entrant in self.record.entrants if entrant.left_out]

    def build_output(self, name: str) -> str:
        """What the compiler said of an entry that was left out. It may quote the source."""
        return read_build_output(self.out, name)

    def rows(self) -> Iterator[Row]:
        """Every logged game, in the order of the schedule."""
        return (game.row for s in self.stages for match in s.matches for game in match.games)

    @cached_property
    def games(self) -> int:
        return sum(len(match.games) for stage in self.stages for match in stage.matches)

    @cached_property
    def _rated(self) -> ContestRatings:
        return rate([stage.rated() for stage in self.stages], self.record.settings.edition)

    @property
    def ratings(self) -> list[Rating]:
        """Best first, over every played game that counts."""
        return self._rated.ratings

    @property
    def repeats(self) -> int:
        return self._rated.repeats

    @property
    def repeats_note(self) -> str:
        return repeats_note(self.repeats, self.record.settings.edition.scores_repeats)

    @property
    def intervals_note(self) -> str:
        """Why some ratings have no interval. It is empty if all have one."""
        if all(rating.low is not None for rating in self.ratings):
            return ""
        return (
            "A rating has no interval if its bot has played only one deal,"
            " or if many bots went out after one."
        )

    @cached_property
    def forfeits(self) -> list[Forfeits]:
        """By bot and kind, the most frequent first."""
        found: dict[tuple[str, str], Forfeits] = {}
        for row in self.rows():
            count_forfeits(row, found)
        return sorted(found.values(), key=lambda item: (-item.games, item.name, item.kind))

    def to_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "game": self.record.settings.game,
            "out": str(self.out),
            "seed_hash": self.seed_hash,
            "digest": self.digest,
            "finished": self.finished,
            "games": self.games,
            "standings": [placing._asdict() for placing in self.standings],
            "stages": [stage.to_json() for stage in self.stages],
            "ratings": [asdict(rating) for rating in self.ratings],
            "repeats": self.repeats,
            "forfeits": [forfeits.to_json() for forfeits in self.forfeits],
            "left_out": [
                {"name": e.name, "reason": e.left_out, "output": self.build_output(e.name)}
                for e in self.left_out
            ],
            "rulings": [ruling.to_json() for ruling in self.record.rulings],
        }
