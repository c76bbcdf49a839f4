"""The steps of `referee check`: their names, their results, and the files kept when one fails."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any, Literal, NamedTuple

from referee.base.files import new_output_folder, write_whole
from referee.base.text import pick, unknown
from referee.bots.toolchains import MissingToolchain
from referee.engine.logs.model import Log
from referee.engine.logs.write import log_text
from referee.errors import BuildError, InputError
from referee.runs.folder.own_files import LOG, check_replaceable, not_ours_error

Status = Literal["pass", "warn", "fail", "skip"]

# Each step's title, by name, in the order of running. `time` is last, since it is judged on the
# games of all the others.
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

# How to fix each kind of forfeit, and a few other faults. The words in braces are replaced with
# the `terms` of the bot's dialect. None of it mentions flushing: the fault's own detail does, if
# that is the likely cause.
ADVICE = {
    "crash": "Fix any error that its stderr shows. A bot must not exit until its input ends.",
    "illegal": "Answer with a move that the rules allow.",
    "protocol": "Print `{ready}` once for each `{start}`, and one `{move}` for each `{go}`.",
    "flood": "Send debugging output to stderr.",
    "memory": "Use less memory, counting every process that the bot starts.",
    "timeout": "Answer each `{go}` in time with a line `{move}`.",
    "not ready": "Answer `{start}` in time with a line `{ready}`.",
    "slow": "Stop thinking in time.",
    "short of time": "Answer with a legal move, however little time `{go}` gives.",
    "no reuse": "it plays one game in each process",
    "reuse": "Keep reading after a game, and forget it at the next `{start}`.",
    "remembers": "At each `{start}`, forget the last game.",
}

_ANOTHER_FOLDER = "choose another --out"


@dataclass(frozen=True)
class BotStep:
    """The result of one step."""

    name: str
    status: Status
    detail: str = ""  # what happened
    fix: str = ""  # what the author should do about it
    output: str = ""  # what the compiler printed
    stderr: bytes = b""
    traffic: Sequence[tuple[str, bytes]] = ()  # to and from the failed process, as for a `Trace`
    log: Log | None = None  # a game in which a new process in `seat` shows the fault
    seat: int = 0
    found_by: str = ""  # the step whose games showed the fault, if that is a different step

    @property
    def title(self) -> str:
        """The step's name in words, as the report shows it."""
        return TITLES[self.name]


def read_step_names(words: Sequence[str]) -> list[str]:
    """Read the steps that a user chose, by name or title. A word may list several, with commas."""
    names = {spelling: name for name, title in TITLES.items() for spelling in (name, title)}
    chosen = []
    for word in (part for text in words for part in text.split(",")):
        if (spelling := pick(word, names)) is None:
            raise InputError(unknown("step", word, TITLES))
        chosen.append(names[spelling])
    return chosen


def failed_build(error: BuildError, alone: bool) -> BotStep:
    """The result of the step `builds` after this error.

    `alone` means that the bot is a single file, which was built without the files beside it.
    """
    if isinstance(error, MissingToolchain):
        fix = "Install what is missing, or name a program that is installed."
    else:
        fix = f"Correct the {'first error' if error.output else 'problem'} that is shown."
        if alone and error.output:
            fix += " Here a file is built alone, so a bot of several files must be a folder."
    return BotStep("builds", "fail", error.cause, fix, output=error.output)


class StepReport(NamedTuple):
    """A step's result, with the files and the command that show its fault again."""

    step: BotStep
    reproduce: str | None = None  # a command line
    files: Mapping[str, Path] = {}  # by kind: "log", "input" or "wire"

    def to_json(self) -> dict[str, Any]:
        """The step, as `referee check --json` prints it."""
        step = self.step
        return {
            "name": step.name,
            "title": step.title,
            "status": step.status,
            "ok": step.status != "fail",
            "detail": step.detail,
            "fix": step.fix or None,
            "reproduce": self.reproduce,
            "output": step.output or step.stderr.decode(errors="replace") or None,
            "files": {kind: str(path) for kind, path in self.files.items()},
        }


@dataclass
class FailureFiles:
    """Saves what an author needs in order to reproduce a step that failed or warned."""

    folder: Path | None  # if None, a new one is made when it is first needed
    check_words: Sequence[str]  # the arguments of this `referee check`, without `--only`
    # The arguments after the log in `referee rerun`, or None if that cannot run the bot this way.
    rerun_words: Sequence[str] | None

    def keep(self, step: BotStep) -> StepReport:
        """Save the step's log and traffic if it failed or warned, and return its report."""
        if step.status not in ("fail", "warn"):
            return StepReport(step)
        contents = {
            "log": (".yaml", step.log and log_text(step.log)),
            "input": (
                ".input.txt",
                b"".join(data for direction, data in step.traffic if direction == ">"),
            ),
            "wire": (".wire.txt", _transcript(step.traffic)),
        }
        if self.folder:
            self._check_replaceable(self.folder / step.name)
        files = {}
        for kind, (suffix, content) in contents.items():
            if content:
                self.folder = self.folder or new_output_folder("check")
                files[kind] = self.folder / (step.name + suffix)
                write_whole(files[kind], content)
        words = [*self.check_words, "--only", step.found_by or step.name]
        if step.log and self.rerun_words is not None:
            words = ["rerun", str(files["log"]), *self.rerun_words, "--seat", str(step.seat)]
        return StepReport(step, shlex.join(["referee", *words]), files)

    @staticmethod
    def _check_replaceable(stem: Path) -> None:
        """Refuse to overwrite a file of this step's name, unless an earlier check wrote it."""
        log, sent, wire = (Path(f"{stem}{end}") for end in (".yaml", ".input.txt", ".wire.txt"))
        check_replaceable(log, LOG, _ANOTHER_FOLDER)
        check_replaceable(wire, "[<>!] ", _ANOTHER_FOLDER)
        if sent.exists() and not wire.exists():
            raise not_ours_error(sent, _ANOTHER_FOLDER)


def _transcript(traffic: Sequence[tuple[str, bytes]]) -> bytes:
    """Write out traffic, marking each line `>` to the bot, `<` from the bot, or `!` for stderr."""
    by_direction = groupby(traffic, lambda piece: piece[0])
    runs = ((direction, b"".join(data for _, data in pieces)) for direction, pieces in by_direction)
    return b"".join(
        b"%s %s\n" % (direction.encode(), line)
        for direction, run in runs
        for line in run.splitlines()
    )
