"""Finds the files that make up a user's game, and gives the hash by which a run recognises them.

A game often lies in one folder with its bots, which change. So only the files that it imports or
names are its own, by the rules that find a bot's.
"""

import ast
import os
import re
import tokenize
from collections.abc import Iterable, Iterator
from contextlib import suppress
from glob import glob
from hashlib import file_digest, sha256
from pathlib import Path

from referee.base.text import quote
from referee.bots.file_kinds import is_left_out
from referee.bots.finding.named_files import with_named_files
from referee.bots.languages import language_of
from referee.bots.source import LARGEST_BOT, MOST_FILES, Nearby, Recipe, Source
from referee.errors import InputError
from referee.games import Game
from referee.games.catalog import game_file
from referee.games.options import format_value, settle_options
from referee.games.outside import OutsideGame
from referee.games.outside.program import Program

# A build that calls one of these may read any file in the folder, without naming it.
_PROJECT_BUILD = re.compile(
    r"(?:^|[\s;&|(])(?:g?make|cmake|ninja|cargo|mvn|gradle|ant|go|npm|yarn|dotnet|sh|bash|cd)(?!\S)"
    r"|(?:^|[;&|(]\s*)\./",
    re.MULTILINE,
)


def game_source(game: Game) -> Source | None:
    """Return the files of a game that is a file, or None if the game is installed.

    The recipe's `main` is the game's own file, and `home` is the folder of that file.
    """
    if (file := game_file(game)) is None:
        return None
    folders: tuple[Path, ...] = ()
    if isinstance(game, OutsideGame) and game.program:
        found, folders = _program_files(game, game.program, file.parent)
    else:
        found = _with_imports(file)
    top = Path(os.path.commonpath([each.parent for each in (file, *found)]))
    files = {path.relative_to(top).as_posix(): path for path in (file, *sorted(found))}
    recipe = Recipe(main=file.relative_to(top).as_posix())
    return Source(
        f"the game {game.name}", recipe, files, file.parent, nearby=Nearby(folders=folders)
    )


def game_hash(game: Game, source: Source | None = None) -> str | None:
    """Return the hash of a game that is a file. Comments in Python and YAML make no difference.

    `source` is the game's, if the caller has found that already.
    """
    if (source := source or game_source(game)) is None:
        return None
    digest, files = sha256(), dict(source.files)
    if isinstance(game, OutsideGame) and game.program:
        # Its options are in each log, and a longer time limit changes no result.
        meaning = game.program._replace(game_ms=None, files=())._asdict()
        unset = Program._field_defaults
        said = [(key, value) for key, value in meaning.items() if value != unset.get(key)]
        digest.update(repr((game.kind, said)).encode())
        del files[source.recipe.main]
    for content in map(_content_hash, files.values()):
        digest.update(content)
    return digest.hexdigest()


def _content_hash(path: Path) -> bytes:
    if path.suffix == ".py":
        with suppress(SyntaxError, ValueError, tokenize.TokenError):
            return sha256(_without_comments(path).encode()).digest()
    with open(path, "rb") as file:
        return file_digest(file, "sha256").digest()


def _without_comments(path: Path) -> str:
    """Return Python's text without its comments and blank lines, in any version of Python alike."""
    with tokenize.open(path) as file:
        lines = file.readlines()
    kept = list(lines)
    for token in tokenize.generate_tokens(iter(lines).__next__):
        row, column = token.start
        if token.type in (tokenize.COMMENT, tokenize.NL, tokenize.NEWLINE) and row <= len(kept):
            code = kept[row - 1][:column].rstrip()
            kept[row - 1] = code and code + "\n"
    return "".join(kept)


def _with_imports(main: Path) -> set[Path]:
    """Return the modules beside a Python file that it imports, and those that they import."""
    found, waiting = {main}, [main]
    while waiting:
        new = {path for path in _imported_by(waiting.pop(), main.parent) if path.is_file()} - found
        found |= new
        waiting += new
    return found - {main}


def _imported_by(file: Path, top: Path) -> Iterator[Path]:
    """Yield the places where each module that a file imports would be."""
    try:
        nodes = list(ast.walk(ast.parse(file.read_bytes())))
    except (SyntaxError, ValueError):
        return  # importing it will say so
    for node in nodes:
        if not isinstance(node, ast.Import | ast.ImportFrom):
            continue
        package, level = getattr(node, "module", None) or "", getattr(node, "level", 0)
        for alias in node.names:
            module = file.parents[min(level, len(file.parents)) - 1] if level else top
            for part in filter(None, f"{package}.{alias.name}".split(".")):
                module /= part
                yield from (module.with_suffix(".py"), module / "__init__.py")


def program_words(game: OutsideGame, program: Program) -> list[str]:
    """Return what may name a file in the command and the build, with the default options."""
    command, words = _command_and_words(game, program)
    # As in `java Judge` and `python -m judge`.
    modules = [word.replace(".", "/") + end for word in words for end in (".py", "*.class")]
    return [*command, *words, *modules]


def files_listed(game: Game, program: Program, home: Path) -> Iterator[Path]:
    """Yield the files that the key `files` lists."""
    for pattern in program.files:
        if not (listed := _matches(home, pattern)):
            raise InputError(f"the game {game.name} lists {quote(pattern)} in `files`: none match")
        for path in listed:
            yield from _files_within(path, game)


def _command_and_words(game: OutsideGame, program: Program) -> tuple[list[str], list[str]]:
    """Return the command with the default options, and the words of that and of the build."""
    defaults = {key: format_value(value) for key, value in settle_options(game.options, {}).items()}
    command = program.command({**defaults, "seed": "", "players": "", "replay": "", "dir": ""})
    return command, re.findall(r"[^\s;&|()'\"=:]+", " ".join([*command, program.build]))


def _program_files(
    game: OutsideGame, program: Program, home: Path
) -> tuple[set[Path], tuple[Path, ...]]:
    """Return the files of a judge or runner, and the folders that it names."""
    _, words = _command_and_words(game, program)
    found = {*files_at(home, program_words(game, program)), *files_listed(game, program, home)}
    if not program.files and _PROJECT_BUILD.search(program.build):
        found.update(_files_within(home, game))
    for file in list(found):
        if language := language_of(file.name):
            found.update(language.with_includes(file).values())
    seeds = {str(number): path for number, path in enumerate(sorted(found))}
    named = with_named_files(Source("", Recipe(), seeds, home), [w for w in words if w[0] != "/"])
    return set(named.files.values()) - {game_file(game)}, named.nearby.folders


def files_at(home: Path, words: Iterable[str]) -> Iterator[Path]:
    """Yield the files that these words name, apart from installed programs such as Python."""
    for word in dict.fromkeys(words):
        for path in _matches(home, word):
            is_installed = os.path.isabs(word) and (
                path.parent.name == "bin" or word[:5] == "/usr/"
            )
            if path.is_file() and not is_left_out(path) and not is_installed:
                yield path


def _matches(home: Path, pattern: str) -> list[Path]:
    if "\0" in pattern or not pattern:
        return []
    names = [pattern] if os.path.exists(home / pattern) else glob(pattern, root_dir=home)
    return [Path(os.path.normpath(home / name)) for name in names]


def _files_within(path: Path, game: Game) -> list[Path]:
    """Return a file itself, or all the files in a folder, less junk and referee's own output."""
    files, waiting, size = [], [path], 0
    while waiting:
        if (path := waiting.pop()).is_dir():
            waiting += (each for each in path.iterdir() if not is_left_out(each))
            continue
        files.append(path)
        size += path.stat().st_size
        if size > LARGEST_BOT or len(files) > MOST_FILES:
            raise InputError(
                f"the game {game.name} may hold 256 MB in {MOST_FILES:,} files at most;"
                " give it a folder of its own, or list what it needs in `files`"
            )
    return files
