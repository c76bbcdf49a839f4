"""Finds and reads the deals that `--deal` and `--deals` name.

A deal may come from a YAML file, a game's log, a stored pool, or a file in the game's own format,
such as a map or an opening book.
"""

import glob
import json
import os
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any, NamedTuple

from referee.base.junk import is_junk
from referee.base.text import natural_sort_key, pick, plural, quote, well_formed
from referee.base.textfile import text_lines, whole_text
from referee.base.yaml_node import Node
from referee.base.yaml_reader import read_yaml
from referee.base.yaml_writer import LARGEST_FILE as LARGEST_LOG
from referee.engine.logs.read import format_of, log_from
from referee.engine.replay import game_of
from referee.errors import InputError
from referee.games import Game, ImpossibleDeal
from referee.games.catalog import sample_deals
from referee.games.interface import Deal, LineDealsGame
from referee.games.options import Options, Value, settle_options
from referee.runs.deals.books import LARGE_BOOK, BookPool, read_kept_entry, unread_entries
from referee.runs.deals.packed import open_deals, unpacked_name
from referee.runs.deals.pool import (
    POOL_SUFFIX,
    DealPool,
    NamedDeal,
    distinct_deals,
    impossible_deal_error,
)
from referee.runs.record import is_run

ALL_SAMPLES = "samples"
_YAML_SUFFIXES = (".yaml", ".yml", ".json")
_NOT_A_DEAL = re.compile(r"\..*|.*(~|\.bak)|(readme|licen[cs]e)(\..*)?|__MACOSX", re.IGNORECASE)

Warn = Callable[[str], None]
Progress = Callable[[int, int], None]  # the bytes of a large book that have been read, and its size
_Opened = tuple[IO[bytes], str]  # a file, unpacked, and the suffix of what it holds


class DealsNotFound(InputError):
    """A path or glob led to no file of deals."""


class _UncheckedDeal(NamedTuple):
    """A deal as a file gives it, with its place there for error messages."""

    deal: Deal
    path: Path
    line: int | None = None
    lines_by_key: Mapping[str, int] = {}
    name: str | None = None

    def check(self, game: Game, players: int, options: Options) -> Deal:
        """Return the deal as the game accepts it, or raise an `InputError` that gives its line."""
        try:
            return game.check_deal(self.deal, players, options)
        except ImpossibleDeal as error:
            lines = self.lines_by_key
            key = error.key if error.key in lines else pick(error.key, lines)
            raise impossible_deal_error(
                game, error, self.path, lines[key] if key else self.line
            ) from None


def read_deal(
    path: Path, game: Game, players: int, chosen: Mapping[str, object]
) -> tuple[Deal, dict[str, Value], str | None]:
    """Read the one deal in a file, and return it with the options and seed to play it with.

    If the file is a log, its options apply except where others are `chosen`, and its seed is
    returned. Otherwise the seed is None.
    """
    options, seed = settle_options(game.options, chosen), None
    if not os.path.lexists(path):
        path = _sample_file(str(path), game) or path
    if _is_in_game_format(path, game) or path.suffix.lower() == POOL_SUFFIX:
        with _open_file(path, game) as opened:
            unchecked, *more = islice(_deals_in(opened, path, game), 2)
        if more:
            raise InputError(f"{path} holds more than one deal; give it to --deals")
    else:
        node = read_yaml(path)
        unchecked = _from_yaml(node, path, game)
        if format_of(node):
            found = node.fields((), ("options", "seed"), extras=True)
            logged = found["options"].pairs() if "options" in found else {}
            kept = {name: value for name, value in logged.items() if not pick(name, chosen)}
            options = settle_options(game.options, {**kept, **chosen})
            seed = found["seed"].text() if "seed" in found else None
    return unchecked.check(game, players, options), options, seed


def read_pool(
    paths: Iterable[str | Path | Node],
    game: Game,
    players: int,
    options: Options,
    warn: Warn,
    base: Path = Path(),
    progress: Progress = lambda done, total: None,
) -> DealPool:
    """Read the distinct deals in these files, folders and globs, in the order of their names."""
    files = {file.resolve(): file for path in paths for file in _find_files(path, game, base, warn)}
    named = sorted(_name_files(files).items(), key=lambda item: _natural_key(item[0]))
    books: dict[str, Path] = {}
    seen: set[str] = set()

    def pieces() -> Iterator[str]:
        """Yield the text of the pool's file. Reading stops at the first deal that is impossible."""
        for stem, path in named:
            with _open_file(path, game) as opened:
                if opened and _is_large_book(opened[0], path, game):
                    books[stem] = path
                    yield from _unread_book(opened, path, stem, game, progress)
                else:
                    deals = _named_deals(
                        _deals_in(opened, path, game), stem, game, players, options
                    )
                    yield from map(NamedDeal.line, distinct_deals(deals, game, seen))

    pool = DealPool.of_text(pieces())
    return BookPool(**vars(pool), paths=books) if books else pool


def _named_deals(
    found: Iterator[_UncheckedDeal], stem: str, game: Game, players: int, options: Options
) -> Iterator[NamedDeal]:
    """Check and yield the deals of the file that is called `stem`."""
    first_two = list(islice(found, 2))
    for unchecked in chain(first_two, found):
        name = unchecked.name or (f"{stem}:{unchecked.line}" if first_two[1:] else stem)
        yield NamedDeal(name, unchecked.check(game, players, options))


def _is_large_book(file: IO[bytes], path: Path, game: Game) -> bool:
    """Whether a file is a chess book that is too large to check whole before play."""
    if _size_of(file) < LARGE_BOOK or not _is_in_game_format(path, game):
        return False
    from referee.games.chess import Chess

    return type(game) is Chess  # a subclass may read or check its deals in another way


def _size_of(file: IO[bytes]) -> int:
    size = file.seek(0, os.SEEK_END)
    file.seek(0)
    return size


def _unread_book(
    opened: _Opened, path: Path, stem: str, game: Game, progress: Progress
) -> Iterator[str]:
    """Yield the pool's lines for a large book, some at a time."""
    file, suffix = opened
    size = _size_of(file)
    try:
        for lines in unread_entries(file, path, suffix, stem):
            progress(size if file.closed else file.tell(), size)
            yield lines
    except ImpossibleDeal as error:
        raise impossible_deal_error(game, error, path, error.line) from None


def read_or_reuse_pool(read: Callable[[], DealPool], kept: DealPool | None, warn: Warn) -> DealPool:
    """Return the pool that `read` gives, or if its files have gone, the one that a run `kept`."""
    if kept is None:
        return read()
    kept.resume(warn)
    try:
        pool = read()
    except DealsNotFound as error:
        warn(f"{error}; the run goes on with the deals that it kept")
        return kept
    if kept != pool and not isinstance(kept, BookPool):
        from referee.editions.older_books import as_it_was_kept

        pool = as_it_was_kept(pool, kept)
    pool.resume(warn)
    kept.fill_from(pool)
    return pool


def pool_fits_table(pool: DealPool, game: Game, players: int, options: Options) -> bool:
    """Whether every deal of a pool can be played by this many players."""
    try:
        for index in range(pool.count):
            game.check_deal(pool[index].deal, players, options)
    except ImpossibleDeal:
        return False
    return True


def _find_files(given: str | Path | Node, game: Game, base: Path, warn: Warn) -> list[Path]:
    """List the files that one argument means: a path, or else a sample's name, or else a glob."""
    text = given.text().strip() if isinstance(given, Node) else str(given)
    pattern, samples = os.path.expanduser(text), sample_deals(game)
    if text and os.path.exists(base / pattern):
        matches = [base / pattern]
    elif sample := _sample_file(text, game):
        return [sample]
    elif pick(text, [ALL_SAMPLES]) and samples:
        return list(samples.values())
    else:
        names = [] if "\0" in text else glob.glob(pattern, root_dir=base, recursive=True)
        matches = [base / name for name in sorted(names) if not _is_ignored(Path(name))]
    files = [file for path in matches for file in _files_in(path, game, warn)]
    if files:
        return files
    if matches:
        problem = f"{quote(text, 200)} holds no file that ends in {', '.join(_suffixes(game))}"
    else:
        problem = f"there are no deals at {quote(text, 200)}"
        if "\\" in text:
            problem += "; use / between folders"
        elif samples:
            problem += f"; {game.name} comes with {', '.join(samples)}, or `{ALL_SAMPLES}` for all"
    raise DealsNotFound(str(given.error(problem)) if isinstance(given, Node) else problem)


def _sample_file(name: str, game: Game) -> Path | None:
    """Return the file of the game's sample deal with this name, if there is one."""
    samples = sample_deals(game)
    return samples.get(pick(name, samples) or "")


def _suffixes(game: Game) -> Sequence[str]:
    """Return the suffixes of the files that can hold this game's deals."""
    return (*game.deal_suffixes, *_YAML_SUFFIXES, POOL_SUFFIX)


def _is_in_game_format(path: Path, game: Game) -> bool:
    """Whether the game itself parses a file. If it has a format, it gets unknown suffixes too."""
    suffix = path.suffix.lower()
    is_unknown = suffix not in _suffixes(game)
    return suffix in game.deal_suffixes or (is_unknown and bool(game.deal_suffixes))


def _is_ignored(path: Path) -> bool:
    """Whether a file or folder is clutter, hidden, a backup, a README or a licence."""
    return is_junk(path.name) or bool(_NOT_A_DEAL.fullmatch(path.name))


def _files_in(path: Path, game: Game, warn: Warn) -> list[Path]:
    """List the files of deals in a folder, at any depth, or the logs of a run's folder.

    A path that is not a folder is returned by itself.
    """
    if not path.is_dir():
        return [path]
    files: list[Path] = []
    others: list[Path] = []
    for folder, folders, names in os.walk(path):
        if is_run(Path(folder)):
            # A run that is kept among the deals must not add its logs to them.
            folders[:], names = ["games"] if Path(folder) == path else [], []
        folders[:] = sorted(name for name in folders if not _is_ignored(Path(name)))
        for file in (Path(folder, name) for name in sorted(names)):
            if not _is_ignored(file):
                (files if _holds_deals(file, game) else others).append(file)
    if files and others:
        more = f" and {plural(len(others) - 1, 'other file')}" if others[1:] else ""
        warn(f"ignoring {others[0]}{more}: a folder's deals end in {', '.join(_suffixes(game))}")
    return files


def _holds_deals(file: Path, game: Game) -> bool:
    """Whether a file in a folder is read. A packed one is, unless it lies there unpacked too."""
    if file.suffix.lower() in ("", *_suffixes(game)):
        return True
    unpacked = unpacked_name(file)
    return unpacked.suffix.lower() in game.deal_suffixes and not unpacked.exists()


def _name_files(files: Mapping[Path, Path]) -> dict[str, Path]:
    """Name each file by its stem, or if two share that, by as much of its path as differs."""
    stems = {whole: unpacked_name(file).stem for whole, file in files.items()}
    uses = Counter(stems.values())
    alike = [whole for whole, stem in stems.items() if uses[stem] > 1]
    top = os.path.commonpath(alike) if alike else ""
    return {
        _portable_name(stem if uses[stem] == 1 else os.path.relpath(whole, top)): files[whole]
        for whole, stem in stems.items()
    }


def _portable_name(file_name: str) -> str:
    """Spell a file's name the same in any locale and on any disk, as a pool's hash needs."""
    return unicodedata.normalize("NFC", os.fsencode(file_name).decode(errors="replace"))


def _natural_key(name: str) -> tuple[str, str]:
    """Return a sort key that ignores case, and puts `map2` before `map10`."""
    return natural_sort_key(name.casefold()), name


def _open_file(path: Path, game: Game) -> AbstractContextManager[_Opened | None]:
    """Open a file of deals, or give None for one in YAML."""
    if _is_in_game_format(path, game) or path.suffix.lower() == POOL_SUFFIX:
        return open_deals(path, tuple(game.deal_suffixes))
    return nullcontext()


def _deals_in(opened: _Opened | None, path: Path, game: Game) -> Iterator[_UncheckedDeal]:
    """Yield the deals in one file, whatever its kind. A file with none is an error."""
    if opened is None:
        yield _from_yaml(read_yaml(path), path, game)
        return
    file, suffix = opened
    found = (
        _from_game_format(file, path, suffix, game)
        if _is_in_game_format(path, game)
        else _from_pool_file(file, path)
    )
    if (first := next(found, None)) is None:
        raise InputError(f"{path} holds no {game.name} deal")
    yield first
    yield from found


def _from_game_format(
    file: IO[bytes], path: Path, suffix: str, game: Game
) -> Iterator[_UncheckedDeal]:
    try:
        # A subclass of a built-in game may have a `read_deals` of its own.
        if isinstance(game, LineDealsGame) and type(game).read_deals is LineDealsGame.read_deals:
            deals = game.read_deal_lines(text_lines(file, str(path)), suffix)
        else:
            deals = game.read_deals(whole_text(file), suffix)
        for line, deal in deals:
            yield _UncheckedDeal(deal, path, line)
    except ImpossibleDeal as error:
        raise impossible_deal_error(game, error, path, error.line) from None


def _from_yaml(node: Node, path: Path, game: Game) -> _UncheckedDeal:
    """Take the deal from a YAML file: a log, a bare deal, or a deal under the key `deal`."""
    if format_of(node):
        game_of(log_from(node), str(path), game)
        node = node.fields(("deal",), extras=True)["deal"]
    elif len(node.pairs()) == 1 and (wrapper := pick("deal", node.pairs())):
        node = node.pairs()[wrapper]
    lines = {key: part.line for key, part in node.pairs().items()}
    return _UncheckedDeal(node.data() or {}, path, None, lines)


def _from_pool_file(file: IO[bytes], path: Path) -> Iterator[_UncheckedDeal]:
    """Yield the deals in a pool as a run stores it, with one JSON object on each line."""
    # A line is a whole deal, and may be as long as any that fits in a log.
    for number, line in enumerate(text_lines(file, str(path), LARGEST_LOG), 1):
        if not line.strip():
            continue
        try:
            data: Any = json.loads(line) if line.lstrip().startswith("{") else None
        except (ValueError, RecursionError):
            data = None
        match data:
            case {"name": str(name), "deal": dict(deal)}:
                yield _UncheckedDeal(deal, path, number, name=well_formed(name))
            case {"name": str(name), "epd": str()} | {"name": str(name), "pgn": str()} if re.search(
                ":[0-9]{1,12}$", name
            ):
                deal = read_kept_entry(data, name.rpartition(":")[0])
                yield _UncheckedDeal(deal, path, number, name=well_formed(name))
            case _:
                raise InputError(f'{path}, line {number}: expected {{"name": …, "deal": {{…}}}}')
