"""What `referee check` says about each of its steps."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from referee.base.text import pick, unknown
from referee.bots.toolchains import MissingToolchain
from referee.engine.logs.model import Log
from referee.errors import BuildError, InputError

Status = Literal["pass", "warn", "fail", "skip"]

# In the order that they run. Time comes last, since it is judged over all the games.
TITLES = {
    "builds": "builds",
    "starts": "starts",
    "answers": "answers",
    "seats": "plays legally from every seat",
    "rare": "plays legally in rare positions",
    "unknown": "ignores unknown lines",
    "reuse": "reuses cleanly",
    "exits": "exits at end of input",
    "time": "keeps time",
}

# For each kind of forfeit, and a few other cases. A dialect's `terms` fill the gaps.
ADVICE = {
    "crash": "Correct any error that its stderr shows, and keep reading until the input ends.",
    "illegal": "Answer with a move that the rules allow.",
    "protocol": "Print `{ready}` once for each `{start}`, and one `{move}` for each `{go}`.",
    "flood": "Send debugging output to stderr.",
    "memory": "Use less memory, counting every process that the bot starts.",
    "timeout": "Answer each `{go}` in time with a line `{move}`, and flush stdout.",
    "not ready": "Answer `{start}` with a line `{ready}`, and flush stdout.",
    "slow": "Stop thinking in time.",
    "no reuse": "it plays one game in each process",
    "reuse": "Keep reading after a game, and forget it at the next `{start}`.",
    "remembers": "At each `{start}`, forget the last game.",
}


@dataclass(frozen=True)
class BotStep:
    name: str
    status: Status
    detail: str = ""
    fix: str = ""
    output: str = ""  # a compiler's
    stderr: bytes = b""
    traffic: Sequence[tuple[str, bytes]] = ()  # of the process at fault, as a `Trace` has it
    log: Log | None = None  # a game in which a new process in `seat` shows the fault
    seat: int = 0
    found_by: str = ""  # the step whose games show the fault, if that is another

    @property
    def title(self) -> str:
        return TITLES[self.name]


def read_step_names(words: Sequence[str]) -> list[str]:
    """The steps that a user named, by their names or titles."""
    names = {spelling: name for name, title in TITLES.items() for spelling in (name, title)}
    chosen = []
    for word in (part for text in words for part in text.split(",")):
        if (spelling := pick(word, names)) is None:
            raise InputError(unknown("step", word, TITLES))
        chosen.append(names[spelling])
    return chosen


def failed_build(error: BuildError, alone: bool) -> BotStep:
    if isinstance(error, MissingToolchain):
        fix = "Install what is missing, or name a program that is installed."
    else:
        fix = "Correct the first error that is shown." if error.output else "Correct that."
        if alone and error.output:
            fix += " Here a file is built alone, so a bot of several files must be a folder."
    return BotStep("builds", "fail", error.cause, fix, output=error.output)
