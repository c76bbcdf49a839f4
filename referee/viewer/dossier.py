"""Each bot's record, move times and forfeits over a run."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from referee.contest.result import PlayedGame
from referee.formats.match import Tally
from referee.formats.scoring import score_game
from referee.matches.fold import TimeTally
from referee.viewer.outline import Meeting


class Appearance(NamedTuple):
    """A bot's seat in a game, and the title of the match that it was part of."""

    game: PlayedGame
    seat: int
    match: str

    @property
    def forfeit(self) -> str | None:
        return self.game.row.forfeits[self.seat]

    @property
    def opponents(self) -> list[str]:
        return [name for seat, name in enumerate(self.game.row.players) if seat != self.seat]


@dataclass
class Dossier:
    """Played games only."""

    tally: Tally = field(default_factory=Tally)
    times: TimeTally = field(default_factory=TimeTally)
    forfeits: list[Appearance] = field(default_factory=list)

    @property
    def forfeit_kinds(self) -> list[tuple[str | None, int]]:
        return Counter(appearance.forfeit for appearance in self.forfeits).most_common()


def dossiers(entrants: Iterable[str], meetings: Iterable[Meeting]) -> dict[str, Dossier]:
    found = {name: Dossier() for name in entrants}
    for meeting in meetings:
        for game in meeting.games:
            row = game.row
            earned = score_game(row.ranks, row.forfeits)
            for seat, name in enumerate(row.players):
                dossier = found[name]
                dossier.times.recent += row.us[seat]
                if row.forfeits[seat]:
                    dossier.forfeits.append(Appearance(game, seat, meeting.title))
                dossier.tally.count(earned[seat])
    return found
