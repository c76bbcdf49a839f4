"""What a dialect provides. It turns values into lines and lines into values, and does no I/O."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import ClassVar, Final, Literal, NamedTuple

from referee.base.units import MB
from referee.engine.bot_settings import NO_PARAMS, Params
from referee.engine.limits import Clock
from referee.engine.logs.model import Result, Stats, Turn
from referee.games import Deal, Game, Options, State

LONGEST_LINE = 64 * 1024
LONGEST_NOTE = 200

AnswerKind = Literal["ready", "move"]
READY: Final = "ready"
MOVE: Final = "move"


class Start(NamedTuple):
    """One seat's game. `state`, `turns` and `clocks` change as it is played."""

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


class Answer(NamedTuple):
    """What the referee waits for: the end of a step of the handshake, or a move."""

    kind: AnswerKind
    move: str = ""  # `logs.model.RESIGN` gives up
    note: str | None = None
    reusable: bool = False  # with the handshake's last step: the process can play another game
    stats: Stats | None = None  # with a move


class Terms(NamedTuple):
    """What messages call the lines that begin a game, answer that, ask for a move and give one."""

    start: str
    ready: str
    go: str
    move: str


class Noise(NamedTuple):
    """A way in which a dialect may grow, which `check` expects a bot to ignore."""

    what: str
    fix: str
    # Takes one line and the bot's seat, and gives the text to send in its place.
    apply: Callable[[str, int], str]


class Dialect(ABC):
    """The conversation with one process, through all its games. Texts end with a newline."""

    terms: ClassVar[Terms]
    # The one game that it can play, if not all. Its bots are tried with their parameters before
    # play, and `start` or `read` may raise `ParameterRefused`.
    game: ClassVar[type[Game] | None] = None
    # For bots that are not programs: a script in bots/languages/scripts/ that loads one.
    host: ClassVar[str] = ""
    most_per_turn: ClassVar[int] = MB  # bytes of output
    noises: ClassVar[Mapping[str, Noise]] = {}
    # In place of `check`'s own advice, by the keys of `check.bot.steps.ADVICE`.
    advice: ClassVar[Mapping[str, str]] = {}
    # True if a line that is a whole move need not be read again when the same bytes come.
    answers_stand_alone: ClassVar[bool] = False

    @classmethod
    def command(cls, words: list[str]) -> list[str]:
        """With any flags that a well-known program needs."""
        return words

    @classmethod  # noqa: B027
    def check_params(cls, params: Params) -> None:
        """Raise `InputError` for any that cannot be sent. Each is a line of printable text."""

    @abstractmethod
    def start(self, start: Start, clock: Clock) -> Iterable[str]:
        """One or more steps of a handshake. The next is taken once `read` gives a READY."""

    @abstractmethod
    def turn(self, clock: Clock) -> str:
        """Tell the bot what is new to its seat, and ask for a move."""

    @abstractmethod
    def read(self, line: str) -> Answer | None:
        """Take in each line that the bot writes, blank ones too. It may raise `BotFault`."""

    def end(self, result: Result) -> str:
        """Tell the bot how its game ended. No answer is awaited."""
        return ""

    def quit(self) -> str:
        """The last thing sent before the bot's input is closed."""
        return ""

    def may_answer(self, output: bytes) -> bool:
        """False if no line of `output`, even an unfinished one, is an answer or a fault."""
        return True

    def read_at_once(self, output: bytes) -> Answer | None:
        """A short cut for whole lines that end in their only answer. None leaves them to `read`."""
        return None

    def may_matter(self, output: bytes) -> bool:
        """False if `read` can do without all but the last of these many lines."""
        return True

    def offered_last_turn(self, move: str) -> bool:
        """Whether an illegal move might be a second answer to the turn before."""
        return False

    def check_answerable(self) -> None:  # noqa: B027
        """After a failed turn, raise `broken_game` if the game had garbled it."""

    def near_miss(self, awaited: AnswerKind, unfinished: bytes) -> str | None:
        """A hint, if the bot's output or its `unfinished` line looks like a try at the answer."""
        return None

    def example(self, awaited: AnswerKind) -> str:
        """How the awaited line looks."""
        return self.term(awaited)

    def term(self, awaited: AnswerKind) -> str:
        return self.terms.move if awaited == MOVE else self.terms.ready
