"""Finds the entries of a contest or league. One that makes no bot is left out with a reason."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import file_digest, sha256
from itertools import islice
from pathlib import Path

from referee.base.text import quote, to_nfc, well_formed
from referee.bots.archives.members import is_machines_fault
from referee.bots.downloads.platforms import Student
from referee.bots.file_kinds import is_archive, is_report
from referee.bots.finding.finder import FINDER, Finder
from referee.bots.source import LARGEST_BOT, Source
from referee.bots.spec import load, name_entry
from referee.bots.toolchains import MissingKnownTool
from referee.engine.bot_settings import Params
from referee.errors import BuildError, InputError
from referee.runs.edition import CURRENT
from referee.runs.entry_lines import BotLine, ListedEntry, list_entries
from referee.runs.names import EntryOrigin, assign_names, place_of, remember_origins, write_names
from referee.runs.programs import Programs
from referee.runs.record import Entrant, RunRecord


@dataclass
class Entries(Programs):
    """Strangers' programs by name, in the order of the lines that list them."""

    base: Path  # the folder that their paths are relative to
    # For each entry, the number of the glob or download that brought it, if any.
    draws: dict[str, int | None] = field(default_factory=dict)
    params: dict[str, Params] = field(default_factory=dict)
    students: dict[str, Student] = field(default_factory=dict)  # for those from a download
    own_names: dict[str, str] = field(default_factory=dict)  # before any was made distinct
    folders: set[Path] = field(default_factory=set)  # that hold entries
    only_samples: bool = True
    found: dict[str, EntryOrigin] = field(
        default_factory=dict
    )  # of this command's, and earlier ones
    recognised: set[str] = field(default_factory=set)  # those that kept a name from before

    @cached_property
    def has_loose_files(self) -> bool:
        """Whether a file that belongs to no entry lies beside the entries."""
        files = (file for source in self.sources.values() for file in source.places.values())
        taken = {path for file in files for path in (file, *file.parents)}
        beside = (path for folder in self.folders for path in folder.glob("*"))
        return any(path not in taken and not is_archive(path.name) for path in beside)

    def is_upload(self, name: str) -> bool:
        return bool(self.draws.get(name))

    def keep(self, out: Path, record: RunRecord) -> None:
        super().keep(out, record)
        write_names(out, self.found)

    def entrants(self) -> list[Entrant]:
        """Return each entry as the record has it, with why it is left out if it has failed."""
        return [
            Entrant(
                name, self.hash(name), draw, self.reason(name) if name in self.failures else None
            )
            for name, draw in self.draws.items()
        ]

    def check_tools(self, excused: Collection[str]) -> None:
        """Stop if this machine lacks a known language's tool, which is no entrant's fault."""
        lacks: dict[str, list[str]] = {}
        for name, failure in sorted(self.failures.items()):
            if isinstance(failure, MissingKnownTool) and name not in excused:
                cause = str(failure).removeprefix(f"{name}: ")
                lacks.setdefault(cause, []).append(quote(name, 200))
        lines = [f"for {', '.join(names)}: {cause}" for cause, names in lacks.items()]
        if lines:
            advice = "Then run this again, or go on without those entries by withdrawing them."
            raise InputError(
                "\n".join(["this machine lacks what some entries need", *lines, advice])
            )

    def private_name(self, name: str) -> str:
        """Return the name to show the organiser, who may know an entrant by another."""
        return name

    def warnings(self) -> Iterator[str]:
        """Yield a warning for each group of uploads that have the same content."""
        alike: dict[str, list[str]] = {}
        for name in self.sources:
            if self.draws[name]:
                alike.setdefault(self.content(name), []).append(self.private_name(name))
        for *others, last in alike.values():
            if others:
                names = ", ".join(map(quote, others[:20])) + (", …" if others[20:] else "")
                yield f"the entries {names} and {quote(last)} have the same content"

    def content(self, name: str) -> str:
        """Return a hash of what an entry's files hold, whatever they are called."""
        digests = []
        for file_name, path in self.sources[name].files.items():
            if not is_report(file_name):
                with open(path, "rb") as file:
                    digests.append(file_digest(file, "sha256").digest())
        return sha256(b"".join(sorted(digests))).hexdigest()

    def reason(self, name: str) -> str:
        """Return why an entry is left out, in words that may be published."""
        return self.cause(name)

    def cause(self, name: str) -> str:
        """Return why an entry is left out, without any local path."""
        cause = self.failures[name].cause.removeprefix(f"{name}: ")
        for folder in sorted({self.base, *self.folders}, reverse=True):
            cause = cause.replace(f"{folder}/", "") if folder.name else cause
        return well_formed(cause)


def find_entries(
    lines: Sequence[BotLine],
    game: str,
    base: Path = Path(),
    *,
    stored: RunRecord | None = None,
    finder: Finder = FINDER,
    passed_over: Collection[Path] = (),
    sandbox: bool = True,
    known: Mapping[str, EntryOrigin] = {},
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Entries:
    """Find and hash every entry. Paths are relative to `base`, and no glob takes `passed_over`.

    Entries keep the names by which the run has `known` them. A `stored` run finds them by the
    rules that it was made by.
    """
    edition = stored.settings.edition if stored else CURRENT
    entries, finder = Entries(base.absolute()), edition.finder(finder)
    listed = list_entries(lines, game, entries.base, edition.intake(), passed_over)
    listed = [item._replace(entry=name_entry(finder, item.entry)) for item in listed]
    loaded: list[Source | BuildError] = []
    for item in listed:
        progress(len(loaded), len(listed))
        loaded.append(item.failure or item.line.source or _load(item, finder, sandbox))
    found = list(map(_origin_of, listed, loaded))
    try:
        names, entries.recognised = assign_names([item.entry for item in listed], found, known)
    except InputError as error:
        place = lines[0].place
        raise InputError(f"{place.file}: {error}" if place else str(error)) from None
    entries.found = remember_origins(known, [item.entry for item in listed], names, found)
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


def folders_of_run(out: Path) -> list[Path]:
    """Return a run's folder and any above it that hold nothing else, since none is an entry."""
    folders = [out.absolute()]
    while folders[-1].name and list(islice(folders[-1].parent.glob("*"), 2)) == folders[-1:]:
        folders.append(folders[-1].parent)
    return folders


def _origin_of(item: ListedEntry, bot: Source | BuildError) -> EntryOrigin:
    digest = bot.digest if isinstance(bot, Source) else None
    if student := item.submission and item.submission.student:
        return EntryOrigin(to_nfc(student.name.strip()), repr(student.ids[:1]), "", digest, True)
    return EntryOrigin(item.entry.name, place_of(item.entry), item.folder, digest, bool(item.draw))


def _load(item: ListedEntry, finder: Finder, sandbox: bool) -> Source | BuildError:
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
    """Return whether a lone file is too large. Folders and archives are measured when read."""
    if not isinstance(file, Path) or is_archive(file.name):
        return False
    return file.is_file() and file.stat().st_size > LARGEST_BOT
