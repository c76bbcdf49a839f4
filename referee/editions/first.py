"""How runs of the format referee-run/1 differ from those of referee-run/2."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from referee.base.text import slug
from referee.bots.finding.finder import Finder
from referee.contest.formats.gauntlet import Gauntlet
from referee.contest.formats.interface import Format
from referee.contest.formats.match import Match, Pairing
from referee.contest.formats.round_robin import RoundRobin, points_merits
from referee.contest.formats.standings import Merit, Progress
from referee.contest.formats.swiss import Swiss
from referee.editions.first_archives import FirstIntake
from referee.editions.first_bots import FirstFinder
from referee.editions.second import SecondEdition
from referee.stats.repeats import Repeats, T

_SAMPLE_HASHES = (
    "1b497a26165c",
    "1ccee2bbc3ce",
    "4161774b7718",
    "784db35861a7",
    "7b9a325914f2",
    "8e746b58b77b",
    "9fd507d6fe66",
    "bbba5ff86f20",
    "d3d69eee9a00",
    "d67b1a2c6bf0",
    "f83b6808456a",
)


class _CountedRepeats(Repeats[T]):
    def add(self, deal: int, moves: tuple[int, ...], outcome: T) -> Sequence[T]:
        return (outcome,)


class _GauntletByPoints(Gauntlet):
    criteria = RoundRobin.criteria

    def merits(self, progress: Progress) -> dict[str, Merit]:
        return points_merits(progress)

    def note(self, entrants: Sequence[str]) -> str | None:
        if len(entrants) <= 2:
            return None
        return f"{entrants[0]} plays every match, so its points and rank do not compare."


class _SwissWithWholeByes(Swiss):
    def bye_points(self, points: float, tables: int) -> float:
        return 1


class FirstEdition(SecondEdition):
    format = "referee-run/1"
    lists_left_out = False
    csv_mark = ""

    def finder(self, asked: Finder) -> Finder:
        return FirstFinder(**vars(asked))

    def intake(self) -> FirstIntake:
        return FirstIntake()

    def entry_folder(self, name: str) -> str:
        return slug(name)

    def is_unkept_sample(self, digest: str) -> bool:
        return digest.startswith(_SAMPLE_HASHES)

    def repeats(self) -> Repeats[Any]:
        return _CountedRepeats()

    def match_counts(self, wins: int, draws: int, losses: int, both_lost: int) -> Sequence[int]:
        return wins, draws + both_lost, losses - both_lost

    def evidence(
        self, ranks: Sequence[int], forfeits: Sequence[object], seat: int, other: int
    ) -> float:
        """Of two bots that forfeit, the one that lasted longer wins."""
        return super().evidence(ranks, [None] * len(ranks), seat, other)

    def rated_set_size(self, stage: Format, seats: int) -> int:
        return stage.table

    def shared_deal_shape(self, stage: Format, deals: int) -> float | None:
        return 1.0 if stage.games >= 20 * stage.table else None

    def stored_stage(self, stage: Format) -> Format:
        """Those left after withdrawals sat together, whether or not the game allowed it."""
        if isinstance(stage, Gauntlet):
            return _GauntletByPoints(**vars(stage))
        if isinstance(stage, Swiss):
            stage = _SwissWithWholeByes(**vars(stage))
        return replace(stage, smaller_tables=tuple(range(2, stage.table)))

    def stage_json(self, stage: Format) -> dict[str, Any]:
        """Every stage had the keys of a knockout."""
        data = stage.to_json()
        data["third_place"] = data.pop("third_place", False)
        data["extra_sets"] = data.pop("extra_sets", 10)
        return data

    def first_seating(self, match: Pairing | Match) -> tuple[str, ...]:
        return match.players


EDITION = FirstEdition()
