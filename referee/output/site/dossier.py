"""Each bot's record, move times and forfeits over a run."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from referee.games.scoring import score_game
from referee.output.site.report import Addresses, Meeting, Page, Report, paginate
from referee.runs.matches.bot_stats import TimeTally
from referee.runs.result import PlayedGame
from referee.runs.tally import Tally


class Appearance(NamedTuple):
    """A bot in a game, and the title of the match that it was part of."""

    game: PlayedGame
    name: str
    match: str
    is_struck: bool = False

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
    """The tally is that of the standings. Times and forfeits are of every game played."""

    tally: Tally = field(default_factory=Tally)
    times: TimeTally = field(default_factory=TimeTally)
    forfeits: list[Appearance] = field(default_factory=list)
    struck: int = 0  # games that it played, and that do not count

    @property
    def forfeit_kinds(self) -> list[tuple[str | None, int]]:
        """Of those that count."""
        return Counter(each.forfeit for each in self.forfeits if not each.is_struck).most_common()

    @property
    def timeouts(self) -> int:
        return sum(appearance.forfeit == "timeout" for appearance in self.forfeits)


def dossiers_of(outline: Report) -> dict[str, Dossier]:
    found = dossiers(outline.entrants, outline.meetings(), outline.struck)
    for name, tally in (outline.tallies or {}).items():
        found[name].tally = tally
    return found


def dossiers(
    entrants: Iterable[str], meetings: Iterable[Meeting], struck: Container[tuple[str, str]] = ()
) -> dict[str, Dossier]:
    found = {name: Dossier() for name in entrants}
    for meeting in meetings:
        for game in meeting.games:
            row = game.row
            earned = score_game(row.ranks, row.departures)
            for side, name in enumerate(row.players):
                dossier = found[name]
                dossier.times.recent += row.us[side]
                is_struck = (row.id, name) in struck
                dossier.struck += is_struck
                if row.forfeits[side]:
                    dossier.forfeits.append(Appearance(game, name, meeting.title, is_struck))
                dossier.tally.count(earned[side])
    return found


def bot_pages(outline: Report, template: str, bots: Iterable[dict[str, Any]]) -> Iterator[Page]:
    """A page for each bot's values, which name it, and as many more as its forfeits need."""
    addresses, found = Addresses(outline.entrants), dossiers_of(outline)
    for values in bots:
        dossier = found[values["name"]]
        for sheet in paginate(dossier.forfeits, addresses.bot(values["name"])):
            shown = template if sheet.number == 1 else "forfeits.html"
            yield Page(sheet.path, shown, values | {"dossier": dossier, "sheet": sheet})
