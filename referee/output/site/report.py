"""The base of each kind of run's report, and the paths of a site's pages."""

import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from referee.base.text import address, unique_address
from referee.games import Game
from referee.output.site.render import ROWS_PER_PAGE, Link
from referee.runs.deals.pool import DEALS_FOLDER, DealPool
from referee.runs.folder.rows import Row
from referee.runs.record import RunRecord
from referee.runs.result import PlayedGame
from referee.runs.tally import Tally

INDEX = "index.html"
RULES = "rules.html"
# Every other file is directly in one of these folders, so its way to the top is always `../`.
FOLDERS = ("assets", "bots", DEALS_FOLDER, "matches", "replays", "stages", "standings")


class Page(NamedTuple):
    """A page to write: its path in the site, its template and the template's values.

    If `final_with` is given, the page cannot change once the replays at those paths are written,
    for as long as its `version` stays the same.
    """

    path: str
    template: str
    values: dict[str, Any]
    final_with: set[str] | None = None
    version: object = ()


class Meeting(NamedTuple):
    """The games of one match or league table, with the breadcrumb `trail` that leads to them."""

    trail: tuple[Link, ...]
    games: Sequence[PlayedGame]

    @property
    def title(self) -> str:
        """The meeting's place in the run, such as its stage and round."""
        return " · ".join(link.text for link in self.trail[1:] or self.trail)


class ListPage(NamedTuple):
    """One page of a long list. `pager` has other pages' numbers and paths, with None for a gap."""

    path: str
    number: int
    items: Sequence[Any]
    pager: list[tuple[int, str] | None]


class Report(ABC):
    """A run as its site shows it. Templates know it as `run`.

    `settings.seed` must never be put on a page, since the deals follow from it.
    """

    title: str
    finished: bool
    digest: str | None = None  # of all the logs, if it is shown; set after the last game
    games: int
    planned_games: int | None
    entrants: Sequence[str]
    baselines: Collection[str] = ()  # the entrants that are only there to be measured against
    tallies: Mapping[str, Tally] | None = None  # set if rulings can overrule the games' results
    # Pairs of a game's id and a bot for which a disqualification keeps that game from counting.
    struck: Collection[tuple[str, str]] = ()
    tabs: Sequence[Link]
    pools: Sequence[DealPool] = ()  # the pools of deals that may be published by now

    def __init__(self, record: RunRecord, game: Game | None) -> None:
        self.record, self.settings = record, record.settings
        self.has_rules = record.kind in ("contest", "league")  # a page of them, and a kit
        self.game = record.settings.find_game(game)
        self.own_settings = record.own_in_words()  # for the bots that have any

    @abstractmethod
    def meetings(self) -> Iterator[Meeting]:
        """Yield the games that may have a replay, grouped by match or table."""

    @abstractmethod
    def pages(self) -> Iterator[Page]:
        """Yield every page but the replays, beginning with the first page."""

    def build_output(self, name: str) -> str:
        """Return why an entry was left out, and what its compiler said.

        This may quote source code, so it goes only in the entrant's private bundle.
        """
        return ""


class Addresses:
    """Gives the paths of bots' pages and of written `replays`, from the top of the site."""

    def __init__(self, entrants: Iterable[str], replays: Collection[str] = ()) -> None:
        self._slugs = distinct_slugs(entrants)
        self._replays = replays

    def bot(self, name: str) -> str:
        """Return the path of a bot's page."""
        return f"bots/{self._slugs[name]}.html"

    def replay(self, game: PlayedGame) -> str | None:
        """Return the path of a game's replay, or None if it has none."""
        path = replay_path(game.row)
        return path if path in self._replays else None


def replay_path(row: Row) -> str:
    """Return the path in the site that a game's replay has, or would have."""
    return f"replays/{row.id.replace('/', '-')}.html"


def match_path(match_id: str) -> str:
    """Return the path in the site of the page of a contest's match or a league's table."""
    return f"matches/{match_id.replace('/', '-')}.html"


def distinct_slugs(names: Iterable[str]) -> Mapping[str, str]:
    """Return a file name for each bot, which does not depend on the order of `names`.

    Names that would share a file name get a hash added.
    """
    addresses = {name: address(name) for name in names}
    uses = Counter(addresses.values())
    return {
        name: wish if uses[wish] == 1 or name == wish else unique_address(name)
        for name, wish in addresses.items()
    }


def paginate(
    items: Sequence[Any], path: str, size: int = ROWS_PER_PAGE, first: str | None = None
) -> Iterator[ListPage]:
    """Cut a list into pages of `size` items.

    The first page is at `first`, by default `path`. Later ones are at `path` with their number.
    """
    last = max(1, math.ceil(len(items) / size))

    def path_of(number: int) -> str:
        return first or path if number == 1 else f"{path.removesuffix('.html')}.{number}.html"

    for number in range(1, last + 1):
        # Only a few are linked, or the site would grow as the square of the list.
        near = {1, number - 10, number - 1, number, number + 1, number + 10, last}
        pager: list[tuple[int, str] | None] = []
        for other in sorted(other for other in near if 1 <= other <= last > 1):
            if other > 1 and other - 1 not in near:
                pager.append(None)
            pager.append((other, path_of(other)))
        yield ListPage(path_of(number), number, items[(number - 1) * size : number * size], pager)
