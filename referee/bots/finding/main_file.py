"""Chooses a folder's main file, by clues that each narrow the candidates.

docs/reference/projects.md lists the clues.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from pathlib import Path, PurePosixPath

from referee.base.text import quote
from referee.bots.file_kinds import is_auxiliary, is_copy, is_helper_script, is_third_party, stem_of
from referee.bots.languages.interface import (
    DeclaredMain,
    Language,
    has_entry_point,
    scanned_files,
    source_text,
    words_in,
)
from referee.bots.source import Choice
from referee.errors import BuildError

# Code that holds one of these words talks to the referee itself.
_SPEAKS = re.compile(r"""["'`]ready\b|\becho ready\b|\b(uciok|genmove|calculate_?[mM]ove)\b""")
_MAY_SPEAK = re.compile(r"(?i)(\b|\\n|_)ready")
# Code that holds one of these words may start other code, which cannot be followed.
_DELEGATES = re.compile(
    r"\b(subprocess|child_process|runpy|importlib|__import__|ProcessBuilder|forName|Command"
    r"|exec\w{0,4}|popen|dlopen)\b|\bsystem\("
)
# A file of such a name is loaded by its folder's name.
_FOLDER_MODULES = ("__init__", "__main__", "index", "mod")
_MOST_NAMED = 6
_DECLARED = "the project names it"

Clue = tuple[Callable[[str], object], str]


def choose_main(
    files: Mapping[str, Path], label: str, language_of: Callable[[str], Language | None]
) -> Choice | None:
    """Choose a folder's main file, or return None if no file could be it.

    Raises `BuildError` if the clues leave several.
    """
    folder = _Folder(files, label, language_of)
    candidates, why = list(folder.languages), "it is the only source file"
    for fits, reason in folder.clues():
        if len(candidates) <= 1:
            break
        if fitting := list(filter(fits, candidates)):
            candidates, why = fitting, reason
    if not candidates:
        return None
    if len(candidates) > 1:
        run = quote(f"run: {candidates[0]}", 200)
        raise BuildError(
            f"{label}: any of {', '.join(candidates[:_MOST_NAMED])} could be the main file; remove"
            f" the others, call one main or bot, or add a bot.yaml with a line such as {run}"
        )
    (main,) = candidates
    if why == _DECLARED:
        why = f"{folder.declared_mains[main].by} names it"
    others = (file for file in folder.languages if file != main and not is_auxiliary(file))
    rivals = [file for file in others if folder.is_rival(file)]
    return Choice(main, why, tuple(rivals[:_MOST_NAMED]))


class _Folder:
    """What can be learned about a folder's candidates for the main file, worked out on demand."""

    def __init__(
        self, files: Mapping[str, Path], label: str, language_of: Callable[[str], Language | None]
    ) -> None:
        self._files, self._label = files, label
        # The candidates. An executable has no language.
        self.languages = {
            file: language
            for file, path in files.items()
            if not is_third_party(file)
            and ((language := language_of(file)) or _is_executable(file, path))
        }
        # Only so many files are read. A candidate that is not read is never ruled out by its text.
        self._scanned = scanned_files({file: files[file] for file in self.languages})

    def clues(self) -> Iterator[Clue]:
        """Yield each test of a candidate, with the reason to give if it decides.

        Tests that rule out what cannot be a bot come before those that go by habit.
        """
        yield self._is_not_auxiliary, "the others are tests, scripts or build output"
        yield self._can_start, "no other file is a program"
        if any(map(self._is_not_auxiliary, self._speakers)):
            yield self._may_play, "no other program speaks the protocol"
        yield self._is_firmly_declared, _DECLARED
        yield self._is_source_near_top, "it is the only program at the top or in src/"
        yield lambda file: not self.languages[file], "it is the only executable at the top"
        yield self._is_source, "a source file comes before a notebook or a jar"
        yield lambda file: stem_of(file).lower() in ("main", "__main__"), "it is called main"
        yield self._is_named_as_bot, "of its name"
        yield self._is_not_helper, "the others are named as helper scripts"
        yield lambda file: has_entry_point(self._files[file]), "no other has a main function"
        yield self.declared_mains.get, _DECLARED
        yield lambda file: not is_copy(file), "the others are named as copies"
        yield self._speakers.__contains__, "it speaks the protocol itself"
        yield lambda file: stem_of(file) == "__main__", "it starts its package"

    def is_rival(self, file: str) -> bool:
        """Whether a file is a program that the user might have meant instead."""
        return self._can_start(file) and self.languages[file] is not None

    @cached_property
    def declared_mains(self) -> dict[str, DeclaredMain]:
        """The main files that the project's own settings name, by file."""
        languages = dict.fromkeys(filter(None, self.languages.values()))
        return {each.file: each for one in languages for each in one.declared_mains(self._files)}

    def _is_firmly_declared(self, file: str) -> bool:
        return (
            file in self.declared_mains
            and self.declared_mains[file].firm
            and file in self._speakers
        )

    def _is_source(self, file: str) -> bool:
        language = self.languages[file]
        return language is not None and not language.packaged

    def _is_source_near_top(self, file: str) -> bool:
        return _is_near_top(file) and self._is_source(file)

    def _is_named_as_bot(self, file: str) -> bool:
        names = ("bot", "mybot", "index", self._label.lower())
        path = PurePosixPath(file.lower())
        return path.stem in names or (path.stem == "main" and path.parent.name in names)

    def _is_not_helper(self, file: str) -> bool:
        is_plain_bot = file in self._speakers and file not in self._delegators
        return is_plain_bot or not is_helper_script(file)

    def _is_not_auxiliary(self, file: str) -> bool:
        """Whether a file is more than a test, a script or build output.

        A bot may well be called test.py, or be compiled into dist/. So such a file stays a
        candidate if it speaks the protocol and no ordinarily named file does.
        """
        if not is_auxiliary(file):
            return True
        if file not in self._players or file in self._delegators or self._has_plain_player:
            return False
        return not self._has_plain_program or (_is_near_top(file) and "_" not in stem_of(file))

    @cached_property
    def _plain_programs(self) -> list[str]:
        """The programs whose paths do not mark them as auxiliary."""
        return [file for file in self.languages if not is_auxiliary(file) and self._can_start(file)]

    @cached_property
    def _has_plain_program(self) -> bool:
        return any(map(_is_near_top, self._plain_programs))

    @cached_property
    def _has_plain_player(self) -> bool:
        return any(map(self._may_play, self._plain_programs))

    def _can_start(self, file: str) -> bool:
        language = self.languages[file]
        if language is None or file not in self._scanned or language.can_start(self._files[file]):
            return True
        return file in self.declared_mains and self.declared_mains[file].called

    def _may_play(self, file: str) -> bool:
        """Whether a file speaks the protocol, or may lead to code that does."""
        language = self.languages[file]
        if language is None or file not in self._scanned:
            return True
        if file in self._players or file in self._indirect:
            return True
        return language.delegates(file, self._files) or (
            language.compiler is not None and self._has_speaking_library
        )

    @cached_property
    def _has_speaking_library(self) -> bool:
        """Whether a library speaks the protocol, which a program may link without naming it."""
        return any(not self._can_start(file) for file in self._speakers)

    @cached_property
    def _speakers(self) -> set[str]:
        """The files that speak the protocol themselves."""
        return self._files_matching(_SPEAKS)

    @cached_property
    def _delegators(self) -> set[str]:
        """The files that may start code which cannot be followed."""
        return self._files_matching(_DELEGATES)

    @cached_property
    def _players(self) -> set[str]:
        """The files that speak the protocol, or that lead to one which does."""
        return self._files_leading_to(self._speakers)

    @cached_property
    def _indirect(self) -> set[str]:
        """The files that lead to code which may speak the protocol unseen."""
        unread = self.languages.keys() - self._scanned
        return self._files_leading_to(self._delegators | self._files_matching(_MAY_SPEAK) | unread)

    def _files_matching(self, pattern: re.Pattern[str]) -> set[str]:
        sources = (file for file in self._scanned if self.languages[file])
        return {file for file in sources if pattern.search(source_text(self._files[file]))}

    def _files_leading_to(self, targets: set[str]) -> set[str]:
        """Return these files, and those that name one of them, directly or through others."""
        found, waiting = set(targets), list(targets)
        seen: set[str] = set()
        while waiting:
            for name in _names_of(waiting.pop()) - seen:
                seen.add(name)
                waiting += self._mentions[name] - found
                found |= self._mentions[name]
        return found

    @cached_property
    def _mentions(self) -> Mapping[str, set[str]]:
        """For each name that a file goes by, the files that hold it as a word."""
        names = {name for file in self.languages for name in _names_of(file)}
        mentions = defaultdict(set)
        for file in self._scanned:
            for name in names & words_in(self._files[file]):
                mentions[name].add(file)
        return mentions


def _names_of(file: str) -> set[str]:
    """Return the word by which other code would name a file."""
    stem = stem_of(file)
    name = PurePosixPath(file).parent.name if stem in _FOLDER_MODULES else stem
    return set(re.findall(r"\w+", name)[-1:])


def _is_near_top(file: str) -> bool:
    return file.rpartition("/")[0] in ("", "src")


def _is_executable(file: str, path: Path) -> bool:
    """Whether a file near the top is a script or a binary that can be run.

    It looks inside, since all files that come from Windows have the run bit.
    """
    if "." in file or not _is_near_top(file) or not path.stat().st_mode & 0o111:
        return False
    with open(path, "rb") as opened:
        head = opened.read(256)
    return head.startswith(b"#!") or b"\0" in head
