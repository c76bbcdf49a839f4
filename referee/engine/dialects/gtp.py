"""The Go Text Protocol, version 2. docs/reference/engines.md says what an engine is sent."""

import os
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from math import ceil

from referee.base.text import quote
from referee.engine.bot_settings import Params
from referee.engine.dialects.interface import (
    MOST_LAST_WORDS,
    MOVE,
    READY,
    Answer,
    AnswerKind,
    Dialect,
    SetupRefused,
    Start,
    Terms,
)
from referee.engine.limits import Clock, Limits, less_margin
from referee.errors import BotFault, InputError, ParameterRefused
from referee.games.go import GoGame, GoState
from referee.games.go.rules import DEAD, PASS, PASS_AND_ASK
from referee.games.scores import in_decimals

# Without these it speaks another protocol, plays by other rules, and leaves dead stones in dispute.
_GNU_GO_FLAGS = ("--mode", "gtp", "--chinese-rules", "--capture-all-dead", "--positional-superko")
_COLOURS = "bw"
_REPLY = re.compile(r"\s*([=?])(?![=?])[0-9]*\s*(.*)")
_LIST_DEAD, _CLEAN_UP = "final_status_list", "kgs-genmove_cleanup"
_OPTIONAL = ("time_settings", "time_left", "set_random_seed", _LIST_DEAD, _CLEAN_UP)
_MAY_FAIL = {"protocol_version", "list_commands", "name", *_OPTIONAL} - {_CLEAN_UP}
_GAME_OPTIONS = {"boardsize": "board_size", "komi": "komi"}
_LONGEST_REASON = 200
# Commands that the referee's own would undo, with what to do instead.
_UNDONE = {
    **dict.fromkeys(
        ("time_settings", "time_left", "kgs-time_settings", "kata-time_settings"),
        "the referee sends the clock; use --tc, or --move-time and --bank",
    ),
    "set_random_seed": "the referee sends each game's seed; use --seed",
    **dict.fromkeys(
        ("fixed_handicap", "place_free_handicap", "set_free_handicap", "play", "loadsgf"),
        "every game begins on an empty board; for a handicap, use --option komi",
    ),
}


def _period(clock: Clock) -> tuple[int, int]:
    """Express the move time as byo-yomi: a whole number of seconds, for so many stones."""
    ms = clock.move_us // 1000
    if not ms:
        return 0, 0
    if clock.bank_us < 1_000_000:
        ms = less_margin(ms)
    return max(1, ms // 1000), ceil(1000 / ms)


def _main_time(clock: Clock) -> int:
    """Return the bank in whole seconds."""
    ms = clock.bank_us // 1000
    # With no byo-yomi either, a 0 can be taken for no limit.
    return ms // 1000 if clock.move_us else max(1, less_margin(ms) // 1000)


class Gtp(Dialect):
    """Talks to a Go engine. It sends several commands at once, and the last reply is the answer."""

    game = GoGame
    terms = Terms(start="protocol_version", ready="=", go="genmove", move="= MOVE")
    advice = {  # noqa: RUF012
        "not ready": "Answer each command with `=` or `?` and an empty line, in time.",
        "protocol": "Answer each command once, and accept the board's size and every legal move.",
        "illegal": "Play by positional superko, with no suicide. Answer a point, pass or resign.",
        "slow": "Heed `time_settings` and `time_left`, or give the engine more time.",
        "reuse": "Keep reading after a game, and forget it at `clear_board`.",
        "remembers": "At `clear_board`, forget the last game.",
    }

    def __init__(self) -> None:
        self._unanswered: deque[str] = deque()
        self._known: set[str] = set()  # among the optional commands
        self._greeted = False
        self._listing = ""  # the command whose reply of several lines is being read
        self._dead: set[str] = set()
        self._said: deque[str] = deque(maxlen=MOST_LAST_WORDS)
        self._params: Params = {}

    @classmethod
    def command(cls, words: list[str]) -> list[str]:
        is_gnu_go = os.path.basename(words[0]) == "gnugo"
        return [words[0], *_GNU_GO_FLAGS, *words[1:]] if is_gnu_go else words

    @classmethod
    def check_params(cls, params: Params) -> None:
        for key in params:
            if key in _GAME_OPTIONS:
                raise InputError(f"{key} is the game's to set; use --option board_size or komi")
            if not re.fullmatch(r"[A-Za-z][\w -]*", key, re.ASCII):
                raise InputError(f"{quote(key)} cannot be a GTP command")

    @classmethod
    def check_setup(cls, params: Params, limits: Limits) -> None:
        for key in params:
            if advice := _UNDONE.get(key.split()[0].lower()):
                raise SetupRefused(f"its parameter {quote(key)} would be undone, since {advice}")

    def start(self, start: Start, clock: Clock) -> Iterator[str]:
        assert isinstance(start.state, GoState)
        self._state, self._colour = start.state, _COLOURS[start.seat]
        self.is_off_the_clock = False
        self._on_board: list[str] = []  # the moves that the engine knows of, in lower case
        if self._params.keys() - start.params.keys():
            raise BotFault("protocol", "only a new process can be rid of a parameter")
        if not self._greeted:
            # The answer to `name` ends the list, even if no empty line does.
            yield self._ask(["protocol_version", "list_commands", "name"])
            self._greeted = True
        self._params = start.params
        self._settings = [f"{key} {value}".strip() for key, value in start.params.items()]
        seconds, stones = _period(clock)
        yield self._ask(
            [
                *self._settings,
                f"boardsize {start.state.grid.size}",
                "clear_board",
                f"komi {in_decimals(start.state.komi)}",
                f"time_settings {_main_time(clock)} {seconds} {stones}",
                f"set_random_seed {start.seed % 2**31}",
            ]
        )

    def turn(self, clock: Clock) -> str:
        moves, commands = [move.lower() for move in self._state.moves], []
        if moves[: len(self._on_board)] != self._on_board:  # a rerun did not play its move
            commands.append("clear_board")
            self._on_board = []
        for number in range(len(self._on_board), len(moves)):
            commands.append(f"play {_COLOURS[number % 2]} {self._state.moves[number]}")
        self._on_board = moves
        self.is_off_the_clock = self._state.is_counting
        if self._state.is_counting:
            self._dead = set()
            return self._ask([*commands, f"{_LIST_DEAD} dead", "name"])
        main_time = _main_time(clock)
        seconds, stones = (main_time, 0) if main_time else _period(clock)
        genmove = _CLEAN_UP if self._state.is_disputed and _CLEAN_UP in self._known else "genmove"
        commands += [f"time_left {self._colour} {seconds} {stones}", f"{genmove} {self._colour}"]
        return self._ask(commands)

    def _ask(self, commands: Iterable[str]) -> str:
        """Return the text of these commands, and note that each is owed a reply.

        Optional commands that the engine did not list are left out.
        """
        unknown = set(_OPTIONAL) - self._known
        sent = [command for command in commands if command.partition(" ")[0] not in unknown]
        self._unanswered += sent
        return "\n".join(sent) + "\n"

    def quit(self) -> str:
        self.is_off_the_clock = False
        return self._ask(["quit"])

    def read(self, line: str) -> Answer | None:
        """Match a reply to its command.

        A reply counts from its first line, since some engines leave out the empty one that ends it.
        """
        if not (reply := _REPLY.match(line)):
            if self._listing:
                self._note_listed(line)
            elif line.strip():
                self._said.append(line)
            return None
        if not self._unanswered:
            raise BotFault("protocol", "sent a reply to no command; answer each command once")
        failed, text = reply[1] == "?", reply[2].partition("#")[0].strip().lower()
        if self._unanswered[0] == "protocol_version" and not failed and text[:1].isalpha():
            return None  # a banner
        command = self._unanswered.popleft()
        name = command.partition(" ")[0]
        if failed:
            self._check_refusal(command, reply[2].strip())
        self._listing = name if name in ("list_commands", _LIST_DEAD) and not failed else ""
        if self._listing:
            self._note_listed(text)
        if self._unanswered:
            return None
        self._said.clear()
        if self.is_off_the_clock:
            return Answer(MOVE, " ".join([DEAD, *self._dead]))
        if name not in ("genmove", _CLEAN_UP):
            return Answer(READY, reusable=True)
        if not text:
            raise BotFault("illegal", f"its reply to `{name}` gave no move; it may always pass")
        self._on_board.append(move := text.split()[0])
        return Answer(MOVE, PASS_AND_ASK if move == PASS and _LIST_DEAD in self._known else move)

    def _check_refusal(self, command: str, reason: str) -> None:
        """Raise a fault that quotes the engine's reason, unless the command may be refused."""
        name = command.partition(" ")[0]
        refused = f"refused the GTP command {quote(command)}"
        refused += ", which the rules allow" if name == "play" else ""
        refused += f", saying {quote(reason, _LONGEST_REASON)}" if reason else ""
        if self._greeted and command in self._settings:
            raise ParameterRefused(f"it {refused}")
        if name in _GAME_OPTIONS:
            raise SetupRefused(
                f"it {refused}; choose another with --option {_GAME_OPTIONS[name]}=N"
            )
        if name not in _MAY_FAIL:
            raise BotFault("protocol", refused)

    def _note_listed(self, text: str) -> None:
        """Take one line of a list of commands or of dead stones. Other words are ignored."""
        if self._listing == _LIST_DEAD:
            self._dead.update(filter(self._state.has_stone, text.upper().split()))
        else:
            self._known.update(word for word in text.lower().split() if word in _OPTIONAL)

    def answer_for_it(self) -> Answer | None:
        """Say that all stones live, for an engine that fails to list the dead ones."""
        if not self.is_off_the_clock:
            return None
        self.is_off_the_clock = False  # so that a late reply is not taken for a move
        return Answer(MOVE, DEAD)

    def last_words(self) -> Sequence[str]:
        return self._said

    def near_miss(self, awaited: AnswerKind, unfinished: bytes) -> str | None:
        if unfinished.lstrip().startswith((b"=", b"?")):
            return "its reply had no newline: end each with an empty line, and flush"
        if self._unanswered and "genmove" not in self._unanswered[0]:
            return f"it did not answer {quote(self._unanswered[0])}"
        return None
