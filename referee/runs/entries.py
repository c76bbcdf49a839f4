"""A field of strangers' programs, in which one that makes no bot is left out with a reason."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import file_digest
from pathlib import Path

from referee.base.text import quote, to_nfc, well_formed
from referee.bots.archives.members import is_machines_fault
from referee.bots.downloads.platforms import Student
from referee.bots.file_kinds import is_archive, is_report
from referee.bots.finding.finder import FINDER, Finder
from referee.bots.source import LARGEST_BOT, Source
from referee.bots.spec import load, name_entry
from referee.editions import CURRENT, Edition
from referee.engine.bot_settings import Params
from referee.errors import BuildError, InputError
from referee.runs.entry_lines import BotLine, ListedEntry, list_entries
from referee.runs.names import Found, keep_names, lasting_names, place_of, remembered
from referee.runs.programs import Programs
from referee.runs.record import Entrant, RunRecord


@dataclass
class Entries(Programs):
    """By name, in the order of their lines."""

    base: Path
    draws: dict[str, int | None] = field(default_factory=dict)
    params: dict[str, Params] = field(default_factory=dict)
    students: dict[str, Student] = field(default_factory=dict)  # for those from a download
    own_names: dict[str, str] = field(default_factory=dict)  # before any was made distinct
    folders: set[Path] = field(default_factory=set)  # that hold entries
    only_samples: bool = True
    found: dict[str, Found] = field(default_factory=dict)  # of this command's, and earlier ones
    recognised: set[str] = field(default_factory=set)  # those that kept a name from before

    @cached_property
    def has_loose_files(self) -> bool:
        files = (file for source in self.sources.values() for file in source.places.values())
        taken = {path for file in files for path in (file, *file.parents)}
        beside = (path for folder in self.folders for path in folder.glob("*"))
        return any(path not in taken and not is_archive(path.name) for path in beside)

    def is_upload(self, name: str) -> bool:
        return bool(self.draws.get(name))

    def keep(self, out: Path, record: RunRecord) -> None:
        super().keep(out, record)
        keep_names(out, self.found)

    def entrants(self) -> list[Entrant]:
        return [
            Entrant(
                name, self.hash(name), draw, self.cause(name) if name in self.failures else None
            )
            for name, draw in self.draws.items()
        ]

    def private_name(self, name: str) -> str:
        """For the organiser, who may know the entrant by another."""
        return name

    def warnings(self) -> Iterator[str]:
        """Of entries that hold the same, where they were not named one by one."""
        alike: dict[tuple[bytes, ...], list[str]] = {}
        for name, source in self.sources.items():
            if self.draws[name]:
                alike.setdefault(_content(source), []).append(self.private_name(name))
        for *others, last in alike.values():
            if others:
                names = ", ".join(map(quote, others[:20])) + (", …" if others[20:] else "")
                yield f"the entries {names} and {quote(last)} have the same content"

    def cause(self, name: str) -> str:
        """Why an entry is left out, with no local path, since run.yaml gets published."""
        cause = self.failures[name].cause.removeprefix(f"{name}: ")
        for folder in sorted({self.base, *self.folders}, reverse=True):
            cause = cause.replace(f"{folder}/", "") if folder.name else cause
        return well_formed(cause)


def find_entries(
    lines: Sequence[BotLine],
    game: str,
    base: Path = Path(),
    *,
    edition: Edition = CURRENT,
    finder: Finder = FINDER,
    passed_over: Collection[Path] = (),
    sandbox: bool = True,
    known: Mapping[str, Found] = {},
) -> Entries:
    """Find and hash every entry. Paths are relative to `base`, and no glob takes `passed_over`.

    Entries keep the names by which the run has `known` them.
    """
    entries, finder = Entries(base.absolute()), edition.finder(finder)
    listed = list_entries(lines, game, entries.base, edition.intake(), passed_over)
    listed = [item._replace(entry=name_entry(finder, item.entry)) for item in listed]
    loaded = [item.failure or _loaded(item, finder, sandbox) for item in listed]
    found = list(map(_found, listed, loaded))
    try:
        names, entries.recognised = lasting_names([item.entry for item in listed], found, known)
    except InputError as error:
        place = lines[0].place
        raise InputError(f"{place.file}: {error}" if place else str(error)) from None
    entries.found = remembered(known, [item.entry for item in listed], names, found)
    for name, item, bot in zip(names, listed, loaded, strict=True):
        entries.draws[name] = item.draw
        entries.own_names[name] = item.entry.name
        entries.params[name] = item.line.params
        entries.only_samples &= item.entry.sample
        if item.submission:
            entries.students[name] = item.submission.student
        if isinstance(item.entry.target, Path) and not item.entry.sample:
            entries.folders.add(item.entry.target.parent)
        if isinstance(bot, Source):
            entries.sources[name] = bot if bot.name == name else bot.with_name(name)
        else:
            entries.failures[name] = bot
    entries.private = {entries.base, *entries.folders}
    return entries


def _found(item: ListedEntry, bot: Source | BuildError) -> Found:
    digest = bot.digest if isinstance(bot, Source) else None
    if student := item.submission and item.submission.student:
        return Found(to_nfc(student.name.strip()), repr(student.ids[:1]), "", digest, True)
    return Found(item.entry.name, place_of(item.entry), item.folder, digest, bool(item.draw))


def _loaded(item: ListedEntry, finder: Finder, sandbox: bool) -> Source | BuildError:
    """Load one entry. One from a glob or a download never gets its rivals' files beside it."""
    alone = sandbox or bool(item.draw) or not finder.follows_names
    try:
        if item.draw and _is_too_large(item.entry.target):
            return BuildError("a bot may hold 256 MB at most; hand in its source")
        source = load(item.entry, alone=alone, own_name=False, finder=finder)
        _ = source.digest  # which reads every file
    except BuildError as error:
        return error
    except InputError as error:  # such as a bad bot.yaml, which is the entrant's fault too
        return BuildError(str(error))
    except RecursionError:
        return BuildError("its folders or files are nested too deeply; flatten them")
    except OSError as error:
        if is_machines_fault(error):
            raise
        return BuildError(f"its files cannot be read ({error.strerror}); hand them in again")
    return source


def _is_too_large(file: object) -> bool:
    """Folders and archives are measured as they are read."""
    if not isinstance(file, Path) or is_archive(file.name):
        return False
    return file.is_file() and file.stat().st_size > LARGEST_BOT


def _content(source: Source) -> tuple[bytes, ...]:
    """What a bot's files hold, whatever they are called."""
    digests = []
    for name, path in source.files.items():
        if not is_report(name):
            with open(path, "rb") as file:
                digests.append(file_digest(file, "sha256").digest())
    return tuple(sorted(digests))
