"""From the lines under `bots` to programs that are ready to play."""

import glob
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from referee.base.bot_settings import Params
from referee.base.files import OUTPUT_FOLDER
from referee.base.text import quoted, well_formed
from referee.bots.finder import Finder
from referee.bots.folders import is_run_output
from referee.bots.spec import Entry, distinct_names, load, resolve
from referee.contest.file import MOST_ENTRANTS, BotLine, ContestFile, too_many_entrants
from referee.editions import Edition
from referee.errors import BuildError, InputError
from referee.runs.programs import Programs
from referee.runs.record import Entrant

# What tools and file managers leave in a folder of entries.
_CLUTTER = {"__pycache__", "__MACOSX", "Thumbs.db", "desktop.ini", OUTPUT_FOLDER}
_ENDLESS = re.compile(r"\*\*(/\*)?(?=/?$)")


@dataclass
class Entries(Programs):
    """A contest's bots, in the order of its file."""

    base: Path
    draws: dict[str, int | None] = field(default_factory=dict)
    params: dict[str, Params] = field(default_factory=dict)
    folders: set[Path] = field(default_factory=set)  # that hold entries
    only_samples: bool = True

    def entrants(self) -> list[Entrant]:
        return [
            Entrant(name, self.hash(name), draw, self._cause(name))
            for name, draw in self.draws.items()
        ]

    def _cause(self, name: str) -> str | None:
        """Why an entry is left out, with no local path, since run.yaml gets published."""
        if name not in self.failures:
            return None
        cause = self.failures[name].cause.removeprefix(f"{name}: ")
        for folder in sorted({self.base, *self.folders}, reverse=True):
            cause = cause.replace(f"{folder}/", "") if folder.name else cause
        return well_formed(cause)


def gather_entries(contest: ContestFile, out: Path | None, edition: Edition) -> Entries:
    """Find and hash every entry. One whose files make no bot is a failure, not an error."""
    listed = list(_listed(contest, out))
    try:
        names = distinct_names([entry for entry, _, _ in listed])
    except InputError as error:
        raise InputError(f"{contest.path}: {error}") from None
    entries = Entries(contest.path.parent.absolute())
    finder = edition.finder(Finder())
    for name, (entry, draw, params) in zip(names, listed, strict=True):
        entries.draws[name] = draw
        entries.params[name] = params
        entries.only_samples &= entry.sample
        if isinstance(entry.target, Path) and not entry.sample:
            entries.folders.add(entry.target.parent)
        try:
            # Loaded under its own name, which is a clue to a folder's main file.
            source = load(entry, alone=True, own_name=False, finder=finder).renamed(name)
            if source.digest:
                entries.sources[name] = source
        except BuildError as error:
            entries.failures[name] = error
        except InputError as error:  # such as a bad bot.yaml, which is the entrant's fault too
            entries.failures[name] = BuildError(str(error))
    entries.private = {entries.base, *entries.folders}
    return entries


def _listed(contest: ContestFile, out: Path | None) -> Iterator[tuple[Entry, int | None, Params]]:
    """Each entry, with the number of the line whose glob matched it, and its parameters."""
    base, game = contest.path.parent.absolute(), contest.game.name
    matches = [_matches(line, base) for line in contest.bots]
    single = {
        index: _resolved(line, line.spec, game, base)
        for index, line in enumerate(contest.bots)
        if matches[index] is None
    }
    # A glob passes over what has a line of its own, so an entry can be seeded or renamed.
    taken = {entry.target for entry in single.values() if isinstance(entry.target, Path)}
    taken |= {Path(os.path.abspath(path)) for path in (contest.path, out) if path}
    count = len(single)
    for index, (line, paths) in enumerate(zip(contest.bots, matches, strict=True)):
        if paths is None:
            yield single[index], None, line.params
            continue
        fresh = [path for path in paths if path not in taken and not is_run_output(path)]
        taken.update(fresh)
        if (count := count + len(fresh)) > MOST_ENTRANTS:
            raise too_many_entrants(line.place)
        if line.name and len(fresh) > 1:
            raise line.place.error(
                f"{quoted(line.spec)} matches {len(fresh)} bots, which cannot share a name"
            )
        yield from ((_resolved(line, path, game, base), index + 1, line.params) for path in fresh)


def _matches(line: BotLine, base: Path) -> list[Path] | None:
    """What a line's glob matches, or None if it is no glob."""
    pattern = os.path.expanduser(line.spec)
    if not glob.has_magic(pattern) or "\0" in pattern or os.path.exists(base / pattern):
        return None
    # Each match is a whole bot, so `entries/**` must not also enter the folder or a bot's files.
    found = glob.glob(_ENDLESS.sub("*", pattern), root_dir=base, recursive=True)
    paths = {Path(os.path.normpath(base / name)) for name in found}
    if broken := min((path for path in paths if not os.path.exists(path)), default=None):
        raise line.place.error(
            f"{quoted(broken.name, 200)} is a link to nothing; mend or remove it"
        )
    if usable := sorted(path for path in paths if path.name not in _CLUTTER):
        return usable
    if len(pattern.split()) > 1:
        return None  # perhaps a command
    advice = "use / between folders" if "\\" in pattern else "paths are relative to this file"
    raise line.place.error(f"{quoted(line.spec, 200)} matches nothing; {advice}")


def _resolved(line: BotLine, spec: str | Path, game: str, base: Path) -> Entry:
    try:
        entry = resolve(spec, game, base, line.name)
    except InputError as error:
        raise line.place.error(str(error)) from None
    if entry.target is None:
        raise line.place.error("a person can only take a seat in `referee play`")
    return entry
