"""Finds games: the built-in ones, installed packages, and files that the user names."""

import importlib
import os
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager
from hashlib import sha256
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, cast

from referee import games
from referee.base.text import pick, plural, unknown
from referee.errors import InputError, explain
from referee.games import Game, Option, Options, openspiel
from referee.games.guard import guarded
from referee.games.sides import sides_of, table_sizes

if TYPE_CHECKING:
    from importlib.metadata import EntryPoints

ENTRY_POINT_GROUP = "referee.games"
_FILE_MODULE = "referee_game_"
_RESERVED_MARK = "reserved.txt"

# Each is told, once, when a package's game is taken in place of a built-in one.
note_takers: list[Callable[[str], None]] = []
_noted: set[str] = set()


class MissingExtra(InputError):
    pass


def built_in_names() -> list[str]:
    with os.scandir(games.__path__[0]) as entries:
        return sorted(e.name for e in entries if os.path.exists(os.path.join(e, "rules.py")))


def reserved_names() -> list[str]:
    """The first built-in games. Any later one gives way to a package that has its name."""
    folder = Path(games.__path__[0])
    return [name for name in built_in_names() if os.path.exists(folder / name / _RESERVED_MARK)]


def installed_names() -> list[str]:
    return sorted({*built_in_names(), *_entry_points().names})


def is_game_file(reference: str) -> bool:
    return reference.lower().endswith(".py") or "/" in reference


def find_game(reference: str | Path, base: Path = Path()) -> Game:
    """The game that the user named: an installed name, or a Python file under `base`."""
    reference = str(reference)
    if is_game_file(reference):
        path = base / os.path.expanduser(reference)
        with guarded(str(path)):
            game = _game_from_file(path)
        with guarded(game.name):  # from here on, errors call it by its name
            return game
    return installed_game(reference)


def installed_game(name: str) -> Game:
    """Never a file, so a name from a log cannot cause a stranger's code to run."""
    if name.lower().startswith(openspiel.PREFIX):
        with guarded(name):
            return cast(Game, _openspiel().SpielGame(name[len(openspiel.PREFIX) :].strip()))
    if reserved := pick(name, reserved_names()):
        return _built_in_game(reserved)
    entry_points, built_in = _entry_points(), pick(name, built_in_names())
    if (installed := pick(name, entry_points.names)) is None:
        if built_in:
            return _built_in_game(built_in)
        if pick(name, [openspiel.NAME]):
            raise InputError(f"name one of its games, as in {openspiel.PREFIX}tic_tac_toe")
        raise InputError(unknown("game", name, installed_names()))
    if built_in and built_in not in _noted:
        _noted.add(built_in)
        module = entry_points[installed].module
        for take_note in note_takers:
            take_note(f"note: {installed} is the installed game in {module}, not the built-in one")
    with guarded(installed):
        try:
            provided = entry_points[installed].load()
        except Exception as error:
            raise InputError(f"the game {installed} does not load: {explain(error)}") from None
        game = game_in(provided, f"the entry point {installed}")
    if game.name != installed:
        raise InputError(f"the entry point {installed} must have its game's name, {game.name}")
    return game


def _openspiel() -> Any:
    try:
        return importlib.import_module(f"{openspiel.__name__}.game")
    except ImportError as error:
        raise MissingExtra(
            f"OpenSpiel's games come with the extra referee[openspiel] ({error})."
            ' In a checkout of referee, run: pip install ".[openspiel]"'
        ) from None


def openspiel_names() -> list[str]:
    """All of its games, with those that `installed_game` refuses."""
    with guarded(openspiel.NAME):
        return [openspiel.PREFIX + name for name in _openspiel().names()]


def openspiel_version(game: Game) -> str | None:
    """The version that is installed, if the game is one of OpenSpiel's."""
    return _openspiel().VERSION if game.name.startswith(openspiel.PREFIX) else None


def _built_in_game(name: str) -> Game:
    return game_in(importlib.import_module(f"{games.__name__}.{name}"), name)


def running(game: Game) -> AbstractContextManager[None]:
    """Guards a game's code where the API can reach it. Commands and workers are guarded whole."""
    is_built_in = type(game).__module__.startswith(f"{games.__name__}.")
    return guarded(None if is_built_in else game.name)


def module_file(game: Game) -> Path:
    return Path(sys.modules[type(game).__module__].__file__ or "")


def game_file(game: Game) -> Path | None:
    """The file that a game was loaded from, or None if it is installed."""
    return module_file(game) if type(game).__module__.startswith(_FILE_MODULE) else None


def sample_deals(game: Game) -> dict[str, Path]:
    """The files of deals that come with a game, by name."""
    files = (module_file(game).parent / game.sample_deals).glob("*") if game.sample_deals else ()
    return {file.stem: file for file in sorted(files) if file.suffix in game.deal_suffixes}


def reference_to(game: Game) -> str:
    """What `find_game` needs to load this game in another process."""
    return str(game_file(game) or game.name)


def player_counts(game: Game, options: Options | None = None) -> str:
    counts = sorted(game.players) if options is None else table_sizes(game, options)
    if len(counts) > 2 and counts == list(range(counts[0], counts[-1] + 1)):
        return f"{counts[0]} to {counts[-1]}"
    return " or ".join(map(str, counts)) or "no"


def who_may_play(game: Game, options: Options) -> str:
    """For a message about the wrong number of bots."""
    if table_sizes(game, options) == sorted(game.players):
        return f"{game.name} is for {player_counts(game)} players"
    who = "players" if openspiel_version(game) else "sides"
    return f"with these options {game.name} is for {player_counts(game, options)} {who}"


def check_player_count(game: Game, players: int, options: Options | None = None) -> None:
    """`players` counts the bots named. With no `options`, it is enough that some would do."""
    if players not in game.players:
        raise InputError(f"{game.name} is for {player_counts(game)} players, not {players}")
    with running(game):
        if options is not None and not sides_of(game, players, options):
            raise InputError(f"{who_may_play(game, options)}, not {players}")


def _entry_points() -> "EntryPoints":
    from importlib.metadata import entry_points

    return entry_points(group=ENTRY_POINT_GROUP)


def _game_from_file(path: Path) -> Game:
    try:
        source = path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read the game {path}: {error.strerror}") from None
    file = str(path.resolve())
    name = _FILE_MODULE + sha256(os.fsencode(file) + source).hexdigest()[:16]
    if name not in sys.modules:
        module = sys.modules[name] = ModuleType(name)
        module.__file__ = file
        try:
            exec(compile(source, file, "exec", dont_inherit=True), vars(module))
        except BaseException as error:
            del sys.modules[name]
            if not isinstance(error, Exception):
                raise
            cause = f"line {error.lineno}: {error.msg}" if isinstance(error, SyntaxError) else None
            raise InputError(f"the game {path} does not load: {cause or explain(error)}") from None
    return game_in(sys.modules[name], str(path))


def game_in(provided: object, origin: str) -> Game:
    """The one game in a module, a class or an instance."""
    if isinstance(provided, ModuleType):
        classes = {
            value
            for value in vars(provided).values()
            if isinstance(value, type)
            and issubclass(value, Game)
            and value.__module__.startswith(provided.__name__)
        }
        classes -= {parent for value in classes for parent in value.__mro__[1:]}
        if len(classes) != 1:
            raise InputError(
                f"{origin} should define one subclass of referee.games.Game,"
                f" but has {plural(len(classes), 'class', 'classes')} like that"
            )
        provided = classes.pop()
    try:
        game = provided() if isinstance(provided, type) else provided
    except Exception as error:
        raise InputError(f"{origin}: cannot make the game: {error}") from None
    if not isinstance(game, Game):
        raise InputError(f"{origin} is not a subclass of referee.games.Game")
    _check_attributes(game, origin)
    return game


def _check_attributes(game: Game, origin: str) -> None:
    name = getattr(game, "name", None)
    if not (isinstance(name, str) and name.isascii() and name.replace("-", "_").isidentifier()):
        raise InputError(f"{origin}: give the game a `name` of letters, digits, - and _")
    counts = game.players
    listed = isinstance(counts, tuple | list | range) and counts
    if not listed or not all(type(count) is int and count >= 2 for count in counts):
        raise InputError(f"{origin}: `players` should list the table sizes, such as (2,) or (2, 3)")
    if type(game.rules) is not int:
        raise InputError(f"{origin}: `rules` should be a whole number")
    suffixes = game.deal_suffixes
    if not isinstance(suffixes, tuple | list) or not all(
        isinstance(suffix, str) and suffix.startswith(".") and suffix.islower()
        for suffix in suffixes
    ):
        raise InputError(f'{origin}: `deal_suffixes` should be in lower case, as in (".map",)')
    options = game.options
    if not isinstance(options, tuple | list) or not all(isinstance(o, Option) for o in options):
        raise InputError(f"{origin}: `options` should be a tuple of referee.games.Option")
