"""An organiser's rulings, as run.yaml keeps them: absences, late entries, redos and regrades."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, NamedTuple

from referee.base.yaml_node import Node
from referee.contest.formats.interface import MOST_GAMES
from referee.runs.keys import Earlier, Key, write_keys
from referee.runs.series import consecutive_ranges

KINDS = "withdrawn", "disqualified", "redo", "admitted", "regraded"
WITHDRAWN, DISQUALIFIED, REDO, ADMITTED, REGRADED = KINDS


class StageRound(NamedTuple):
    """A round of a stage. Both count from 1."""

    stage: Annotated[int, Key(read=lambda node, earlier: node.integer(1, len(earlier["stages"])))]
    round: Annotated[int, Key(least=1)]


START = StageRound(1, 1)
LAST_ROUND = 1_000_000_000  # later than any, so that it stands for a whole stage


def _read_played(node: Node, _: Earlier) -> dict[int, set[int]]:
    played: dict[int, set[int]] = {}
    for match, spans in node.pairs().items():
        numbers = played[Node(match, spans.file, spans.line).integer(1)] = set()
        for span in spans.items():
            if len(span.items()) != 2:
                raise span.expected("a first and a last game")
            first, last = (end.integer(1, 2 * MOST_GAMES) for end in span.items())
            numbers.update(range(first - 1, last))
    return played


def _write_played(ruling: "Ruling") -> dict[str, list[list[int]]]:
    return {
        str(match): [[span.start + 1, span.stop] for span in consecutive_ranges(numbers)]
        for match, numbers in (ruling.played or {}).items()
    }


@dataclass(frozen=True, kw_only=True)
class Ruling:
    """A withdrawal, disqualification, admission or regrade of `name`, or a redo, and where.

    A regrade is `at` the round that it adds to a benchmark.
    """

    kind: Annotated[str, Key(read=lambda node, _: node.choice(KINDS))]
    at: Annotated[StageRound, Key(flat=True)]
    match: Annotated[int | None, Key(least=1)] = None  # for a redo of one match
    # The later matches that do not depend on that one, each as its stage, round and number.
    kept: Annotated[frozenset[tuple[int, ...]], Key(least=1)] = frozenset()
    name: str | None = None
    # By match number, the bot's games that were over. None if that round had not begun.
    # For a regrade, they are those of the round that it replaces.
    played: Annotated[
        Mapping[int, Collection[int]] | None, Key(read=_read_played, write=_write_played)
    ] = None
    gone: tuple[str, ...] = ()  # those that had left when a late entry joined a round in play
    joined: bool = False  # the bot of a regrade had not played before, and plays for marks alone
    cut_stands: bool = False  # a later stage had begun, so a regrade does not change who advanced
    # The entries that the ruling replaced, and the hashes that they had until then.
    replaced: Mapping[str, str | None] = field(default_factory=dict)
    salt: str | None = None  # goes into the seeds of the games that it brings about

    def replays(self, position: StageRound, match: int | None = None) -> bool:
        """Return whether this redo or regrade covers that match, or with no `match` that round."""
        if self.kind == REGRADED:
            return position == self.at
        if self.match is None:
            return position >= self.at
        if position <= self.at:
            return position == self.at and match == self.match
        return match is not None and (*position, match) not in self.kept

    def lifts(self, earlier: "Ruling") -> bool:
        """Return whether this is a redo that begins the earlier ruling's round afresh."""
        return self.begins_afresh(earlier.at)

    def begins_afresh(self, position: StageRound) -> bool:
        """Return whether this is a redo of the whole of that round, or of anything before it."""
        if self.kind != REDO:
            return False
        return position > self.at or (position == self.at and self.match is None)

    def deals_afresh(self, position: StageRound, match: int, players: Collection[str]) -> bool:
        """Return whether its salt goes into this match's deals, unless a later ruling's does."""
        if self.salt is None:
            return False
        if self.kind in (REDO, REGRADED):
            return self.replays(position, match)
        return self.name in players and position.stage <= self.at.stage

    def to_json(self) -> dict[str, Any]:
        """Return the ruling as results show it, without its salt, which is as secret as a seed."""
        return {key: value for key, value in write_keys(self).items() if key != "salt"}
