"""Keeps what an author needs to see a failed step again."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from referee.base.files import new_output_folder, write_whole
from referee.checks.bot.steps import BotStep
from referee.engine.logs.write import log_text
from referee.runs.folder.own_files import LOG, check_replaceable, not_ours_error

_ANOTHER_FOLDER = "choose another --out"


class StepReport(NamedTuple):
    step: BotStep
    reproduce: str | None = None
    files: Mapping[str, Path] = {}

    def to_json(self) -> dict[str, Any]:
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
class Evidence:
    """`folder` is made when first needed. The two commands lack only a step, or a log and seat."""

    folder: Path | None
    check_words: Sequence[str]
    # What follows the log in `referee rerun`, or None if that cannot run the bot the same way.
    rerun_words: Sequence[str] | None

    def keep(self, step: BotStep) -> StepReport:
        if step.status not in ("fail", "warn"):
            return StepReport(step)
        contents = {
            "log": (".yaml", step.log and log_text(step.log)),
            "input": (".input.txt", b"".join(data for way, data in step.traffic if way == ">")),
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
        log, sent, wire = (Path(f"{stem}{end}") for end in (".yaml", ".input.txt", ".wire.txt"))
        check_replaceable(log, LOG, _ANOTHER_FOLDER)
        check_replaceable(wire, "[<>!] ", _ANOTHER_FOLDER)
        if sent.exists() and not wire.exists():
            raise not_ours_error(sent, _ANOTHER_FOLDER)


def _transcript(traffic: Sequence[tuple[str, bytes]]) -> bytes:
    """Each line after `>` if it went to the bot, `<` if it came from it, or `!` for stderr."""
    by_way = groupby(traffic, lambda piece: piece[0])
    runs = ((way, b"".join(data for _, data in pieces)) for way, pieces in by_way)
    return b"".join(
        b"%s %s\n" % (way.encode(), line) for way, run in runs for line in run.splitlines()
    )
