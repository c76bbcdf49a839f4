"""The page of each bot: its record, move times and forfeits over a run."""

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
    """One bot's part in one game."""

    game: PlayedGame
    name: str
    match: str  # the title of the meeting that the game was part of
    is_struck: bool = False  # a disqualification keeps the game from counting

    @property
    def seats(self) -> Sequence[int]:
        """The bot's seats in the game. One that forfeited comes first."""
        return self.game.row.seats_of(self.name)

    @property
    def forfeit(self) -> str | None:
        """The kind of the bot's forfeit, or None."""
        row = self.game.row
        return row.forfeits[row.players.index(self.name)]

    @property
    def result(self) -> str:
        """How the game ended for the bot: "win", "draw" or "loss"."""
        row = self.game.row
        return score_game(row.ranks, row.departures)[row.players.index(self.name)].result

    @property
    def place(self) -> int:
        """The bot's place in the game, from 1."""
        row = self.game.row
        earned = [each.points for each in score_game(row.ranks, row.departures)]
        return 1 + sum(points > earned[row.players.index(self.name)] for points in earned)

    @property
    def scores(self) -> list[float]:
        """The bot's score, and then those of its `opponents`."""
        row = self.game.row
        side = row.players.index(self.name)
        return [row.scores[side], *row.scores[:side], *row.scores[side + 1 :]]

    @property
    def opponents(self) -> list[str]:
        """The other bots in the game."""
        return [name for name in self.game.row.players if name != self.name]


@dataclass
class BotSummary:
    """One bot's figures over a run.

    The tally agrees with the standings. Times and forfeits cover every game played, even one that a
    disqualification has struck.
    """

    tally: Tally = field(default_factory=Tally)
    times: TimeTally = field(default_factory=TimeTally)
    forfeits: list[Appearance] = field(default_factory=list)
    struck: int = 0  # games that it played, and that do not count

    @property
    def forfeit_kinds(self) -> list[tuple[str | None, int]]:
        """Each kind of forfeit with its count, most frequent first, without struck games."""
        return Counter(each.forfeit for each in self.forfeits if not each.is_struck).most_common()

    @property
    def timeouts(self) -> int:
        """The number of games that the bot forfeited on time."""
        return sum(appearance.forfeit == "timeout" for appearance in self.forfeits)


def summarise_run(report: Report) -> dict[str, BotSummary]:
    """Return each entrant's summary over a whole run, with any rulings applied."""
    found = summarise_games(report.entrants, report.meetings(), report.struck)
    for name, tally in (report.tallies or {}).items():
        found[name].tally = tally
    return found


def summarise_games(
    entrants: Iterable[str], meetings: Iterable[Meeting], struck: Container[tuple[str, str]] = ()
) -> dict[str, BotSummary]:
    """Return each entrant's summary over these meetings. `struck` is as in `Report`."""
    found = {name: BotSummary() for name in entrants}
    for meeting in meetings:
        for game in meeting.games:
            row = game.row
            earned = score_game(row.ranks, row.departures)
            for side, name in enumerate(row.players):
                summary = found[name]
                summary.times.recent += row.us[side]
                is_struck = (row.id, name) in struck
                summary.struck += is_struck
                if row.forfeits[side]:
                    summary.forfeits.append(Appearance(game, name, meeting.title, is_struck))
                summary.tally.count(earned[side])
    return found


def bot_pages(report: Report, template: str, bots: Iterable[dict[str, Any]]) -> Iterator[Page]:
    """Yield each bot's page, and further pages if its forfeits do not fit on one.

    `bots` holds the template's values for each bot, which include its `name`.
    """
    addresses, found = Addresses(report.entrants), summarise_run(report)
    for values in bots:
        summary = found[values["name"]]
        for list_page in paginate(summary.forfeits, addresses.bot(values["name"])):
            shown = template if list_page.number == 1 else "forfeits.html"
            yield Page(list_page.path, shown, values | {"summary": summary, "list_page": list_page})
