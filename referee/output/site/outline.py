"""What the site of a match or contest is made of, and where each page lies."""

import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from html import escape
from typing import Any, NamedTuple

from referee.base.text import address, unique_address
from referee.contest.formats.match import Tally
from referee.games import Game
from referee.output.site.render import ROWS_PER_PAGE, Link
from referee.runs.deals.pool import DEALS_FOLDER, DealPool
from referee.runs.folder.rows import Row
from referee.runs.record import RunRecord
from referee.runs.result import PlayedGame

INDEX = "index.html"
# Every other page is in one of these, so it finds the top at `../`.
FOLDERS = ("assets", "bots", DEALS_FOLDER, "matches", "replays", "stages", "standings")


class Page(NamedTuple):
    """If `final_with` is given, the page cannot change once those replays have been written."""

    path: str
    template: str
    values: dict[str, Any]
    final_with: set[str] | None = None


class Meeting(NamedTuple):
    """One pairing's games, and the pages that lead to them."""

    trail: tuple[Link, ...]
    games: Sequence[PlayedGame]

    @property
    def title(self) -> str:
        """Where in the run it was."""
        return " · ".join(link.text for link in self.trail[1:] or self.trail)


class Sheet(NamedTuple):
    """One page of a long list. `pager` links to others by number, with None for a gap."""

    path: str
    number: int
    items: Sequence[Any]
    pager: list[tuple[int, str] | None]


class Outline(ABC):
    """A run as its site shows it. `settings.seed` is never put on a page."""

    title: str
    finished: bool
    digest: str | None = None  # of the logs, if it is shown; it comes after the last game
    games: int
    planned_games: int | None
    entrants: Sequence[str]
    baselines: Collection[str] = ()  # those of them that nobody entered
    tallies: Mapping[str, Tally] | None = None  # if rulings can make them differ from the games
    # Each game's id, with a bot that it does not count for.
    struck: Collection[tuple[str, str]] = ()
    tabs: Sequence[Link]
    pools: Sequence[DealPool] = ()  # those that may be published by now

    def __init__(self, record: RunRecord, game: Game | None) -> None:
        self.settings = record.settings
        self.game = record.settings.find_game(game)
        self.own_settings = record.own_in_words()  # for the bots that have any

    @abstractmethod
    def meetings(self) -> Iterator[Meeting]: ...

    @abstractmethod
    def pages(self) -> Iterator[Page]:
        """Every page but the replays."""

    def build_output(self, name: str) -> str:
        """Why an entry was left out, and what its compiler said. It is for the entrant alone."""
        return ""


class Addresses:
    """Paths from the top of the site. `replays` holds those that have been written."""

    def __init__(self, entrants: Iterable[str], replays: Collection[str] = ()) -> None:
        self._slugs = distinct_slugs(entrants)
        self._replays = replays

    def bot(self, name: str) -> str:
        return f"bots/{self._slugs[name]}.html"

    def watch(self, root: str, game: PlayedGame, fragment: str = "") -> str:
        """The HTML of a link to a game's replay, or of the reason why there is none."""
        if (path := replay_path(game.row)) not in self._replays:
            return f'<span class="soft">{"held back" if game.deal_in_use else "no replay"}</span>'
        address, label = escape(root + path + fragment), f"Watch game {game.number + 1}"
        return f'<a class="watch" href="{address}" aria-label="{label}">Watch</a>'


def replay_path(row: Row) -> str:
    return f"replays/{row.id.replace('/', '-')}.html"


def match_path(match_id: str) -> str:
    return f"matches/{match_id.replace('/', '-')}.html"


def distinct_slugs(names: Iterable[str]) -> Mapping[str, str]:
    """Each name's address, whatever their order. Names that would share one are marked."""
    addresses = {name: address(name) for name in names}
    uses = Counter(addresses.values())
    return {
        name: wish if uses[wish] == 1 or name == wish else unique_address(name)
        for name, wish in addresses.items()
    }


def sheets(
    items: Sequence[Any], path: str, size: int = ROWS_PER_PAGE, first: str | None = None
) -> Iterator[Sheet]:
    """A list cut into pages: `first`, by default `path`, and then `path` with a number."""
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
        yield Sheet(path_of(number), number, items[(number - 1) * size : number * size], pager)
