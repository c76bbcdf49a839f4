"""Turns the lines that name bots, globs and downloads into the entries that they stand for."""

import glob
import os
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from referee.base.text import quote, to_nfc, well_formed
from referee.base.yaml_node import Node
from referee.bots.archives.members import Unreadable
from referee.bots.downloads import Submission, all_in_zip
from referee.bots.file_kinds import is_run_output, program_name
from referee.bots.finding.intake import Intake
from referee.bots.source import Source
from referee.bots.spec import LONGEST_NAME, NO_PERSON, Entry, at_revision, resolve, without_dialect
from referee.engine.bot_settings import Params
from referee.errors import BuildError, InputError

MOST_ENTRANTS = 10_000
TOO_MANY_ENTRANTS = f"a contest takes at most {MOST_ENTRANTS:,} entrants; split the field"

_ENDLESS = re.compile(r"\*\*(/\*)?(?=/?$)")
_ALL_OF_A_ZIP = re.compile(r"(.+\.zip)/\*\*?", re.IGNORECASE)


class BotLine(NamedTuple):
    """One line of a list of bots: a bot, a glob or a download, perhaps under a name."""

    spec: str
    name: str | None = None
    place: Node | None = None  # in a file
    params: Params = {}  # noqa: RUF012
    base: Path | None = None  # for one bot whose path is relative to another folder than the rest
    source: Source | None = None  # for a bot that has been found already, in a league

    def error(self, problem: str) -> InputError:
        """Return an error that gives the line's place, if it is in a file."""
        return self.place.error(problem) if self.place else InputError(problem)


class ListedEntry(NamedTuple):
    """An entry and the line that brought it. With a `failure`, it cannot play."""

    entry: Entry
    line: BotLine
    draw: int | None = None  # the line's number, if it is a glob or a download
    failure: BuildError | None = None
    submission: Submission | None = None
    folder: str = ""  # what a glob's wildcards matched on the way to it


class _Glob(NamedTuple):
    """A glob's matches, with the dialect and revision that its line gives to all of them."""

    line: BotLine  # with the pattern alone
    paths: list[Path]
    dialect: str | None = None
    revision: str | None = None

    def apply(self, item: ListedEntry) -> ListedEntry:
        """Give one match the glob's dialect and revision."""
        entry = item.entry
        if self.revision and isinstance(entry.target, Path) and not item.failure:
            try:
                found = at_revision(entry.target, self.revision, entry.base)
                entry = entry._replace(revision=found.revision)
            except InputError as error:
                item = item._replace(failure=BuildError(str(error)))
        if self.revision and not item.line.name:
            entry = entry._replace(name=f"{entry.name}@{self.revision}")
        return item._replace(entry=entry._replace(dialect=self.dialect))


def list_entries(
    lines: Sequence[BotLine], game: str, base: Path, intake: Intake, passed_over: Collection[Path]
) -> list[ListedEntry]:
    """Return the entries that these lines stand for, in order.

    Paths are relative to `base`, and no glob or download takes one of those `passed_over`.
    """
    lister = _Lister(game, base, intake, passed_over)
    globs = [_read_glob(line, base, intake) for line in lines]
    # A glob passes over what has a line of its own, so an entry can be seeded or renamed.
    single = {i: lister.resolve_line(line) for i, line in enumerate(lines) if globs[i] is None}
    listed: list[ListedEntry] = []
    for index, (line, found) in enumerate(zip(lines, globs, strict=True)):
        if found is None:
            listed += lister.list_single(line, index + 1, single[index])
        else:
            listed += map(found.apply, lister.list_glob(found.line, index + 1, found.paths))
        if len(listed) > MOST_ENTRANTS:
            raise line.error(TOO_MANY_ENTRANTS)
    return _tell_namesakes_apart(listed)


class _Lister:
    """Lists the entries of each line, and remembers their paths so that no glob takes one again."""

    def __init__(self, game: str, base: Path, intake: Intake, taken: Collection[Path]) -> None:
        self._game, self._base, self._intake = game, base, intake
        self._taken = {Path(os.path.abspath(path)) for path in taken}

    def resolve_line(self, line: BotLine, path: Path | None = None) -> Entry:
        """Resolve a line, or one `path` that it matched, as a single bot."""
        if bot := line.source:
            return Entry(bot.name, Path(line.spec), self._base, bot.sample, named=True)
        try:
            entry = resolve(path or line.spec, self._game, line.base or self._base, line.name)
        except InputError as error:
            raise line.error(str(error)) from None
        if entry.target is None:
            raise line.error(NO_PERSON)
        if isinstance(entry.target, Path) and not (entry.revision or entry.arguments):
            self._taken.add(entry.target)
        return entry._replace(name=self._intake.name_of(entry))

    def list_single(self, line: BotLine, draw: int, entry: Entry) -> list[ListedEntry]:
        """List a line that is no glob: one bot, or each submission if it is a download."""
        if isinstance(entry.target, Path) and not entry.is_one_bot:
            found = self._intake.download_at(entry.target, self._is_free)
            if found is not None:
                handed_in = (self._submission_entry(line, draw, submission) for submission in found)
                return list(map(_Glob(line, [], entry.dialect).apply, handed_in))
        return [ListedEntry(entry, line)]

    def list_glob(self, line: BotLine, draw: int, paths: list[Path]) -> list[ListedEntry]:
        """List the matches of a glob that no other line has taken."""
        fresh = list(filter(self._is_free, paths))
        submissions, rest = self._split_downloads(line, fresh)
        self._taken.update(fresh)
        if (count := len(submissions) + len(rest)) > MOST_ENTRANTS:
            raise line.error(TOO_MANY_ENTRANTS)
        if line.name and count > 1:
            raise line.error(f"{quote(line.spec)} matches {count} bots, which cannot share a name")
        return [
            *(self._submission_entry(line, draw, submission) for submission in submissions),
            *(self._match_entry(line, draw, path) for path in rest),
        ]

    def _is_free(self, path: Path) -> bool:
        return not (path in self._taken or self._intake.is_junk(path.name) or is_run_output(path))

    def _split_downloads(
        self, line: BotLine, paths: list[Path]
    ) -> tuple[list[Submission], list[Path]]:
        """Return the submissions among a glob's matches, and the matches that are single bots."""
        if not (paths and _zip_to_open(line, self._base)):
            return self._intake.download_among(paths, self._is_free)
        try:
            return all_in_zip(paths[0]), []
        except Unreadable as problem:
            raise line.error(f"{paths[0].name} {problem}") from None

    def _submission_entry(self, line: BotLine, draw: int, submission: Submission) -> ListedEntry:
        name = line.name or submission.student.name.strip() or "unnamed"
        name = to_nfc(well_formed(name))[:LONGEST_NAME]
        files = submission.files
        entry = Entry(name, files if isinstance(files, Path) else None, self._base)
        return ListedEntry(
            entry, line, draw, None if isinstance(files, Path) else files, submission
        )

    def _match_entry(self, line: BotLine, draw: int, path: Path) -> ListedEntry:
        """Make the entry for one match. One that is reached through a link fails."""
        parts = Path(os.path.expanduser(line.spec)).parts
        spelled = self._base.joinpath(*takewhile(lambda part: not glob.has_magic(part), parts))
        top = Path(os.path.normpath(spelled))
        link = self._intake.barred_link(path, top)
        folder = well_formed("/".join(path.parts[len(top.parts) : -1]))
        if os.path.exists(path) and not link:
            return ListedEntry(self.resolve_line(line, path), line, draw, folder=folder)
        failure = BuildError(
            f"{quote((link or path).name, 200)} is a link, which a glob does not follow;"
            " hand in the files themselves, or give it a line of its own"
        )
        entry = Entry(to_nfc(well_formed(line.name or program_name(path.name))), path, self._base)
        return ListedEntry(entry, line, draw, failure, folder=folder)


def _zip_to_open(line: BotLine, base: Path) -> Path | None:
    """Return the zip in a line such as `all.zip/*`, if the line is one."""
    found = _ALL_OF_A_ZIP.fullmatch(os.path.expanduser(line.spec))
    return base / found[1] if found and os.path.isfile(base / found[1]) else None


def _read_glob(line: BotLine, base: Path, intake: Intake) -> _Glob | None:
    """Return a line's matches, or None if it is no glob. To match nothing is an error."""
    pattern = os.path.expanduser(line.spec)
    if (
        line.base
        or not glob.has_magic(pattern)
        or "\0" in pattern
        or os.path.exists(base / pattern)
    ):
        return None
    dialect, rest = without_dialect(line.spec)
    before, _, revision = rest.rpartition("@")
    readings: list[tuple[str, str | None, str | None]]
    readings = [(line.spec, None, None), (rest, dialect, None)]
    if glob.has_magic(before) and len(rest.split()) == 1:
        readings.append((before, dialect, revision))
    for spec, in_dialect, at in dict.fromkeys(readings):
        if paths := _matches(bare := line._replace(spec=spec), base, intake):
            return _Glob(bare, paths, in_dialect, at)
    if len(pattern.split()) > 1:
        return None  # perhaps a command
    advice = "use / between folders" if "\\" in pattern else "paths are relative to this file"
    raise line.error(
        f"{quote(line.spec, 200)} matches nothing" + (f"; {advice}" if line.place else "")
    )


def _matches(line: BotLine, base: Path, intake: Intake) -> list[Path]:
    pattern = os.path.expanduser(line.spec)
    if archive := _zip_to_open(line, base):
        return [archive]
    # Each match is a whole bot, so `entries/**` must not also enter the folder or a bot's files.
    found = _expand_glob(_ENDLESS.sub("*", pattern), base)
    paths = {Path(os.path.normpath(base / name)) for name in found}
    return sorted(path for path in paths if not intake.is_junk(path.name))


def _expand_glob(pattern: str, base: Path) -> Iterator[str]:
    """Yield the paths that match a pattern.

    It handles `**` itself, since that of `glob` would go round an entry's loops of links.
    """
    start, deep, rest = f"/{pattern}".partition("/**/")
    if not deep:
        yield from glob.glob(pattern, root_dir=base)
        return
    waiting, seen = glob.glob(f"{start[1:] or '.'}/", root_dir=base), set()
    for folder in waiting:
        if (real := os.path.realpath(base / folder)) not in seen:
            seen.add(real)
            yield from _expand_glob(glob.escape(folder) + rest, base)
            waiting += sorted(glob.glob(glob.escape(folder) + "*/", root_dir=base))


def _tell_namesakes_apart(listed: list[ListedEntry]) -> list[ListedEntry]:
    """Add the platform's id to each name that students share, which no order can change."""
    uses = Counter(item.entry.name for item in listed)
    for index, item in enumerate(listed):
        if item.submission and item.submission.student.ids and uses[item.entry.name] > 1:
            name = f"{item.entry.name} ({well_formed(item.submission.student.ids[0])})"
            listed[index] = item._replace(entry=item.entry._replace(name=name))
    return listed
