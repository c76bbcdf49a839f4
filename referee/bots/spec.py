"""Works out which bot a user means, names it, and loads its files.

docs/reference/bots.md lists the forms.
"""

import os
import re
import shlex
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from referee.base.text import nearest, quote, unknown, well_formed
from referee.bots.file_kinds import archive_stem, is_archive, program_name
from referee.bots.finding.finder import FINDER, Finder
from referee.bots.samples import sample_files, sample_source
from referee.bots.source import Source
from referee.engine.dialects import DIALECTS
from referee.errors import BuildError, InputError

if TYPE_CHECKING:
    from referee.bots.archives.revision import Revision

HUMAN = "human"
NO_PERSON = "a person can only take a seat in `referee play`"
LONGEST_NAME = 200
_PREFIX = re.compile(r"\s*(['\"]?)(\w+):")


class Entry(NamedTuple):
    """A bot as the user named it, before any of its files is opened."""

    name: str
    target: Path | list[str] | None  # a file or folder, a command's words, or None for a person
    base: Path
    sample: bool = False
    named: bool = False  # the user chose the name
    arguments: tuple[str, ...] = ()  # for a target that is a path
    dialect: str | None = None  # from a prefix
    revision: "Revision | None" = None  # of a target, which the work tree need not have

    @property
    def is_one_bot(self) -> bool:
        """Whether the way it was named rules out a download of many."""
        return bool(self.named or self.sample or self.revision or self.arguments)


def resolve(spec: str | Path, game: str, base: Path = Path(), name: str | None = None) -> Entry:
    """Work out which bot `spec` means: a sample, a path, a command, a git revision or a person.

    Paths are relative to `base`. Raises `InputError` if there is no such bot.
    """
    text, base = str(spec), base.absolute()
    if not _exists(base, text) and (found := re.fullmatch(r"([^\s/=]+)=(.*)", text, re.DOTALL)):
        name, text = name or found[1], found[2]
    if not text.strip() or "\0" in text:
        raise InputError(f"{quote(spec)} is not a bot; name a sample, a file or a command")
    entry = _resolve_unnamed(text, game, base, is_path=isinstance(spec, Path))
    return entry._replace(name=_tidy_name(name or entry.name), named=bool(name))


def load(
    entry: Entry, *, alone: bool = False, own_name: bool = True, finder: Finder = FINDER
) -> Source:
    """Gather a bot's files. Raises `BuildError` if they do not make a bot.

    With `alone` it will run in a copy of its own files. With `own_name`, bot.yaml may name it.
    """
    if entry.revision:
        return _load_revision(entry, entry.revision, alone, own_name, finder)
    source = _gather_files(entry, alone, own_name, finder)
    if alone and not source.sample and not _is_archive(entry.target):
        source = replace(source, is_cut_off=True)
    elif source.home and not source.sample:
        words = entry.target[1:] if isinstance(entry.target, list) else entry.arguments
        source = finder.with_named_files(source, tuple(words))
    recipe = source.recipe.with_arguments(entry.arguments)
    recipe = recipe._replace(dialect=entry.dialect or recipe.dialect)
    return replace(source, recipe=recipe, arguments=entry.arguments or source.arguments)


def _load_revision(
    entry: Entry, revision: "Revision", alone: bool, own_name: bool, finder: Finder
) -> Source:
    """Load a bot from a checkout of one commit, as it would be loaded from the work tree."""
    from referee.bots.archives.revision import check_out

    def at_commit(commit: str) -> Source:
        pinned = revision._replace(commit=commit)
        return _load_revision(entry, pinned, alone, own_name, finder)

    path, suffix = check_out(revision, alone), f"@{revision.spelled}"
    # Its plain name is a clue to a folder's main file.
    name = entry.name if entry.named else _name_of(path)
    plain = entry._replace(name=name, target=path, revision=None)
    plain = name_entry(finder, plain)
    if entry.arguments and not _is_bundle(path):  # as it would be in the work tree
        plain = plain._replace(target=[str(path), *entry.arguments], arguments=())
    source = load(plain, alone=alone, own_name=own_name, finder=finder)
    name = entry.name if entry.named else _tidy_name(source.name + suffix)
    return replace(source, name=name, commit=revision.commit, at_commit=at_commit)


def _gather_files(entry: Entry, alone: bool, own_name: bool, finder: Finder) -> Source:
    """Load a command, sample, archive, folder or file, before any files that it names are added."""
    target = entry.target
    if target is None:
        raise InputError(NO_PERSON)
    try:
        if isinstance(target, list):
            from referee.bots.finding.command_line import command_source

            source = command_source(target, entry.base, alone, finder)
            return finder.complete(source.with_name(entry.name))
        if entry.sample:
            return sample_source(entry.name, target, alone)
        if contents := finder.unpack_if_archive(target):
            target, alone = contents, True
        if target.is_dir():
            from referee.bots.finding.folders import folder_source

            source = folder_source(target, entry.name, alone, own_name and not entry.named, finder)
            return finder.complete(source.with_name(_tidy_name(source.name)))
        return finder.complete(_file_source(target, entry.name, alone, finder))
    except PermissionError as error:
        raise BuildError(f"{entry.name}: cannot read {error.filename}: {error.strerror}") from None


def distinct_names(entries: Sequence[Entry]) -> list[str]:
    """Return a different name for each entry.

    A name that would collide gets its parent folder's name in front, or failing that a number. Two
    names that the user chose must not collide.
    """
    chosen = Counter(entry.name for entry in entries if entry.named)
    if repeated := [name for name, count in chosen.items() if count > 1]:
        raise InputError(f"two bots are both named {quote(repeated[0])}; rename one")
    namesakes = Counter(entry.name for entry in entries)
    siblings = Counter((_parent_name(entry), entry.name) for entry in entries)
    wishes = []
    for entry in entries:
        parent = _parent_name(entry)
        tells_apart = siblings[parent, entry.name] == 1 < namesakes[entry.name]
        by_parent = parent and not entry.named and tells_apart
        wishes.append(f"{parent}/{entry.name}" if by_parent else entry.name)
    taken, reserved, names = set(chosen), set(wishes), []
    numbers: Counter[str] = Counter()
    for entry, wish in zip(entries, wishes, strict=True):
        name = wish
        while not entry.named and (name in taken or (name != wish and name in reserved)):
            numbers[wish] += 1
            name = f"{wish}-{numbers[wish] + 1}"
        taken.add(name)
        names.append(name)
    return names


def load_seats(
    specs: Sequence[str | Path],
    game: str,
    *,
    alone: bool,
    finder: Finder = FINDER,
) -> dict[str, Source | None]:
    """Load each bot under a name of its own, in order. A person has no source."""
    entries, sources = load_all(specs, game, alone, finder)
    names = distinct_names(entries)
    return {name: s and s.with_name(name) for name, s in zip(names, sources, strict=True)}


def load_all(
    specs: Sequence[str | Path], game: str, alone: bool, finder: Finder
) -> tuple[list[Entry], list[Source | None]]:
    """Resolve and load each bot. Return the entries, renamed by any bot.yaml, and their sources."""
    entries = [name_entry(finder, resolve(spec, game)) for spec in specs]
    sources = [load(e, alone=alone, finder=finder) if e.target else None for e in entries]
    pairs = zip(entries, sources, strict=True)
    return [e._replace(name=s.name) if s else e for e, s in pairs], sources


def name_entry(finder: Finder, entry: Entry) -> Entry:
    """Rename an entry as `finder` names its program, which differs in runs of older formats."""
    words = entry.target if isinstance(entry.target, list) else [entry.target or ""]
    suffix = f"@{entry.revision.spelled}" if entry.revision else ""
    for path in () if entry.named or entry.sample else map(Path, words):
        if entry.name == path.name + suffix and not (entry.base / path).is_dir():
            return entry._replace(name=finder.program_name(path.name) + suffix)
    return entry


def without_people(seats: Mapping[str, Source | None]) -> dict[str, Source]:
    """Return the seats' bots, or raise `InputError` if a person is among them."""
    if None in seats.values():
        raise InputError(NO_PERSON)
    return {name: source for name, source in seats.items() if source}


def path_spec(path: Path, game: str) -> str:
    """Return what to type for the bot at `path`, so that it is not taken for a sample or a flag."""
    text = str(path)
    is_taken = text in sample_files(game) or text == HUMAN or text.startswith(("-", "~"))
    return f"./{text}" if is_taken else text


def without_dialect(text: str) -> tuple[str | None, str]:
    """Split a prefix such as `uci:` from a bot's text. Return its dialect or None, and the rest."""
    found = _PREFIX.match(text)
    if found and found[2].lower() in DIALECTS:
        return found[2].lower(), found[1] + text[found.end() :]
    return None, text


def at_revision(path: Path, spelled: str, base: Path) -> Entry:
    """Return the entry for `path` at a git revision, as `spelled` by the user."""
    from referee.bots.archives.revision import find_revision

    revision = find_revision(path, spelled)
    return Entry(_tidy_name(f"{_name_of(path)}@{spelled}"), path, base, revision=revision)


def _tidy_name(name: str) -> str:
    return well_formed(name)[:LONGEST_NAME]


def _parent_name(entry: Entry) -> str:
    target = entry.target
    if isinstance(target, list):
        paths = (Path(word) for word in target)
        target = next((path for path in paths if entry.name in (path.stem, path.name)), None)
    return "" if target is None or entry.sample else _tidy_name((entry.base / target).parent.name)


def _exists(base: Path, text: str) -> bool:
    return os.path.exists(base / os.path.expanduser(text))


def _path(base: Path, text: str) -> Path:
    return Path(os.path.normpath(base / os.path.expanduser(text)))


def _name_of(path: Path) -> str:
    if path.is_dir():
        return path.name
    return archive_stem(path.name) if is_archive(path.name) else program_name(path.name)


def _is_bundle(path: Path) -> bool:
    """Whether a path is a folder or an archive."""
    return os.path.isdir(path) or _is_archive(path)


def _is_archive(target: object) -> bool:
    return isinstance(target, Path) and is_archive(target.name) and os.path.isfile(target)


def _resolve_unnamed(text: str, game: str, base: Path, is_path: bool) -> Entry:
    """Resolve what follows any `NAME=`. With `is_path` the text must be a path."""
    samples = sample_files(game)
    if _exists(base, text):
        if not is_path and (text in samples or text == HUMAN):
            raise InputError(
                f"{quote(text)} is both built in and a path here;"
                f" write ./{text} for the path, or sample:{text} for the built-in one"
            )
        path = _path(base, text)
        return Entry(_name_of(path), path, base)
    bare = text.removeprefix("sample:")
    if bare == HUMAN:
        return Entry(HUMAN, None, base)
    if bare in samples:
        return Entry(bare, samples[bare], base, sample=True)
    return _resolve_command(text, game, base, is_path)


def _resolve_command(text: str, game: str, base: Path, is_path: bool) -> Entry:
    """Resolve text that is neither a path nor a sample: a command, a prefixed bot or a revision."""
    from referee.bots.finding.command_line import command_source
    from referee.bots.runnable import find_program

    try:
        words = [os.path.expanduser(word) for word in shlex.split(text)]
    except ValueError as error:
        raise InputError(f"cannot split the command {quote(text)}: {str(error).lower()}") from None
    if len(words) == 1 and words[0] != text and _exists(base, words[0]):
        return _resolve_unnamed(words[0], game, base, is_path)
    runnable = words[0] in ("python", "python3") or ("/" not in words[0] and find_program(words[0]))
    if is_path or not words[0]:
        raise InputError(_not_found_message(text, game, base))
    path, arguments = _path(base, words[0]), tuple(words[1:])
    if not runnable and _is_bundle(path):
        return Entry(_name_of(path), path, base, arguments=arguments)
    if runnable or os.path.isfile(base / words[0]):
        return Entry(command_source(words, base, alone=False).name, words, base)
    dialect, rest = without_dialect(text)
    if dialect:
        return _resolve_in_dialect(dialect, rest, game, base)
    if "@" in words[0][1:]:
        return _resolve_revision(words[0], base)._replace(arguments=arguments)
    raise InputError(_not_found_message(text, game, base))


def _resolve_in_dialect(dialect: str, text: str, game: str, base: Path) -> Entry:
    entry = _resolve_unnamed(text, game, base, is_path=False) if text.strip() else None
    if entry is None or entry.target is None or entry.dialect:
        raise InputError(f"{dialect}: must be followed by a program, as in {dialect}:./my_bot")
    return entry._replace(dialect=dialect)


def _resolve_revision(word: str, base: Path) -> Entry:
    """Resolve `PATH@REV`.

    Either part may hold an @, as HEAD@{1} does, so it splits after the longest path that exists.
    """
    at_places = [place for place, letter in enumerate(word) if letter == "@" and place]
    at = next((place for place in reversed(at_places) if _exists(base, word[:place])), at_places[0])
    path = word[:at]
    try:
        return at_revision(_path(base, path), word[at + 1 :], base)
    except InputError as error:
        absent = "" if _exists(base, path) else f"there is no {quote(path, 200)} here, and "
        raise InputError(f"no bot {quote(word, 200)}: {absent}{error}") from None


def _not_found_message(text: str, game: str, base: Path) -> str:
    """Say that there is no such bot, and what the user may have meant."""
    bare, samples = text.removeprefix("sample:"), list(sample_files(game))
    folder = os.path.dirname(text)
    beside = os.listdir(base / folder) if os.path.isdir(base / folder) else []
    close = nearest(bare, [*samples, *(os.path.join(folder, name) for name in beside[:2000])])
    advice = (
        f"did you mean {quote(close, 200)}?" if close else f"the samples are {', '.join(samples)}"
    )
    path, _, revision = text.rpartition("@")
    if " " in path and _exists(base, path):
        advice = f'a revision follows the first word, so write "{shlex.quote(path)}@{revision}"'
    elif not close and (prefix := _PREFIX.match(bare)):
        advice = unknown("dialect", prefix[2], DIALECTS)
    return f"no bot {quote(text, 200)}: it is not a file, a {game} sample or a command; {advice}"


def _file_source(path: Path, name: str, alone: bool, finder: Finder) -> Source:
    """Load a bot that is one file. Unless `alone`, what it imports or includes comes too."""
    home = None if alone else path.parent
    if not path.is_file():
        raise BuildError(f"{name}: {path.name} is not an ordinary file")
    language = finder.language_of(path.name)
    if language is None and not os.access(path, os.X_OK):
        raise BuildError(f"{name}: {finder.why_no_bot(path)}")
    files = language.with_includes(path) if language and not alone else {path.name: path}
    return Source(name, finder.recipe_of(next(iter(files))), files, home)
