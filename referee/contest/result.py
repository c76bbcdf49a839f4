"""A contest's result so far, which the API returns and the terminal and the site show."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from referee.contest.edition import CURRENT, ContestEdition
from referee.contest.formats.bracket import Slot
from referee.contest.formats.groups import by_group
from referee.contest.formats.interface import Format, Size
from referee.contest.formats.match import Match
from referee.contest.formats.standings import CutTie, Standing, crosstable
from referee.contest.marks import Marks, marks_of
from referee.contest.rating import ContestRatings, StageGames, rate
from referee.contest.record import ContestRecord
from referee.runs.deals.results import DealResult, DealTallies
from referee.runs.folder.rows import Row
from referee.runs.programs import read_build_output
from referee.runs.record import Entrant
from referee.runs.result import Forfeits, PlayedGame, count_forfeits
from referee.stats.rating import Rating
from referee.stats.repeats import repeats_note


@dataclass(frozen=True)
class PlayedMatch(Match):
    """A match together with its logged games. `id` is its folder under `games/`."""

    id: str
    games: Sequence[PlayedGame]

    @property
    def finished(self) -> bool:
        """Whether no game is left to play."""
        return not self.due

    def to_json(self) -> dict[str, Any]:
        """Return the match as `--json` prints it."""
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
    """One stage's result. Until the stage before is over, it has only its settings and size."""

    settings: Format
    size: Size
    entrants: Sequence[str] = ()  # in seeding order
    started: bool = False
    finished: bool = False
    round: int = 0  # the round in play, or else the last one played
    standings: Sequence[Standing] = ()
    matches: Sequence[PlayedMatch] = ()  # as played, up to the round in play
    counting: Sequence[Match] = ()  # the same, with disqualified bots struck out
    bracket: Sequence[Slot] = ()  # a slot's `match` is one of `matches`
    advancing: Sequence[str] = ()
    cut_ties: Sequence[CutTie] = ()  # one for each group at most
    late: Sequence[str] = ()  # the bots that joined after the stage began
    edition: ContestEdition = CURRENT
    too_few: bool = False  # True if it ended early because too few bots were left for a table
    deal_tallies: DealTallies | None = None

    @cached_property
    def by_deal(self) -> list[DealResult]:
        """The results on each deal. It is empty unless the stage has a pool of deals."""
        return self.deal_tallies.results() if self.deal_tallies else []

    @property
    def name(self) -> str:
        """The stage's name, which by default comes from its format."""
        return self.settings.name

    @property
    def format(self) -> str:
        """The format's name, as a contest file gives it."""
        return self.settings.format

    @property
    def cut_tie(self) -> CutTie | None:
        """The first of `cut_ties`, or None. A stage with no groups has at most one."""
        return next(iter(self.cut_ties), None)

    @cached_property
    def groups(self) -> Mapping[str, Sequence[Standing]]:
        """Each group's standings, by its name. It is empty for a stage with no groups."""
        return {name: lines for name, lines in by_group(self.standings).items() if name}

    @cached_property
    def first_below_cut(self) -> set[str]:
        """The bot just below the last that advances, or that would as things stand, in each group.

        A bot that has left gives its place to the next, so the cut may lie lower than `advance`.
        """
        groups, found = by_group(self.standings).values(), set[str]()
        for lines in groups if self.settings.advance else ():
            places = (self.settings.advance or 0) // len(groups)
            so_far = [line.name for line in lines if not line.status][:places]
            going = set(self.advancing if self.finished else so_far)
            below = [later.name for line, later in pairwise(lines) if line.name in going]
            found.update(name for name in below[-1:] if name not in going)
        return found

    @cached_property
    def marks(self) -> Sequence[Marks]:
        """The marks against each baseline. It is empty unless the stage is a benchmark."""
        return marks_of(self.stage_games()._replace(matches=self.matches), self.edition)

    @property
    def notes(self) -> list[str]:
        """Sentences that explain what the standings alone do not show."""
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
        """For each (bot, opponent) that met, the bot's points against it and their games."""
        return crosstable(self.counting)

    def stage_games(self) -> StageGames:
        """Return the stage's games in the form that ratings and marks need."""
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
        """Return the stage as `--json` prints it."""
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
    """One bot's line in the final standings. `stage` is the last stage that it reached."""

    rank: int
    name: str
    stage: str
    status: str | None  # "withdrawn" or "disqualified"


@dataclass(frozen=True)
class ContestResult:
    """A contest's standings, stages and ratings, whether or not it is finished.

    `record` is its run.yaml, which holds the settings, entrants and rulings, and the secret seed.
    """

    out: Path
    record: ContestRecord
    stages: Sequence[StageResult]
    standings: Sequence[Placing]
    planned_games: int  # played and to come; ties can add more
    game_file: Path | None = None  # a game's own .py file; only the command that played knows it

    @property
    def name(self) -> str:
        """The contest's name."""
        return self.record.name

    @property
    def finished(self) -> bool:
        """Whether the last stage is over."""
        return self.stages[-1].finished

    @property
    def seed_hash(self) -> str:
        """The hash of the secret seed, which can be published before the seed is."""
        return self.record.seed_hash

    @property
    def digest(self) -> str | None:
        """The digest of all the logs, once the contest is over."""
        return self.record.digest

    @property
    def left_out(self) -> list[Entrant]:
        """The entrants that could not play, such as those that did not build."""
        return [entrant for entrant in self.record.entrants if entrant.left_out]

    def build_output(self, name: str) -> str:
        """Return the compiler's output for an entry that was left out. It may quote the source."""
        return read_build_output(self.out, name)

    def rows(self) -> Iterator[Row]:
        """Iterate over the rows of all the logged games, in the order of the schedule."""
        return (game.row for s in self.stages for match in s.matches for game in match.games)

    @cached_property
    def games(self) -> int:
        """The number of logged games."""
        return sum(len(match.games) for stage in self.stages for match in stage.matches)

    @cached_property
    def _ratings(self) -> ContestRatings:
        return rate([stage.stage_games() for stage in self.stages], self.record.edition)

    @property
    def ratings(self) -> list[Rating]:
        """The bots' ratings over every played game that counts, best first."""
        return self._ratings.ratings

    @property
    def shows_ratings(self) -> bool:
        """Whether ratings are worth showing. They are not if only benchmarks have begun.

        There the entrants meet only baselines, so a rating would be just their marks, distorted.
        """
        return any(stage.started and not stage.settings.baselines for stage in self.stages)

    @property
    def repeats(self) -> int:
        """The number of games that repeated earlier ones, move for move."""
        return self._ratings.repeats

    @property
    def repeats_note(self) -> str:
        """A sentence on how repeats affect the ratings. It is empty if there are none."""
        return repeats_note(self.repeats, self.record.edition.scores_repeats)

    @property
    def intervals_note(self) -> str:
        """A sentence on why some ratings have no interval. It is empty if all have one."""
        if all(rating.low is not None for rating in self.ratings):
            return ""
        return (
            "There were too few deals to give every rating an interval."
            " Longer matches would have more."
        )

    @cached_property
    def forfeits(self) -> list[Forfeits]:
        """The forfeits of each bot and kind, the most frequent first."""
        found: dict[tuple[str, str], Forfeits] = {}
        for row in self.rows():
            count_forfeits(row, found)
        return sorted(found.values(), key=lambda item: (-item.games, item.name, item.kind))

    def to_json(self) -> dict[str, Any]:
        """Return what `tournament --json` prints."""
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
