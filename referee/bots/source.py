"""A bot as plain data: its files, and how to build and run them."""

import os
import re
import shutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import file_digest, sha256
from pathlib import Path
from typing import NamedTuple

from referee.base.disks import lost_file
from referee.base.files import cache_folder
from referee.base.limits import MB
from referee.base.text import well_formed
from referee.engine.processes.child import NATIVE_DIALECT
from referee.errors import BuildError

LARGEST_BOT = 256 * MB
MOST_FILES = 20_000


class Recipe(NamedTuple):
    """A `main` file in a known `language`, then any words to `run`; after any `build` script."""

    language: str | None = None
    main: str = ""
    run: tuple[str, ...] = ()
    build: str = ""
    dialect: str = NATIVE_DIALECT
    project: str = ""  # a way to build or start `main` that its language knows, such as "cargo"
    needs: tuple[str, ...] = ()  # the programs of a language that a contest file adds

    def with_arguments(self, arguments: tuple[str, ...]) -> "Recipe":
        run = self.run
        if arguments and not self.language and run[:2] == ("sh", "-c") and len(run) == 3:
            takes_them = re.search(r"\$\{?[@*1-9]", run[2])
            run = ("sh", "-c", run[2] if takes_them else run[2].rstrip("; \n") + ' "$@"', "sh")
        return self._replace(run=(*run, *arguments))


class Choice(NamedTuple):
    """A folder's main file."""

    file: str
    why: str
    rivals: tuple[str, ...] = ()  # other programs in the folder

    def __str__(self) -> str:
        passed_over = f" (not {', '.join(self.rivals)})" if self.rivals else ""
        return well_formed(f"{self.file}{passed_over}, because {self.why}")


class Nearby(NamedTuple):
    """How a bot that has a `home` lies among other files."""

    places: Mapping[str, Path] = {}  # of the originals, by name, where its files are copies
    folders: tuple[Path, ...] = ()  # that it may write in, even if none of its files is there
    watched: Mapping[str, str] = {}  # the `stamp_of` each file that is too large to copy


@dataclass(frozen=True)
class Source:
    name: str
    recipe: Recipe
    files: Mapping[str, Path]  # from each file's name within the bot to where it is now
    home: Path | None = None  # the folder that it runs in, or None to run in a copy alone
    sample: bool = False
    whole_folder: bool = False  # `files` are all of `home`, and not a few among others
    choice: Choice | None = None
    python: str = ""  # the interpreter that the user chose for Python bots
    checked: tuple[str, ...] | None = None  # the files whose syntax counts, if not all it loads
    arguments: tuple[str, ...] = ()  # those in its recipe that followed its path
    nearby: Nearby = Nearby()  # noqa: RUF009
    is_cut_off: bool = False  # its original lies among files that it is not given
    salt: str = ""  # a secret that goes into its hash, so that the hash cannot be recognised
    # For a git revision, which `at_commit` gives as another commit has it.
    commit: str | None = None
    at_commit: "Callable[[str], Source] | None" = field(default=None, compare=False)

    @property
    def main_file(self) -> Path:
        return self.files[self.recipe.main]

    @property
    def places(self) -> Mapping[str, Path]:
        """Where each of its files was found."""
        return self.nearby.places or self.files

    @cached_property
    def digest(self) -> str:
        """Identifies the program, wherever it is kept."""
        digest = sha256(f"{self.salt}{_hashed_text(self.recipe)}".encode())
        digest.update("".join(self.nearby.watched.values()).encode())
        for name, path in sorted(self.files.items()):
            try:
                with open(path, "rb") as file:
                    digest.update(os.fsencode(name) + b"\0" + file_digest(file, "sha256").digest())
            except OSError as error:
                if path.is_relative_to(cache_folder()):
                    raise lost_file(path) from None
                raise BuildError(f"{self.name}: cannot read {name}: {error.strerror}") from None
        return digest.hexdigest()

    def renamed(self, name: str) -> "Source":
        return replace(self, name=name)

    def with_copies(self, files: Mapping[str, Path]) -> "Source":
        """The same bot, read from these copies of its files. It remembers where they were found."""
        places = {name: self.places[name] for name in files}
        return replace(self, files=files, nearby=self.nearby._replace(places=places))

    def as_built(self) -> "Source":
        """Without what only playing needs, so that a change to that causes no build."""
        program = () if self.recipe.language else self.recipe.run[:1]
        recipe = self.recipe._replace(run=program, dialect=NATIVE_DIALECT)
        if recipe == self.recipe and not self.salt and not self.nearby.watched:
            return self
        return replace(self, recipe=recipe, salt="", nearby=Nearby())

    def copied_to(self, folder: Path) -> "Source":
        """The same bot, kept in `folder`, with files that any user can read."""
        folder.mkdir(parents=True, exist_ok=True)
        for name, path in self.files.items():
            copy = folder / name
            copy.parent.mkdir(parents=True, exist_ok=True)
            if not path.exists():
                raise lost_file(path)
            shutil.copyfile(path, copy)
            runnable = path.stat().st_mode & 0o111 or self.recipe.run[:1] == (f"./{name}",)
            copy.chmod(0o755 if runnable else 0o644)
        open_to_all(folder)
        return replace(self, files={name: folder / name for name in self.files}, home=None)


def _hashed_text(recipe: Recipe) -> str:
    """Stored runs hold hashes of this text, so any later field counts only when it is set."""
    fields = recipe._asdict()
    released = [fields.pop(name) for name in ("language", "main", "run", "build")]
    later = [pair for pair in sorted(fields.items()) if pair[1] != recipe._field_defaults[pair[0]]]
    return repr((*released, *later))


def stamp_of(file: Path) -> str:
    """Text that changes when a file does, for one that is too large to read for its hash."""
    try:
        return f"{file.stat().st_size} {file.stat().st_mtime_ns}"
    except OSError:
        return "unreadable"


def open_to_all(folder: Path) -> None:
    """Let the sandbox's user into every subfolder, whatever the umask."""
    for subfolder, _, _ in os.walk(folder):
        os.chmod(subfolder, 0o755)
