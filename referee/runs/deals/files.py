"""Reads the files that `--deal` and `--deals` name: deals, logs, and a game's own kinds."""

import glob
import json
import os
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import IO, NamedTuple

from referee.base.files import is_clutter
from referee.base.limits import MB
from referee.base.text import counted, pick, quoted, well_formed, with_numbers_padded
from referee.base.textfile import open_limited, text_lines, whole_text
from referee.base.yamlfile import read_yaml
from referee.base.yamlnode import Node
from referee.base.yamltext import LARGEST_FILE as LARGEST_LOG
from referee.engine.logs.read import format_of, log_from
from referee.engine.replay import game_of
from referee.errors import InputError
from referee.games import Deal, Game, ImpossibleDeal, Options
from referee.games.catalog import sample_deals
from referee.games.line_deals import LineDealsGame
from referee.games.options import Value, settle_options
from referee.runs.deals.pool import POOL_SUFFIX, DealPool, NamedDeal
from referee.runs.settings import is_run

ALL_SAMPLES = "samples"
_YAML_SUFFIXES = (".yaml", ".yml", ".json")
_LARGEST_FILE = 256 * MB
_NOT_A_DEAL = re.compile(r"\..*|.*(~|\.bak)|(readme|licen[cs]e)(\..*)?|__MACOSX", re.IGNORECASE)

Warn = Callable[[str], None]


class DealsNotFound(InputError):
    pass


class _Written(NamedTuple):
    """A deal as a file has it, not yet checked."""

    deal: Deal
    path: Path
    line: int | None = None
    lines_by_key: Mapping[str, int] = {}
    name: str | None = None

    def checked(self, game: Game, players: int, options: Options) -> Deal:
        try:
            return game.check_deal(self.deal, players, options)
        except ImpossibleDeal as error:
            lines = self.lines_by_key
            key = error.key if error.key in lines else pick(error.key, lines)
            raise _refusal(game, error, self.path, lines[key] if key else self.line) from None


def read_deal(
    path: Path, game: Game, players: int, chosen: Mapping[str, object]
) -> tuple[Deal, dict[str, Value], str | None]:
    """The deal, the options (a log's, under those `chosen`), and a log's seed."""
    options, seed = settle_options(game.options, chosen), None
    if not os.path.lexists(path):
        path = _sample(str(path), game) or path
    if _is_games_own(path, game) or path.suffix.lower() == POOL_SUFFIX:
        written, *more = islice(_written_in(path, game), 2)
        if more:
            raise InputError(f"{path} holds more than one deal; give it to --deals")
    else:
        node = read_yaml(path)
        written = _from_yaml(node, path, game)
        if format_of(node):
            found = node.fields((), ("options", "seed"), extras=True)
            logged = found["options"].pairs() if "options" in found else {}
            kept = {name: value for name, value in logged.items() if not pick(name, chosen)}
            options = settle_options(game.options, {**kept, **chosen})
            seed = found["seed"].text() if "seed" in found else None
    return written.checked(game, players, options), options, seed


def read_pool(
    paths: Iterable[str | Path | Node],
    game: Game,
    players: int,
    options: Options,
    warn: Warn,
    base: Path = Path(),
) -> DealPool:
    """The distinct deals in these files, folders and globs, in the order of their names."""
    files = {file.resolve(): file for path in paths for file in _files(path, game, base, warn)}
    return DealPool.of(_distinct_deals(files, game, players, options))


def _distinct_deals(
    files: Mapping[Path, Path], game: Game, players: int, options: Options
) -> Iterator[NamedDeal]:
    """Each deal is checked as it is read, so a file is read no further than its first fault."""
    seen: set[str] = set()
    for stem, file in sorted(_by_name(files).items(), key=lambda item: _natural(item[0])):
        found = _written_in(file, game)
        first_two = list(islice(found, 2))
        for written in chain(first_two, found):
            deal = written.checked(game, players, options)
            if (key := json.dumps(deal, sort_keys=True)) not in seen:
                seen.add(key)
                name = written.name or (f"{stem}:{written.line}" if first_two[1:] else stem)
                yield NamedDeal(name, deal)


def pool_in_play(read: Callable[[], DealPool], kept: DealPool | None, warn: Warn) -> DealPool:
    """What `read` gives. A resume whose files have gone plays on with the pool that it `kept`."""
    try:
        pool = read()
    except DealsNotFound as error:
        if kept is None:
            raise
        warn(f"{error}; the run goes on with the deals that it kept")
        return kept
    if kept:
        kept.fill_from(pool)
    return pool


def suits(pool: DealPool, game: Game, players: int, options: Options) -> bool:
    """Whether a table of this size can play every deal."""
    try:
        for index in range(pool.count):
            game.check_deal(pool[index].deal, players, options)
    except ImpossibleDeal:
        return False
    return True


def _files(given: str | Path | Node, game: Game, base: Path, warn: Warn) -> list[Path]:
    text = given.text().strip() if isinstance(given, Node) else str(given)
    pattern, samples = os.path.expanduser(text), sample_deals(game)
    if text and os.path.exists(base / pattern):
        matches = [base / pattern]
    elif sample := _sample(text, game):
        return [sample]
    elif pick(text, [ALL_SAMPLES]) and samples:
        return list(samples.values())
    else:
        names = [] if "\0" in text else glob.glob(pattern, root_dir=base, recursive=True)
        matches = [base / name for name in sorted(names) if not _is_no_deal(Path(name))]
    files = [file for path in matches for file in _files_in(path, game, warn)]
    if files:
        return files
    if matches:
        problem = f"{quoted(text, 200)} holds no file that ends in {', '.join(_suffixes(game))}"
    else:
        problem = f"there are no deals at {quoted(text, 200)}"
        if "\\" in text:
            problem += "; use / between folders"
        elif samples:
            problem += f"; {game.name} comes with {', '.join(samples)}, or `{ALL_SAMPLES}` for all"
    raise DealsNotFound(str(given.error(problem)) if isinstance(given, Node) else problem)


def _sample(name: str, game: Game) -> Path | None:
    samples = sample_deals(game)
    return samples.get(pick(name, samples) or "")


def _suffixes(game: Game) -> Sequence[str]:
    return (*game.deal_suffixes, *_YAML_SUFFIXES, POOL_SUFFIX)


def _is_games_own(path: Path, game: Game) -> bool:
    """A game that has files of its own is also given those of no known kind."""
    suffix = path.suffix.lower()
    is_unknown = suffix not in _suffixes(game)
    return suffix in game.deal_suffixes or (is_unknown and bool(game.deal_suffixes))


def _is_no_deal(path: Path) -> bool:
    return is_clutter(path.name) or bool(_NOT_A_DEAL.fullmatch(path.name))


def _files_in(path: Path, game: Game, warn: Warn) -> list[Path]:
    """A file itself, or those within a folder. A run's folder gives its logs."""
    if not path.is_dir():
        return [path]
    files: list[Path] = []
    others: list[Path] = []
    for folder, folders, names in os.walk(path):
        if is_run(Path(folder)):
            # A run that is kept among the deals must not add its logs to them.
            folders[:], names = ["games"] if Path(folder) == path else [], []
        folders[:] = sorted(name for name in folders if not _is_no_deal(Path(name)))
        for file in (Path(folder, name) for name in sorted(names)):
            if not _is_no_deal(file):
                (files if file.suffix.lower() in ("", *_suffixes(game)) else others).append(file)
    if files and others:
        more = f" and {counted(len(others) - 1, 'other file')}" if others[1:] else ""
        warn(f"ignoring {others[0]}{more}: a folder's deals end in {', '.join(_suffixes(game))}")
    return files


def _by_name(files: Mapping[Path, Path]) -> dict[str, Path]:
    """A file goes by its stem, or where that is shared by as much of its path as differs."""
    uses = Counter(file.stem for file in files.values())
    alike = [whole for whole, file in files.items() if uses[file.stem] > 1]
    top = os.path.commonpath(alike) if alike else ""
    return {
        _as_text(file.stem if uses[file.stem] == 1 else os.path.relpath(whole, top)): file
        for whole, file in files.items()
    }


def _as_text(file_name: str) -> str:
    """The same in any locale and on any disk, since names are part of a pool's hash."""
    return unicodedata.normalize("NFC", os.fsencode(file_name).decode(errors="replace"))


def _natural(name: str) -> tuple[str, str]:
    return with_numbers_padded(name.casefold()), name


def _written_in(path: Path, game: Game) -> Iterator[_Written]:
    is_games_own = _is_games_own(path, game)
    if not is_games_own and path.suffix.lower() != POOL_SUFFIX:
        yield _from_yaml(read_yaml(path), path, game)
        return
    with open_limited(path, str(path), "a file of deals", _LARGEST_FILE) as file:
        found = _from_games_own(file, path, game) if is_games_own else _from_pool(file, path)
        if (first := next(found, None)) is None:
            raise InputError(f"{path} holds no {game.name} deal")
        yield first
        yield from found


def _from_games_own(file: IO[bytes], path: Path, game: Game) -> Iterator[_Written]:
    suffix = path.suffix.lower()
    try:
        # A subclass of a built-in game may have a `read_deals` of its own.
        if isinstance(game, LineDealsGame) and type(game).read_deals is LineDealsGame.read_deals:
            deals = game.read_deal_lines(text_lines(file, str(path)), suffix)
        else:
            deals = game.read_deals(whole_text(file), suffix)
        for line, deal in deals:
            yield _Written(deal, path, line)
    except ImpossibleDeal as error:
        raise _refusal(game, error, path, error.line) from None


def _from_yaml(node: Node, path: Path, game: Game) -> _Written:
    if format_of(node):
        game_of(log_from(node), str(path), game)
        node = node.fields(("deal",), extras=True)["deal"]
    elif len(node.pairs()) == 1 and (wrapper := pick("deal", node.pairs())):
        node = node.pairs()[wrapper]
    lines = {key: part.line for key, part in node.pairs().items()}
    return _Written(node.data() or {}, path, None, lines)


def _from_pool(file: IO[bytes], path: Path) -> Iterator[_Written]:
    # A line is a whole deal, and may be as long as any that fits in a log.
    for number, line in enumerate(text_lines(file, str(path), LARGEST_LOG), 1):
        if not line.strip():
            continue
        try:
            data = json.loads(line) if line.lstrip().startswith("{") else None
        except (ValueError, RecursionError):
            data = None
        match data:
            case {"name": str(name), "deal": dict(deal)}:
                yield _Written(deal, path, number, name=well_formed(name))
            case _:
                raise InputError(f'{path}, line {number}: expected {{"name": …, "deal": {{…}}}}')


def _refusal(game: Game, error: ImpossibleDeal, path: Path, line: int | None) -> InputError:
    place = f"{path}, line {line}" if line else path
    return InputError(f"{place}: impossible {game.name} deal: {error}")
