"""What games under a judge and under a runner share: their set-up, program and result."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from referee.base.text import printable_lines
from referee.base.yaml_writer import flow
from referee.engine.dialects.native import LONGEST_STAT_LINE, with_stats
from referee.engine.launcher import SeatTrace
from referee.engine.limits import Limits
from referee.engine.logs.model import Ending, Exchange, Result, Stats, Turn
from referee.engine.loop import ALL_MOVES
from referee.engine.pipes import Pipes, Reader, Trace
from referee.engine.processes.child import STDERR_KEPT, Command
from referee.engine.processes.supervisor import Supervisor
from referee.errors import BotFault, GameFault
from referee.games.outside import OutsideGame
from referee.games.outside.program import Program

# More than any game has to say to its bots, and little enough to hold in memory.
MOST_SENT = 256 << 20
_NO_MEMORY_LIMIT = 1 << 60
_LINES_SHOWN = 12
_LONGEST_LINE_SHOWN = 200


class Contestant(NamedTuple):
    """The bot in one seat. Its parameters are in its command's environment."""

    command: Command
    limits: Limits


class Table(NamedTuple):
    """All that is needed to play one outside game. Use it only in a worker."""

    game: OutsideGame
    program: Program  # with the full path of its first word
    folder: Path  # where the program runs
    scratch: Path  # a private folder, whose path has no spaces
    values: Mapping[str, str]  # for the command: the seed, the options and so on
    bots: Sequence[Contestant]
    supervisor: Supervisor
    trace: SeatTrace | None = None
    # Ends a test game early. It is told whether any bot has answered yet.
    has_seen_enough: Callable[[bool], bool] | None = None

    def trace_of(self, seat: int) -> Trace | None:
        """Return what to tell of one seat's traffic, if anything."""
        return partial(self.trace, seat) if self.trace else None


class Played(NamedTuple):
    """A finished outside game."""

    turns: list[Turn]
    result: Result
    endings: Sequence[Ending]
    stderr: dict[int, bytes]  # by seat
    picture: str | None = None  # before the first turn
    files: Mapping[str, bytes] | None = None  # that a runner wrote


class SeenEnough(Exception):
    """Ends a game when its table's `has_seen_enough` says so."""


class ProgramFailed(Exception):
    """A judge or runner cannot go on. The message says what it did, such as that it exited."""


class RunningProgram:
    """The process of a judge or runner. Its stdout goes to `reader`."""

    def __init__(
        self, table: Table, words: list[str], reader: Reader, trace: Trace | None = None
    ) -> None:
        self._title = f"the {table.game.kind} of {table.game.name}"
        self._supervisor = table.supervisor
        command = Command(tuple(words), str(table.folder), {"PYTHONUNBUFFERED": "1"})
        try:
            self.process = table.supervisor.start(command, _NO_MEMORY_LIMIT)
        except BotFault as fault:
            raise GameFault(f"{self._title} {fault.detail}") from None
        self.pipes = Pipes(self.process, reader, trace)

    def close(self) -> None:
        """Kill the program, and all that it started."""
        self._supervisor.kill(self.process)

    def fault(self, problem: str, stdout: bytes, advice: str = "") -> GameFault:
        """Make the error that blames the game, and quote the program's last output in it."""
        parts = [f"{self._title} {problem}, so no bot has lost. {advice}".rstrip()]
        for name, output in (("stdout", stdout), ("stderr", self.process.stderr_tail)):
            text = output[-STDERR_KEPT:].decode(errors="replace").rstrip()
            lines = (
                f"  {line:.{_LONGEST_LINE_SHOWN}}" for line in text.split("\n")[-_LINES_SHOWN:]
            )
            parts += [f"Its last {name}:", printable_lines("\n".join(lines))] if text else []
        return GameFault("\n".join(parts))


class BotRecord:
    """Keeps the end of a bot's stderr with the `stat` lines in it, and bounds its answers."""

    def __init__(self, players: int) -> None:
        self.stderr = b""
        self._unfinished = b""
        self._stats: Stats | None = None
        self._stat_keys: set[str] = set()
        self._share = self._room = ALL_MOVES // players

    def hear(self, stderr: bytes) -> None:
        """Take in more of the bot's stderr."""
        self.stderr = (self.stderr + stderr)[-STDERR_KEPT:]
        *lines, unfinished = (self._unfinished + stderr).split(b"\n")
        self._unfinished = unfinished[: 2 * LONGEST_STAT_LINE]
        for line in lines:
            if line.startswith(b"stat "):
                text = line.removeprefix(b"stat ").decode(errors="replace")
                self._stats = with_stats(self._stats, text, self._stat_keys)

    def take_stats(self) -> Stats | None:
        """Return the figures that it has written since the last call."""
        stats, self._stats = self._stats, None
        return stats

    def count_answer(self, text: str) -> None:
        """Raise `BotFault` if with this text the bot has filled its equal share of the log."""
        self._room -= len(text) if text.isalnum() and text.isascii() else len(flow(text).encode())
        if self._room < 0:
            raise BotFault("flood", f"wrote more than {self._share >> 10:,} KiB in a game")


def result_of(
    merits: Sequence[float], scores: Sequence[float], forfeited: Collection[int], is_cut_short: bool
) -> Result:
    """Rank the seats by their merits, but with those that forfeited below all the others."""
    keys = [(seat not in forfeited, merit) for seat, merit in enumerate(merits)]
    best_first = sorted(keys, reverse=True)
    is_by_forfeit = is_cut_short or len(merits) - len(forfeited) < 2
    ranks = [best_first.index(key) + 1 for key in keys]
    return Result(ranks, list(scores), "forfeit" if is_by_forfeit else "finished")


def forfeit_turn(seat: int, fault: BotFault, sent: str) -> Turn:
    """Return the turn that records a seat's forfeit, after it was `sent` this text."""
    return Turn(seat, forfeit=fault.kind, detail=fault.detail or None, exchange=Exchange(sent))
