"""Each bot's record, move times and forfeits over a run."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from referee.contest.result import PlayedGame
from referee.formats.match import Tally
from referee.formats.scoring import score_game
from referee.matches.fold import TimeTally
from referee.runs.record import RunRecord
from referee.viewer.outline import Addresses, Meeting, Page


class Appearance(NamedTuple):
    """A bot in a game, and the title of the match that it was part of."""

    game: PlayedGame
    name: str
    match: str

    @property
    def seats(self) -> Sequence[int]:
        return self.game.row.seats_of(self.name)

    @property
    def forfeit(self) -> str | None:
        row = self.game.row
        return row.forfeits[row.players.index(self.name)]

    @property
    def opponents(self) -> list[str]:
        return [name for name in self.game.row.players if name != self.name]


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
            earned = score_game(row.ranks, row.departures)
            for side, name in enumerate(row.players):
                dossier = found[name]
                dossier.times.recent += row.us[side]
                if row.forfeits[side]:
                    dossier.forfeits.append(Appearance(game, name, meeting.title))
                dossier.tally.count(earned[side])
    return found


def bot_pages(record: RunRecord, meetings: Iterable[Meeting]) -> Iterator[Page]:
    found, addresses = dossiers(record.playing, meetings), Addresses(record.playing, ())
    for name, program, *_ in record.entrants:
        values = {"name": name, "dossier": found[name], "program": program}
        yield Page(addresses.bot(name), "bot.html", values)
