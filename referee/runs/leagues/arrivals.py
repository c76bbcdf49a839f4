"""The bots that one command brings to a league."""

import glob
import os
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from referee.bots.downloads import is_download
from referee.bots.finding.finder import Finder
from referee.bots.languages.interpreter import interpreter_at
from referee.bots.spec import NO_PERSON, load_all, resolve
from referee.editions import Edition
from referee.errors import BuildError, InputError
from referee.runs.entries import Entries, find_entries
from referee.runs.entry_lines import BotLine
from referee.runs.names import UPLOAD, Found, lasting_names, place_of, remembered
from referee.runs.programs import build_output_path
from referee.runs.record import RunRecord


@dataclass
class Arrivals(Entries):
    """Once the league's record is read, `sources` gains the bots that it keeps."""

    python: str = ""
    known: Mapping[str, Found] = field(default_factory=dict)  # from earlier commands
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
        new = UPLOAD + self.own_names[name]
        while new in taken or (new != name and new in self.draws):
            new = UPLOAD + new
        self._rename(name, new)
        return new

    def part_namesakes(self) -> None:
        """A bot that is named by itself keeps its name, whatever a glob newly finds beside it."""
        alike = defaultdict(list)
        for name in self.draws:
            alike[self.own_names[name]].append(name)
        for wish, names in alike.items():
            alone = [name for name in names if not self.draws[name]]
            newcomers = [name for name in names if self.draws[name] and name not in self.recognised]
            if len(names) == 2 and len(alone) == len(newcomers) == 1:
                self.give_way(newcomers[0])
                if alone[0] not in self.recognised:
                    self._rename(alone[0], wish)

    def _rename(self, name: str, new: str) -> None:
        self.own_names[new] = self.own_names.pop(name)
        self.draws[new] = self.draws.pop(name)
        if found := self.found.pop(name, None):
            self.found[new] = found
        if name in self.known:
            self.found[name] = self.known[name]
        if source := self.sources.pop(name, None):
            self.sources[new] = source.with_name(new)
        if failure := self.failures.pop(name, None):
            cause = failure.cause.removeprefix(f"{name}: ")
            self.failures[new] = type(failure)(cause, failure.output)

    def python_version(self) -> str | None:
        return interpreter_at(self.python).version if self.python else None

    def keep(self, out: Path, record: RunRecord) -> None:
        self.failures |= self.broken
        for name in self.broken:
            build_output_path(out, name).unlink(missing_ok=True)  # an earlier upload's
        super().keep(out, record)


def find_uploads(
    specs: Sequence[str | Path],
    game: str,
    out: Path,
    sandbox: bool,
    edition: Edition,
    finder: Finder,
    known: Mapping[str, Found],
) -> Arrivals:
    """Read the bots as a contest's entries, of which any may be broken."""
    lines = [BotLine(str(spec)) for spec in specs]
    found = find_entries(
        lines, game, edition=edition, finder=finder, passed_over=[out], sandbox=sandbox, known=known
    )
    uploads = Arrivals(**vars(found), python=finder.python, known=known, are_uploads=True)
    uploads.part_namesakes()
    return uploads


def find_own_bots(
    specs: Sequence[str | Path], game: str, finder: Finder, known: Mapping[str, Found]
) -> Arrivals:
    """Read the bots as a match does."""
    arrivals = Arrivals(Path().absolute(), python=finder.python, known=known)
    entries, loaded = load_all(specs, game, alone=False, finder=finder.for_moving())
    if len(sources := list(filter(None, loaded))) < len(loaded):
        raise InputError(NO_PERSON)
    found = [
        Found(entry.name, place_of(entry), hash=source.digest)
        for entry, source in zip(entries, sources, strict=True)
    ]
    names, arrivals.recognised = lasting_names(entries, found, known)
    arrivals.found = remembered(known, entries, names, found)
    for name, source in zip(names, sources, strict=True):
        arrivals.sources[name], arrivals.draws[name] = source.with_name(name), None
    return arrivals


def brings_uploads(spec: str | Path, game: str) -> bool:
    """Whether it is a glob, or a course platform's download."""
    if _is_glob(spec):
        return True
    entry = resolve(spec, game)
    if entry.is_one_bot or not isinstance(entry.target, Path):
        return False
    return is_download(entry.target, lambda _: True)


def _is_glob(spec: str | Path) -> bool:
    pattern = os.path.expanduser(spec)
    if not glob.has_magic(pattern) or "\0" in pattern or os.path.exists(pattern):
        return False
    return len(pattern.split()) == 1 or next(glob.iglob(pattern), None) is not None
