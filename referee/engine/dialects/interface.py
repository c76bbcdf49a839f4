"""What a dialect provides. It turns values into lines and lines into values, and does no I/O."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Final, Literal, NamedTuple

from referee.base.units import MB
from referee.engine.bot_settings import NO_PARAMS, Params
from referee.engine.limits import Clock, Limits
from referee.engine.logs.model import Result, Stats, Turn
from referee.errors import BotFault
from referee.games import Game, State
from referee.games.interface import Deal
from referee.games.options import Options

LONGEST_LINE = 64 * 1024
LONGEST_NOTE = 200
MOST_LAST_WORDS = 8  # lines

AnswerKind = Literal["ready", "move"]
READY: Final = "ready"
MOVE: Final = "move"


class SetupRefused(BotFault):
    """A bot cannot play under these conditions at all. The detail says how to mend them."""

    def __init__(self, detail: str) -> None:
        super().__init__("protocol", detail)


class Start(NamedTuple):
    """What a seat is given as a game begins.

    `state`, `turns` and `clocks` change as the game is played. They hold the whole game, so a
    dialect must send only what the seat may know.
    """

    game: str
    options: Options
    deal: Deal
    seat: int
    seed: int  # for the bot's own dice
    state: State
    turns: Sequence[Turn]
    sides: Sequence[int] = ()  # each seat's, if any seat has a partner
    params: Params = NO_PARAMS  # may differ from those of the process's last game
    clocks: Sequence[Clock] = ()  # every seat's


@dataclass(slots=True)  # quicker to make than a named tuple, and one is made for every move
class Answer:
    """What the referee waits for: the end of a step of the handshake, or a move."""

    kind: AnswerKind
    move: str = ""  # `logs.model.RESIGN` gives up
    note: str | None = None
    reusable: bool = False  # with the handshake's last step: the process can play another game
    stats: Stats | None = None  # with a move


class Terms(NamedTuple):
    """A dialect's own words, which messages use for its four main lines."""

    start: str
    ready: str
    go: str
    move: str


# An outside game has its own words, which the referee does not know.
OUTSIDE_TERMS = Terms(start="input", ready="answer", go="input", move="answer")


class Noise(NamedTuple):
    """Extra text that a dialect may gain one day, which `check` expects a bot to ignore."""

    what: str
    fix: str
    # Takes one line and the bot's seat, and gives the text to send in its place.
    apply: Callable[[str, int], str]


class Dialect(ABC):
    """A way of talking to bots. One instance serves one process, through all its games.

    Every text that it returns ends with a newline, unless it is empty.
    """

    terms: ClassVar[Terms]
    # The one game that it can play, if not all. Its bots are tried with their parameters before
    # play, and `start` or `read` may raise `ParameterRefused` or `SetupRefused`.
    game: ClassVar[type[Game] | None] = None
    # If its bots are not whole programs, the script in bots/languages/scripts/ that loads one.
    host: ClassVar[str] = ""
    most_per_turn: ClassVar[int] = MB  # bytes of output
    noises: ClassVar[Mapping[str, Noise]] = {}
    # What `check` advises in place of its usual advice, by the same keys.
    advice: ClassVar[Mapping[str, str]] = {}
    # Each turn gives the whole game and the clocks, so `check` may ask about any position and time.
    repeats_position: ClassVar[bool] = False
    # The turn that was last asked for is no move, so it has the start time and costs nothing.
    is_off_the_clock = False

    @classmethod
    def command(cls, words: list[str]) -> list[str]:
        """Return a bot's command, with any flags that a well-known program needs."""
        return words

    @classmethod  # noqa: B027
    def check_params(cls, params: Params) -> None:
        """Raise `InputError` for a parameter that cannot be sent.

        Each is a line of printable text.
        """

    @classmethod  # noqa: B027
    def check_setup(cls, params: Params, limits: Limits) -> None:
        """Raise `SetupRefused` for a parameter that can be sent, but cannot work as meant."""

    def settings(self) -> Params:
        """After a handshake, return every parameter that the bot is known to have, defaults too."""
        return NO_PARAMS

    @abstractmethod
    def start(self, start: Start, clock: Clock) -> Iterable[str]:
        """Yield the text of each step of a handshake.

        The next is taken once `read` gives a READY.
        """

    @abstractmethod
    def turn(self, clock: Clock) -> str:
        """Return the text that tells the bot what is new to its seat, and asks for a move."""

    @abstractmethod
    def read(self, line: str) -> Answer | None:
        """Parse one line of the bot's output, and return the answer that it completes, if any.

        It is given every line, blank ones too, and may raise `BotFault`.
        """

    def answer_for_it(self) -> Answer | None:
        """After a failed turn, return an answer to use in place of a forfeit, if there is one."""
        return None

    def last_words(self) -> Sequence[str]:
        """Return the last lines since the bot's last answer that may tell why it failed."""
        return ()

    def end(self, result: Result) -> str:
        """Return the text that tells the bot how its game ended. No answer is awaited."""
        return ""

    def quit(self) -> str:
        """Return the last text to send before the bot's input is closed."""
        return ""

    def offered_last_turn(self, move: str) -> bool:
        """Whether an illegal move might be a second answer to the turn before."""
        return False

    def check_answerable(self) -> None:  # noqa: B027
        """After a failed turn, raise `broken_game` if the game's own text made it unanswerable."""

    def near_miss(self, awaited: AnswerKind, unfinished: bytes) -> str | None:
        """Return a hint if the output, or its `unfinished` line, looks like a try at the answer."""
        return None

    def example(self, awaited: AnswerKind) -> str:
        """Return an example of the awaited line, for a message."""
        return self.term(awaited)

    def term(self, awaited: AnswerKind) -> str:
        """Return what messages call the awaited line."""
        return self.terms.move if awaited == MOVE else self.step_terms().ready

    def step_terms(self) -> Terms:
        """Return the `terms` for the step of the handshake that is under way."""
        return self.terms
