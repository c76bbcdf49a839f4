"""The bots that one command brings to a league."""

import glob
import os
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from referee.base.text import quote
from referee.bots.downloads import is_download
from referee.bots.finding.finder import Finder
from referee.bots.source import Source
from referee.bots.spec import NO_PERSON, load_all, resolve
from referee.errors import BuildError, InputError
from referee.runs.entries import Entries, find_entries, folders_of_run
from referee.runs.entry_lines import BotLine
from referee.runs.leagues.record import LeagueRecord
from referee.runs.names import (
    UPLOAD,
    EntryOrigin,
    assign_names,
    origins_from_hashes,
    place_of,
    read_names,
    remember_origins,
)
from referee.runs.prepare import finder_for
from referee.runs.programs import Run, build_output_path
from referee.runs.record import RunRecord


@dataclass
class NewBots(Entries):
    """The bots that a command names. `sources` later gains those that the league has kept."""

    known: Mapping[str, EntryOrigin] = field(default_factory=dict)  # from earlier commands
    are_uploads: bool = False  # strangers' work, of which some may be broken
    is_one_line: bool = False  # the command has one BOT argument
    are_listed: bool = False  # a contest file lists them, with their parameters
    withdrawn: set[str] = field(default_factory=set)  # those that such a file takes out of play
    broken: dict[str, BuildError] = field(default_factory=dict)  # uploads that are passed over
    refused: dict[str, str] = field(default_factory=dict)  # why, in words that may be published

    @property
    def named(self) -> dict[str, Source]:
        """The sources of those that the command itself brought."""
        return {name: bot for name, bot in self.sources.items() if name not in self.restored}

    def recalls(self, name: str) -> bool:
        """Return whether naming a retired bot, unchanged, brings it back.

        Being among the uploads is not enough, since its file may simply still be there.
        """
        is_named_alone = self.is_one_line and not self.is_upload(name)
        return self.are_listed or not self.are_uploads or is_named_alone

    def mark(self, record: LeagueRecord) -> LeagueRecord:
        """Return the record with whatever it must say of how these bots were named."""
        return record

    def withdraw(self, name: str) -> None:
        """Forget a bot's files, and have the league retire it."""
        self.withdrawn.add(name)
        for by_name in (self.sources, self.failures, self.draws):
            by_name.pop(name, None)

    def pass_over(self, name: str, failure: BuildError) -> None:
        """Forget an upload, so that an earlier version can have its name."""
        self.failures[name] = failure
        self.refused[name] = self.reason(name)
        self.broken[name] = self.failures.pop(name)
        self.commands.pop(name, None)
        self.sources.pop(name, None)

    def give_way(self, name: str, taken: Collection[str] = ()) -> str:
        """Rename an upload that has the name of an organiser's bot, and return its new name."""
        new = UPLOAD + self.own_names[name]
        while new in taken or (new != name and new in self.draws):
            new = UPLOAD + new
        self._rename(name, new)
        return new

    def part_namesakes(self) -> None:
        """Let a bot that is named by itself keep its name, if a glob newly finds a namesake."""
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

    def keep(self, out: Path, record: RunRecord) -> None:
        self.failures |= self.broken
        for name in self.broken:
            build_output_path(out, name).unlink(missing_ok=True)  # an earlier upload's
        super().keep(out, record)


def find_new_bots(
    run: Run,
    specs: Sequence[str | Path],
    stored: LeagueRecord | None,
    finder: Finder,
    sandbox: bool,
    has_uploads: bool,
) -> NewBots:
    """Find the bots that a command names, under the names by which the league knows them."""
    game, known = run.game.name, dict[str, EntryOrigin]()
    if specs and stored and stored.has_roster:
        raise InputError(
            f"the league in {run.out} takes its names from a roster; list the bot in the contest"
            " file, and give that file with --contest"
        )
    if stored:
        known = read_names(run.out) or origins_from_hashes(
            (e.name, e.hash) for e in stored.entrants
        )
    if specs and (sandbox or has_uploads):
        # They are read as a contest's entries, of which any may be broken.
        lines = [BotLine(str(spec)) for spec in specs]
        found = find_entries(
            lines,
            game,
            stored=stored,
            finder=finder,
            passed_over=folders_of_run(run.out),
            sandbox=sandbox,
            known=known,
            progress=run.observer.finding,
        )
        bots = NewBots(**vars(found), known=known, are_uploads=True, is_one_line=len(specs) == 1)
        bots.part_namesakes()
    else:
        bots = _find_own_bots(specs, game, finder_for(stored, finder), known)
    bots.sandbox_advice = "If you trust every bot, add --no-sandbox."
    if bots.students:
        run.observer.warn(
            "the download has real names, which will be published in the logs and the site"
        )
    if stored:
        _protect_own_bots(run, bots, stored)
    return bots


def _protect_own_bots(run: Run, bots: NewBots, stored: LeagueRecord) -> None:
    """Rename any upload that would otherwise become a new version of an organiser's bot."""
    for name, digest, *_ in stored.entrants:
        if name in stored.reserved and bots.is_upload(name) and bots.hash(name) != digest:
            new = bots.give_way(name, stored.reserved)
            run.observer.warn(
                f"the upload {quote(name)} is called {quote(new)}, since a bot of yours has"
                " that name; to make it that bot's next version, name it without a glob"
            )


def _find_own_bots(
    specs: Sequence[str | Path], game: str, finder: Finder, known: Mapping[str, EntryOrigin]
) -> NewBots:
    """Find the bots as a match does, so that a broken one is an error."""
    bots = NewBots(Path().absolute(), known=known)
    entries, loaded = load_all(specs, game, alone=False, finder=finder.for_moving())
    if len(sources := list(filter(None, loaded))) < len(loaded):
        raise InputError(NO_PERSON)
    found = [
        EntryOrigin(entry.name, place_of(entry), hash=source.digest)
        for entry, source in zip(entries, sources, strict=True)
    ]
    names, bots.recognised = assign_names(entries, found, known)
    bots.found = remember_origins(known, entries, names, found)
    for name, source in zip(names, sources, strict=True):
        bots.sources[name], bots.draws[name] = source.with_name(name), None
    return bots


def brings_uploads(spec: str | Path, game: str) -> bool:
    """Return whether a BOT argument is a glob, or a course platform's download."""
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
