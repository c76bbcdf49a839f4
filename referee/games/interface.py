"""The classes that a game implements: a `Game` deals and starts, and a `State` applies the rules.

Rules are pure. They do no I/O, read no clock and use no chance outside the deal, so a deal and a
list of moves always replay to the same result.
"""

import io
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from types import MappingProxyType
from typing import Any, NamedTuple, Self, TypeVar, final

from referee.base.seeds import Dice
from referee.base.text import pick, unknown
from referee.games.options import Option, Options

# All the chance in one game, such as the order of a shuffled deck.
Deal = dict[str, Any]

# The seat, the event's words, and any further words that only that seat is told.
Event = tuple[int, str, str]

# Control characters that mark a highlight. Whatever shows a picture replaces or removes them.
HIGHLIGHT_ON, HIGHLIGHT_OFF = "\x0e", "\x0f"

_IMMUTABLE = (str, int, float, bool, type(None))
S = TypeVar("S", bound="State")


class IllegalMove(Exception):
    """A move that does not parse or that the rules forbid. The message says why."""


class ImpossibleDeal(Exception):
    """A deal from a file that the game could not have dealt.

    `key` names the part of the deal that is wrong, or `line` the line of the file.
    """

    def __init__(self, problem: str, key: str = "", line: int | None = None) -> None:
        super().__init__(problem)
        self.key = key
        self.line = line


class Scene(NamedTuple):
    """JSON-like data for a game's drawing in a browser, divided by who may see it.

    Everyone may see `table`. `seats` has an item for each seat alone, and no seat may see `hidden`.
    """

    table: dict[str, Any]
    seats: list[Any]
    hidden: Any = None


def highlight(text: str) -> str:
    """Mark part of a picture to stand out where there is colour."""
    return HIGHLIGHT_ON + text + HIGHLIGHT_OFF


def plain_picture(picture: str) -> str:
    """Return a picture without its highlights."""
    return picture.replace(HIGHLIGHT_ON, "").replace(HIGHLIGHT_OFF, "")


class State(ABC):
    """One game in progress.

    `seat` is the seat to move, which always has a legal move, or None once the game is over.
    """

    def __init__(self, players: int, first: int = 0) -> None:
        self.players = players
        self.seat: int | None = first
        self.reason = ""
        self.events: list[Event] = []
        self.forfeited: set[int] = set()  # the seats that are out; the referee adds to it

    @abstractmethod
    def legal(self) -> Sequence[str]:
        """The moves of the seat to move, each one word, in a fixed order."""

    @abstractmethod
    def play(self, move: str) -> str:
        """Make the move and any forced steps after it, and return it as `legal` spells it.

        For any other text, raise `IllegalMove` and change nothing.
        """

    @abstractmethod
    def view(self, seat: int) -> str:
        """All that a seat may know, as lines of `key word word…` with no final newline."""

    @abstractmethod
    def scores(self) -> Sequence[float]:
        """Each seat's score if the game ended now. Higher is better."""

    @abstractmethod
    def picture(self, seat: int | None) -> str:
        """The position drawn in text: what `seat` may know, or everything for None."""

    def legal_line(self) -> str:
        """The legal moves, joined by spaces. Override it if the game keeps them in that form."""
        return " ".join(self.legal())

    def standing(self) -> Sequence[Any]:
        """A value for each seat, by which the seats are ranked at the end, highest first.

        By default it is the scores. Override it to break ties.
        """
        return self.scores()

    def skip(self) -> None:
        """Pass the turn on from a seat that has forfeited.

        Override it if the next seat may have no legal move.
        """
        assert self.seat is not None
        self.seat = (self.seat + 1) % self.players

    def scene(self) -> Scene | None:
        """The data for the game's `drawing`. With None, a browser shows `picture` instead."""
        return None

    def redeal_unseen(self, dice: Dice) -> Self | None:
        """Return a copy in which all that the seat to move cannot see has been dealt again.

        The copy must agree with all that the seat has been told, and depend on nothing else but the
        dice. With None, the game cannot do this.
        """
        return None

    def promising_moves(self) -> Sequence[str]:
        """The legal moves that a review should try in place of the one that was played."""
        return self.legal()

    def playout_moves(self) -> Sequence[str]:
        """The legal moves among which a playout picks at random."""
        return self.legal()

    def forecast_points(self, turns: int) -> Sequence[float] | None:
        """Each seat's likely game points, from 0 to 1, to end a playout after so many turns.

        With None, the playout goes on.
        """
        return None

    def action_names(self) -> Sequence[str] | None:
        """Every move that could ever be legal, in a fixed order, for a learner to number."""
        return None

    def numeric_view(self, seat: int) -> Sequence[Any] | None:
        """What a seat may know, as numbers from 0 to 1 in lists of a shape that never changes."""
        return None

    def tell(self, seat: int, words: str, secret: str = "") -> None:
        """Send everyone `event SEAT WORDS`. Only `seat` is also sent `secret`."""
        self.events.append((seat, words, secret))

    def finish(self, reason: str) -> None:
        """End the game. `reason` is one word that says why."""
        self.seat = None
        self.reason = reason


class SimultaneousState(State):
    """One game in progress, which is played in ticks: steps in which several seats move at once.

    The referee sets `seat` to each of the `movers` in turn, and asks for its move. It holds the
    moves back until all have answered, so the state cannot show one seat's move to another too
    early.
    """

    def movers(self) -> Iterable[int]:
        """The seats that move in the coming tick. A tick with one mover is an ordinary turn."""
        return range(self.players)

    def check_move(self, move: str) -> str:
        """Return the move of `seat` as `legal` spells it, or raise `IllegalMove`.

        It must change nothing.
        """
        if move not in self.legal():
            raise IllegalMove("it is not listed")
        return move

    @abstractmethod
    def play_tick(self, moves: dict[int, str]) -> None:
        """Make a tick's checked moves, given by seat. A seat that has forfeited has none."""

    @final
    def play(self, move: str) -> str:
        """Only check the move. It is `play_tick` that makes it."""
        return self.check_move(move)


class Game(ABC):
    """A game's name, its options, and how it begins. See docs/reference/games.md."""

    name: str
    description: str = ""
    rules: int = 1  # a version: raise it when a change could alter a deal, a legal move or a result
    players: Sequence[int] = (2,)  # the numbers of bots that can play it
    options: Sequence[Option] = ()
    drawing: str | None = None  # a script beside the game's module that draws a Scene
    drawing_lists_moves: bool = False  # that script has `legal`, so pages need not hold the moves
    hidden_information: bool = True  # whether watching a deal played gives away a secret of it
    deal_suffixes: Sequence[str] = ()  # endings of the files for `read_deals`, such as ".map"
    sample_deals: str | None = None  # a folder of such files, beside the game's module
    legal_is_examples: bool = False  # `play` also takes unlisted moves, of any number of words
    public_scores: bool = False  # every seat knows every score throughout
    ending_words: Mapping[str, str] = MappingProxyType({})  # what happened, for each `reason`

    @abstractmethod
    def deal(self, dice: Dice, players: int, options: Options) -> Deal:
        """Decide all of one game's chance, as lists, mappings, text and whole numbers."""

    @abstractmethod
    def start(self, deal: Deal, players: int, options: Options) -> State:
        """Return the position at the first decision. It must leave `deal` unchanged."""

    def read_deals(self, text: str, suffix: str) -> Iterable[tuple[int, Deal]]:
        """Read a file in the game's own format, and give `(first line, deal)` for each deal.

        For a bad file, raise `ImpossibleDeal` with a `line`. Every deal then goes through
        `check_deal`.
        """
        raise ImpossibleDeal("the game names `deal_suffixes`, but has no `read_deals`")

    def check_deal(self, deal: Deal, players: int, options: Options) -> Deal:
        """Check a deal that came from a file. Return it tidied, or raise `ImpossibleDeal`.

        By default, only its keys and the types of their values are checked.
        """
        example = self.deal(Dice(""), players, options)
        deal = check_deal_keys(deal, example)
        for key, value in example.items():
            if type(deal[key]) is not type(value):
                raise ImpossibleDeal(f"{key} should look like {value!r:.60}", key)
        return deal


class LineDealsGame(Game):
    """A built-in game whose files of deals are read one line at a time.

    A huge file is then refused at its first wrong line, without being loaded whole.
    """

    @abstractmethod
    def read_deal_lines(self, lines: Iterable[str], suffix: str) -> Iterable[tuple[int, Deal]]:
        """Do what `read_deals` does, given the file's lines with their line endings."""

    def read_deals(self, text: str, suffix: str) -> Iterable[tuple[int, Deal]]:
        return self.read_deal_lines(io.StringIO(text), suffix)


def copy_state(state: S, memo: dict[int, Any], **ready: object) -> S:
    """Do what `deepcopy` does to a state, but much more quickly, for its `__deepcopy__`.

    `ready` has the copy's values for some attributes. Any other is copied in the usual way.
    """
    twin = memo[id(state)] = object.__new__(type(state))
    ready["events"], ready["forfeited"] = state.events.copy(), state.forfeited.copy()
    for name, value in vars(state).items():
        if name not in ready:
            ready[name] = value if type(value) in _IMMUTABLE else deepcopy(value, memo)
    twin.__dict__ = ready
    return twin


def events_told_to(seat: int, events: Iterable[Event]) -> list[Event]:
    """Return the events without the other seats' secrets."""
    return [(actor, words, secret if actor == seat else "") for actor, words, secret in events]


def check_deal_keys(deal: Deal, keys: Iterable[str]) -> Deal:
    """Check that a deal has exactly these keys, and return it with their case corrected."""
    wanted = list(keys)
    tidy = {}
    for spelling, value in deal.items():
        key = pick(spelling, wanted)
        if key is None:
            raise ImpossibleDeal(unknown("key", spelling, wanted), spelling)
        if key in tidy:
            raise ImpossibleDeal(f"{key} is given twice", spelling)
        tidy[key] = value
    for key in wanted:
        if key not in tidy:
            raise ImpossibleDeal(f"{key} is missing")
    return {key: tidy[key] for key in wanted}


def read_first_seat(deal: Deal, players: int) -> int:
    """Return the deal's `first` as the number of a seat, or raise `ImpossibleDeal`."""
    first = str(deal["first"]).strip()
    if first not in map(str, range(players)):
        raise ImpossibleDeal(f"first should be a seat from 0 to {players - 1}", "first")
    return int(first)
