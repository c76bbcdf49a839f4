"""Which games there are, how each is loaded, and where it came from.

A game is built in, or it is a user's: a Python file, an outside game's YAML file, an installed
package or one of OpenSpiel's.
`load_game` runs a game's code in this process. Commands use `engine.game_process.find_game`,
which keeps a user's game out of the referee's own process.
"""

import importlib
import os
import sys
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, cast

from referee.base.text import pick, plural, unknown
from referee.base.textfile import open_limited
from referee.errors import InputError, describe_exception
from referee.games import Game, Option, openspiel
from referee.games.identity import Origin, StandIn, is_valid_name
from referee.games.options import Options
from referee.games.sides import sides_of, table_sizes

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

# Each is a package beside this module.
BUILT_IN_GAMES = ("chess", "dendoku", "dominoes", "go", "lightcycles")
ENTRY_POINT_GROUP = "referee.games"
_FILE_MODULE = "referee_game_"
_OUTSIDE_MODULE = "referee.games.outside"
_YAML_SUFFIXES = (".yaml", ".yml")
_LARGEST_FILE = 16 << 20


class MissingExtra(InputError):
    """A game needs an optional dependency that is not installed."""


class GameReplaced(UserWarning):
    """An installed game is used in place of the built-in game of its name."""


@dataclass(frozen=True)
class GameFile:
    """A game's Python or YAML file, as it was when it was read."""

    typed: str = field(compare=False)  # the path that the user gave, for messages
    path: Path
    code: bytes

    def __str__(self) -> str:
        return self.typed

    @property
    def is_yaml(self) -> bool:
        """Whether it describes an outside game, and so is not code."""
        return self.path.suffix.lower() in _YAML_SUFFIXES


# What to load: a file, or the name of a game that is installed, as `installed_name` spells it.
GameSource = GameFile | str
# What tells a worker which game to use: a name or a path, or else an outside game that has no file.
GameReference = str | Game


def is_game_file(reference: str) -> bool:
    """Tell whether what the user typed for a game is a path, and not a name."""
    return reference.lower().endswith((".py", *_YAML_SUFFIXES)) or "/" in reference


def read_game_file(path: Path) -> GameFile:
    """Read a game's file without running it."""
    with open_limited(path, f"the game {path}", "a game's file", _LARGEST_FILE) as stream:
        return GameFile(str(path), path.resolve(), stream.read())


def installed_names() -> list[str]:
    """List the built-in games and those of installed packages, but not OpenSpiel's."""
    return sorted({*BUILT_IN_GAMES, *entry_points()})


def installed_name(name: str, hint: str = "") -> str:
    """Return the exact name of the game that the user means. A package wins over a built-in game.

    The name of one of OpenSpiel's games is only checked when it is loaded. The error for an unknown
    name ends with `hint`.
    """
    if name.lower().startswith(openspiel.PREFIX):
        return openspiel.PREFIX + name[len(openspiel.PREFIX) :].strip()
    if found := pick(name, entry_points()) or pick(name, BUILT_IN_GAMES):
        return found
    if pick(name, [openspiel.NAME]):
        raise InputError(f"name one of its games, as in {openspiel.PREFIX}tic_tac_toe")
    error = InputError(unknown("game", name, installed_names()) + hint)
    _read_entry_points.cache_clear()  # the user may now install it, and ask this process again
    raise error


def is_built_in(source: GameSource) -> bool:
    """Tell whether this leads to one of the referee's own games."""
    return source in BUILT_IN_GAMES and source not in entry_points()


def entry_points() -> dict[str, "EntryPoint"]:
    """Return the games that installed packages offer, by name."""
    return _read_entry_points(tuple(sys.path))


@lru_cache(maxsize=1)
def _read_entry_points(search_path: tuple[str, ...]) -> dict[str, "EntryPoint"]:
    """Read them once for each `sys.path`, since it takes longer than judging a log."""
    from importlib import metadata

    found = metadata.entry_points(group=ENTRY_POINT_GROUP)
    return {name: found[name] for name in sorted(found.names)}


def load_game(source: GameSource) -> Game:
    """Import a game into this process, with nothing to catch what its code does wrong."""
    if isinstance(source, GameFile) and source.is_yaml:
        from referee.games.outside.file import read_outside_game

        outside = read_outside_game(source.code, str(source), source.path.stem)
        outside.origin = Origin(_FILE_MODULE, source.path, None)
        return outside
    if isinstance(source, GameFile):
        return game_in(_run_file(source), str(source))
    if source.startswith(openspiel.PREFIX):
        return cast(Game, _import_openspiel().SpielGame(source.removeprefix(openspiel.PREFIX)))
    if is_built_in(source):
        return game_in(importlib.import_module(f"referee.games.{source}"), source)
    try:
        provided = entry_points()[source].load()
    except Exception as error:
        raise _load_error(source, error) from None
    game = game_in(provided, f"the entry point {source}")
    if game.name != source:
        raise InputError(f"the entry point {source} must have its game's name, {game.name}")
    return game


def _run_file(file: GameFile) -> ModuleType:
    """Run a game's file as a module, once for each version of it."""
    name = _FILE_MODULE + sha256(os.fsencode(file.path) + file.code).hexdigest()[:16]
    if name not in sys.modules:
        module = sys.modules[name] = ModuleType(name)
        module.__file__ = str(file.path)
        # Last, so that a bot called random.py beside the game cannot hide Python's own module.
        sys.path.append(str(file.path.parent))
        try:
            exec(compile(file.code, file.path, "exec", dont_inherit=True), vars(module))
        except Exception as error:
            del sys.modules[name]
            if isinstance(error, SyntaxError):
                problem = f"line {error.lineno}: {error.msg}"
                raise InputError(f"the game {file} does not load: {problem}") from None
            raise _load_error(file, error) from None
    return sys.modules[name]


def _load_error(source: GameSource, error: Exception) -> InputError:
    return InputError(f"the game {source} does not load: it {describe_exception(error)}")


def _import_openspiel() -> Any:
    try:
        return importlib.import_module(f"{openspiel.__name__}.game")
    except ImportError as error:
        raise MissingExtra(
            f"OpenSpiel's games come with the extra referee[openspiel] ({error})."
            ' In a checkout of referee, run: pip install ".[openspiel]"'
        ) from None


def openspiel_names() -> list[str]:
    """Import OpenSpiel into this process and list its games, even those that cannot be played."""
    return [openspiel.PREFIX + name for name in _import_openspiel().names()]


def game_in(provided: object, origin: str) -> Game:
    """Return the one game in a module, a class or an instance. `origin` names that in errors."""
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
    if not is_valid_name(getattr(game, "name", None)):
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


def origin_of(game: Game) -> Origin:
    """Find the module that defines a game, in whichever process that is."""
    if isinstance(game, StandIn):
        return game.origin
    module = game.__class__.__module__  # `type` would give the class of a wrapper
    version = _import_openspiel().VERSION if game.name.startswith(openspiel.PREFIX) else None
    return Origin(module, _file_of(module), version)


@lru_cache(maxsize=16)
def _file_of(module: str) -> Path:
    return Path(getattr(sys.modules.get(module), "__file__", None) or "")


def module_file(game: Game) -> Path:
    """Return the file that defines a game. Its drawing and sample deals lie beside that."""
    return origin_of(game).file


def game_file(game: Game) -> Path | None:
    """Return the file that the user named as the game, or None if the game is installed."""
    origin = origin_of(game)
    return origin.file if origin.module.startswith(_FILE_MODULE) else None


def python_file(game: Game) -> Path | None:
    """Return a game's file if that is needed to show its logs, as an outside game's is not."""
    file = game_file(game)
    return None if file is None or file.suffix.lower() in _YAML_SUFFIXES else file


def openspiel_version(game: Game) -> str | None:
    """Return the installed version of OpenSpiel, or None if the game is not one of its."""
    return origin_of(game).openspiel_version


def reference_to(game: Game) -> GameReference:
    """Return what `find_game` needs to load this game in another process."""
    if origin_of(game).module == _OUTSIDE_MODULE:
        return game
    return str(game_file(game) or game.name)


def sample_deals(game: Game) -> dict[str, Path]:
    """Find the files of deals that come with a game, by name."""
    files = (module_file(game).parent / game.sample_deals).glob("*") if game.sample_deals else ()
    return {file.stem: file for file in sorted(files) if file.suffix in game.deal_suffixes}


def player_counts(game: Game, options: Options | None = None) -> str:
    """Put the numbers of bots that may play into words, such as "2 to 4"."""
    counts = sorted(game.players) if options is None else table_sizes(game, options)
    if len(counts) > 2 and counts == list(range(counts[0], counts[-1] + 1)):
        return f"{counts[0]} to {counts[-1]}"
    return " or ".join(map(str, counts)) or "no"


def who_may_play(game: Game, options: Options) -> str:
    """Say how many bots a game is for, to begin a message about the wrong number."""
    if table_sizes(game, options) == sorted(game.players):
        return f"{game.name} is for {player_counts(game)} players"
    who = "players" if openspiel_version(game) else "sides"
    return f"with these options {game.name} is for {player_counts(game, options)} {who}"


def check_player_count(game: Game, players: int, options: Options | None = None) -> None:
    """Refuse a number of bots that cannot play under these options, or without them under any."""
    if players not in game.players:
        raise InputError(f"{game.name} is for {player_counts(game)} players, not {players}")
    if options is not None and not sides_of(game, players, options):
        raise InputError(f"{who_may_play(game, options)}, not {players}")
