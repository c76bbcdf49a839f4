"""What is asked of the rerun of one seat, and what it finds."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from referee.engine.limits import Limits
from referee.engine.logs.model import Log
from referee.engine.processes.child import Command


class Reply(NamedTuple):
    """The bot's answer at one turn, beside what the log has there."""

    turn: int
    move: str
    logged: str | None  # the log's move
    forfeit: str | None  # the kind of forfeit that the log has in place of a move
    illegal: str | None  # why the rules refuse `move`
    note: str | None
    ms: float


class Failure(NamedTuple):
    """A fault of a bot, such as a crash, and the turn at which it happened."""

    turn: int  # 0 for the start
    kind: str
    detail: str


class Timeout(NamedTuple):
    """A turn that timed out in the log, and that the bot answered in the rerun."""

    turn: int  # 0 for the start
    ms: float  # how long the bot took in the rerun
    allowed_ms: float


@dataclass
class Rerun:
    """The result of rerunning one seat of one game."""

    seat: int
    asked: list[int]  # the numbers of the turns that the bot should be sent
    start_forfeit: Failure | None = None  # the log's forfeit at the start, with its turn's number
    replies: list[Reply] = field(default_factory=list)
    fault: Failure | None = None  # how the bot failed in the rerun
    fault_is_logged: bool = False  # the log has the same kind of forfeit at that turn
    timeout: Timeout | None = None
    stderr: bytes = b""

    @property
    def differences(self) -> list[Reply]:
        """The replies whose move is not the log's."""
        return [reply for reply in self.replies if reply.move != reply.logged]

    @property
    def first_difference(self) -> int | None:
        """The first turn at which the bot did not behave as in the log, or None.

        Failing in the same way as in the log is not a difference.
        """
        if change := next((reply for reply in self.replies if is_change(reply)), None):
            return change.turn
        if self.fault and not self.fault_is_logged:
            return self.fault.turn or min(self.asked, default=1)
        return self.start_forfeit.turn if self.start_forfeit and not self.fault else None

    def to_json(self) -> dict[str, Any]:
        """The result, as `referee rerun --json` prints it."""
        return {
            "seat": self.seat,
            "turns": len(self.asked),
            "answered": len(self.replies),
            "same": not (self.differences or self.fault or self.start_forfeit),
            "first_difference": self.first_difference,
            "differences": [reply._asdict() for reply in self.differences],
            "last": self.replies[-1]._asdict() if self.replies else None,
            "fault": self.fault and self.fault._asdict(),
            "timeout": self.timeout and self.timeout._asdict(),
            "stderr": self.stderr.decode(errors="replace"),
        }


def is_change(reply: Reply) -> bool:
    """Whether a reply differs from the log. An illegal move where the log has one does not."""
    return reply.move != reply.logged and not (reply.illegal and reply.forfeit == "illegal")


class RerunJob(NamedTuple):
    """A seat to rerun, and the bot to rerun it with. The log must have passed `judge`."""

    log: Log
    seat: int
    command: Command
    limits: Limits  # with no clock, or with one so generous that only a hung bot runs out
    last_turn: int | None = None
    to_first_difference: bool = False  # stop there
