"""The bots that one command brings to a league. Each plays in a copy, now and ever after."""

import glob
import os
import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from referee.base.limits import MB
from referee.bots.finder import Finder
from referee.bots.interpreter import interpreter_at
from referee.bots.kept import keep_recipe
from referee.bots.source import Source
from referee.bots.spec import load_seats, without_people
from referee.errors import BuildError
from referee.runs.entries import Entries, find_entries
from referee.runs.entry_lines import BotLine
from referee.runs.programs import build_output_path
from referee.runs.record import RunRecord

_QUOTED_PATH = re.compile(rb"""["']([\w./ -]{1,200})(?=["'])""")
_LONGEST_SEARCHED = MB


@dataclass
class Arrivals(Entries):
    """Once the league's record is read, `sources` gains the bots that it keeps."""

    python: str = ""
    are_uploads: bool = False  # strangers' work, of which some may be broken
    broken: dict[str, BuildError] = field(default_factory=dict)  # uploads that are passed over
    refused: dict[str, str] = field(default_factory=dict)  # why, in words that may be published

    def pass_over(self, name: str, failure: BuildError) -> None:
        """Forget an upload, so that an earlier version can have its name."""
        self.failures[name] = failure
        self.refused[name] = self.cause(name)
        self.broken[name] = self.failures.pop(name)
        self.commands.pop(name, None)
        self.sources.pop(name, None)

    def give_way(self, name: str, taken: Collection[str] = ()) -> str:
        """Rename an upload that is called what one of the organiser's bots is."""
        new = f"upload/{self.own_names[name]}"
        while new in taken or (new != name and new in self.draws):
            new = f"upload/{new}"
        self._rename(name, new)
        return new

    def part_namesakes(self) -> None:
        """A bot that is named by itself keeps its name, whatever a glob finds beside it."""
        alike = defaultdict(list)
        for name in self.draws:
            alike[self.own_names[name]].append(name)
        for wish, names in alike.items():
            alone = [name for name in names if not self.draws[name]]
            if len(names) == 2 and len(alone) == 1:
                names.remove(alone[0])
                self.give_way(names[0])
                self._rename(alone[0], wish)

    def _rename(self, name: str, new: str) -> None:
        self.own_names[new] = self.own_names.pop(name)
        self.draws[new] = self.draws.pop(name)
        if source := self.sources.pop(name, None):
            self.sources[new] = source.renamed(new)
        if failure := self.failures.pop(name, None):
            cause = failure.cause.removeprefix(f"{name}: ")
            self.failures[new] = type(failure)(cause, failure.output)

    def python_version(self) -> str | None:
        return interpreter_at(self.python).version if self.python else None

    def freeze(self, out: Path, record: RunRecord) -> None:
        self.failures |= self.broken
        for name in self.broken:
            build_output_path(out, name).unlink(missing_ok=True)  # an earlier upload's
        super().freeze(out, record)
        for name, copy in self.copies(out, record).items():
            keep_recipe(copy.folder, self.sources[name])


def find_arrivals(
    specs: Sequence[str | Path], game: str, out: Path, sandbox: bool, finder: Finder
) -> Arrivals:
    if specs and (sandbox or any(map(_is_glob, specs))):
        lines = [BotLine(str(spec)) for spec in specs]
        found = find_entries(lines, game, finder=finder, passed_over=[out])
        uploads = Arrivals(**vars(found), python=finder.python, are_uploads=True)
        uploads.part_namesakes()
        return uploads
    arrivals = Arrivals(Path().absolute(), python=finder.python)
    seats = load_seats(specs, game, alone=False, movable=True, finder=finder)
    for name, source in without_people(seats).items():
        arrivals.sources[name] = replace(_with_its_data(source), home=None)
        arrivals.draws[name] = None
    return arrivals


def _is_glob(spec: str | Path) -> bool:
    pattern = os.path.expanduser(spec)
    if not glob.has_magic(pattern) or "\0" in pattern or os.path.exists(pattern):
        return False
    return len(pattern.split()) == 1 or next(glob.iglob(pattern), None) is not None


def _with_its_data(source: Source) -> Source:
    """A lone source file, with the files beside it that it names, such as its weights."""
    if source.whole_folder or source.sample or not source.files:
        return source
    first, path = next(iter(source.files.items()))
    top, files = path.parents[first.count("/")], dict(source.files)
    for code in source.files.values():
        if not os.access(code, os.R_OK):
            continue  # its build will say so
        with open(code, "rb") as file:
            named = _QUOTED_PATH.findall(file.read(_LONGEST_SEARCHED))
        for name in (os.path.normpath(os.fsdecode(each)) for each in named):
            is_within = not name.startswith(("/", "..")) and not name.endswith(".log")
            if is_within and os.path.isfile(top / name):
                files.setdefault(name, top / name)
    return replace(source, files=files)
