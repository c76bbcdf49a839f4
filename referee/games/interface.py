"""What a game provides. Rules are pure: no I/O, no clock, and no chance outside the deal."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple, final

from referee.base.seeds import Dice
from referee.base.text import pick, unknown
from referee.games.options import Option, Options

Deal = dict[str, Any]

# The seat, the event's words, and any further words that only that seat is told.
Event = tuple[int, str, str]

HIGHLIGHT_ON, HIGHLIGHT_OFF = "\x0e", "\x0f"


class IllegalMove(Exception):
    """A move that does not parse or that the rules forbid. The message says why."""


class ImpossibleDeal(Exception):
    """A deal that no shuffle could give. The fault is at its `key`, or its file's `line`."""

    def __init__(self, problem: str, key: str = "", line: int | None = None) -> None:
        super().__init__(problem)
        self.key = key
        self.line = line


class Scene(NamedTuple):
    """JSON-like data for a game's own browser drawing, sorted by who may see it."""

    table: dict[str, Any]
    seats: list[Any]
    hidden: Any = None


def highlight(text: str) -> str:
    """Mark part of a picture to stand out where there is colour."""
    return HIGHLIGHT_ON + text + HIGHLIGHT_OFF


class State(ABC):
    """One game in progress. `seat` is to move and has a legal move, or is None at the end."""

    def __init__(self, players: int, first: int = 0) -> None:
        self.players = players
        self.seat: int | None = first
        self.reason = ""
        self.events: list[Event] = []
        self.forfeited: set[int] = set()  # kept by the referee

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
        """`legal` joined by spaces. A game that keeps its moves in that form overrides this."""
        return " ".join(self.legal())

    def standing(self) -> Sequence[Any]:
        """What ranks the seats at the end, highest first. Override it to break ties."""
        return self.scores()

    def skip(self) -> None:
        """Move on from a seat that has forfeited. Override it if the next may have no move."""
        assert self.seat is not None
        self.seat = (self.seat + 1) % self.players

    def scene(self) -> Scene | None:
        """What the game's `drawing` draws. Without one, a browser shows `picture`."""
        return None

    def tell(self, seat: int, words: str, secret: str = "") -> None:
        """Send everyone `event SEAT WORDS`. Only `seat` is also sent `secret`."""
        self.events.append((seat, words, secret))

    def finish(self, reason: str) -> None:
        """End the game, for a reason of one word."""
        self.seat = None
        self.reason = reason


class SimultaneousState(State):
    """A game played in ticks. The referee sets `seat` to each of the `movers` in turn.

    It holds their moves back until all have answered, so nothing here can give one away.
    """

    def movers(self) -> Iterable[int]:
        """The seats that move in the coming tick. One alone makes it a single turn."""
        return range(self.players)

    def check_move(self, move: str) -> str:
        """The move of `seat` as `legal` spells it, or `IllegalMove`. It must change nothing."""
        if move not in self.legal():
            raise IllegalMove("it is not listed")
        return move

    @abstractmethod
    def play_tick(self, moves: dict[int, str]) -> None:
        """Make a tick's checked moves, given by seat. A seat that has forfeited has none."""

    @final
    def play(self, move: str) -> str:
        return self.check_move(move)


class Game(ABC):
    """A game's name and options, and how it begins."""

    name: str
    description: str = ""
    rules: int = 1  # raised whenever a change could alter a deal, a legal move or a result
    players: Sequence[int] = (2,)
    options: Sequence[Option] = ()
    drawing: str | None = None  # a script beside the game's module that draws a Scene
    hidden_information: bool = True  # False if seeing a deal played tells a bot no secret of it
    deal_suffixes: Sequence[str] = ()  # of the files that `read_deals` reads, such as ".map"
    sample_deals: str | None = None  # a folder of such files, beside the game's module
    legal_is_examples: bool = False  # it accepts moves, of any number of words, that are not listed
    public_scores: bool = False  # every seat knows every score throughout
    ending_words: Mapping[str, str] = MappingProxyType({})  # what happened, for each `reason`

    @abstractmethod
    def deal(self, dice: Dice, players: int, options: Options) -> Deal:
        """All of one game's chance, as lists, mappings, text and whole numbers."""

    @abstractmethod
    def start(self, deal: Deal, players: int, options: Options) -> State:
        """The position at the first decision. It must leave `deal` unchanged."""

    def read_deals(self, text: str, suffix: str) -> Iterable[tuple[int, Deal]]:
        """Each deal in a file of the game's own kind, after the number of its first line.

        Raise `ImpossibleDeal` with a `line`. Every deal then goes through `check_deal`.
        """
        raise ImpossibleDeal("the game names `deal_suffixes`, but has no `read_deals`")

    def check_deal(self, deal: Deal, players: int, options: Options) -> Deal:
        """A deal from a file, tidied, or `ImpossibleDeal`. By default only its outline counts."""
        model = self.deal(Dice(""), players, options)
        deal = check_deal_keys(deal, model)
        for key, value in model.items():
            if type(deal[key]) is not type(value):
                raise ImpossibleDeal(f"{key} should look like {value!r:.60}", key)
        return deal


def check_deal_keys(deal: Deal, keys: Iterable[str]) -> Deal:
    """A deal under exactly these keys, in whatever case they were typed."""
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
    """The deal's `first`, checked."""
    first = str(deal["first"]).strip()
    if first not in map(str, range(players)):
        raise ImpossibleDeal(f"first should be a seat from 0 to {players - 1}", "first")
    return int(first)
