"""A run's record, which is its run.yaml: the keys that every kind of run has.

Each kind adds its own keys in a subclass of `RunRecord`. protocols/run-folder.md lists them all.
"""

import shlex
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Any, ClassVar, NamedTuple, Self, TypeVar, get_args

from referee.base.seeds import derive
from referee.base.text import pick, quote
from referee.base.yaml_node import Node
from referee.base.yaml_reader import read_own_yaml
from referee.engine.bot_settings import NO_SETTINGS, OWN_FIELDS, BotSettings, Params, params_from
from referee.engine.game_process import installed_game
from referee.engine.limits import Limits
from referee.engine.logs.read import check_format, limits_from
from referee.errors import InputError
from referee.games import Game
from referee.games.options import Options, settle_options
from referee.games.outside import Kind, OutsideGame
from referee.runs.deals.books import stored_pool
from referee.runs.deals.pool import DealOrder, DealPool
from referee.runs.edition import CURRENT, RUN_FORMATS, Edition, edition_of
from referee.runs.keys import Earlier, Key, find_keys, read_found, read_part, write_keys
from referee.runs.series import Series

RUN_FILE = "run.yaml"

# How to read the values that a contest's stages have too.
OPTIONS_KEY = Key(read=lambda node, _: {key: item.data() for key, item in node.pairs().items()})
LIMITS_KEY = Key(read=lambda node, _: limits_from(node))
DEALS_KEY = Key(read=lambda node, _: stored_pool(node, Path(node.file).parent))

_PROGRAM_KEY = Key(read=lambda node, _: node.choice(get_args(Kind)))
_FORMAT_KEY = Key(
    name="format",
    always=True,
    read=lambda node, _: edition_of(node.choice(RUN_FORMATS)),
    write=lambda settings: settings.edition.format,
)


@dataclass(frozen=True, kw_only=True)
class RunSettings:
    """The game, and the conditions under which a run plays it."""

    edition: Annotated[Edition, _FORMAT_KEY] = CURRENT
    kind: str
    game: str
    rules: int
    options: Annotated[Options, OPTIONS_KEY]
    seed: str
    limits: Annotated[Limits, LIMITS_KEY]
    sandbox: bool
    game_hash: str | None = None  # of a game that is a file
    program: Annotated[Kind | None, _PROGRAM_KEY] = None  # of an outside game
    deals: Annotated[DealPool | None, DEALS_KEY] = None
    python: str | None = None  # the version of an interpreter that the user chose

    def to_json(self) -> dict[str, Any]:
        """Return the settings as run.yaml has them."""
        return write_keys(self)

    def series(
        self,
        players: tuple[str, ...],
        purpose: str,
        folder: str = "",
        place: Mapping[str, str | int] | None = None,
        shuffle: str = "pool",
        first_set: int = 0,
    ) -> Series:
        """Return a series of games under these settings.

        `purpose` gives it a seed that differs from those of the run's other series. Series with
        the same `shuffle` take a pool's deals in the same order, each from its `first_set`.
        """
        order = DealOrder(self.deals, derive(self.seed, shuffle), first_set) if self.deals else None
        seed = derive(self.seed, purpose)
        return Series(players, seed, folder, place or {}, self.options, self.limits, order)

    def with_defaults(self, game: Game) -> "RunSettings":
        """Return the settings with the default of each option that the game has gained since."""
        defaults = settle_options(game.options, {}) if game.name == self.game else {}
        return replace(self, options={**defaults, **self.options})

    def find_game(self, given: Game | None = None) -> Game:
        """Return the run's game: the one `given` by the user, or else the installed one.

        An outside game can be shown without its file, though not played or verified.
        """
        if given is None and self.program:
            return OutsideGame(self.game, self.program, self.options)
        if given is None and self.game_hash:
            raise InputError(f"the game {quote(self.game)} was a file; add --game FILE")
        game = given or installed_game(self.game)
        if (game.name, game.rules) != (self.game, self.rules):
            raise InputError(
                f"the run is of {self.game}, version {self.rules} of the rules,"
                f" and this is {game.name}, version {game.rules}"
            )
        return game


def _read_own_limits(node: Node, earlier: Earlier) -> dict[str, int]:
    own = node.fields((), OWN_FIELDS)
    limits_from(node, earlier["settings"].limits)  # so that an error names its line
    return {key: value.integer(0) for key, value in own.items()}


class Entrant(NamedTuple):
    """A bot under its name in a run."""

    name: str
    hash: str | None = None  # None if its files do not make a bot
    # Entrants with the same number came from one glob, and were put in order by the seed.
    draw: Annotated[int | None, Key(least=1)] = None
    left_out: str | None = None  # why it could not be built
    earlier_hash: str | None = None  # of a sample that changed when the run had kept no copy
    chosen: str | None = None  # a folder's main file, and why
    commit: str | None = None  # of a git revision
    arguments: list[str] | None = None
    params: Annotated[Params, Key(read=lambda node, _: params_from(node))] = NO_SETTINGS.params
    limits: Annotated[Mapping[str, int], Key(read=_read_own_limits)] = NO_SETTINGS.limits

    @property
    def own(self) -> BotSettings:
        """Its parameters and its own limits."""
        return BotSettings(self.params, self.limits)

    def with_own(self, own: BotSettings) -> "Entrant":
        """Return the entrant with these parameters and limits."""
        return self._replace(params=own.params, limits=own.limits)

    def in_words(self, clock: bool) -> str:
        """Describe its commit, arguments, parameters and limits. With no `clock`, omit times."""
        commit = self.commit and f"commit {self.commit[:10]}"
        parts = (commit, shlex.join(self.arguments or ()), self.own.in_words(clock))
        return "; ".join(filter(None, parts))

    def to_json(self) -> dict[str, Any]:
        """Return the entrant as run.yaml has it."""
        return write_keys(self)


@dataclass(frozen=True, kw_only=True)
class RunRecord:
    """All that decides which games a run plays, apart from the results of earlier games."""

    kind: ClassVar[str]

    settings: Annotated[RunSettings, Key(flat=True)]
    entrants: Annotated[Sequence[Entrant], Key(name="entries")]
    digest: str | None = None  # of the logs, once the run is over

    @classmethod
    def read(cls, out: Path) -> Self:
        """Read the record of the run in `out`, which must be of this kind."""
        document = _read_document(out)
        if not pick(held := _kind_in(document).text(), [cls.kind]):
            raise InputError(f"{out} holds a {held}, not a {cls.kind}; choose another --out")
        found = find_keys(cls, document)
        record = read_found(cls, found)
        record.check(found)
        return replace(record, settings=replace(record.settings, kind=cls.kind))

    @classmethod
    def read_if_any(cls, out: Path) -> Self | None:
        """Read the record of the run in `out`, or return None if no run has been started there."""
        return cls.read(out) if is_run(out) else None

    def check(self, found: Mapping[str, Node]) -> None:
        """Refuse keys that contradict each other. `found` knows the line of each."""
        if len({entrant.name for entrant in self.entrants}) < len(self.entrants):
            raise found["entries"].error("two entries have the same name")

    def to_json(self) -> dict[str, Any]:
        """Return the content of run.yaml."""
        data = write_keys(self)
        if self.digest:
            data["digest"] = data.pop("digest")  # last, where a reader looks for it
        return data

    @property
    def playing(self) -> list[str]:
        """The names of the bots that take part."""
        return [entrant.name for entrant in self.entrants if not entrant.left_out]

    @property
    def own(self) -> dict[str, BotSettings]:
        """The parameters and own limits of the bots that have any."""
        return {e.name: e.own for e in self.entrants if e.own != NO_SETTINGS}

    @property
    def names_and_hashes(self) -> set[tuple[str, str | None]]:
        """The name and hash of each entrant, by which a program is known to the run."""
        return {(entrant.name, entrant.hash) for entrant in self.entrants}

    @property
    def sealed(self) -> bool:
        """Whether the run has been recorded as finished."""
        return self.digest is not None

    @property
    def first_settings(self) -> RunSettings:
        """The settings of the run's first games."""
        return self.settings

    @property
    def all_settings(self) -> list[RunSettings]:
        """The settings of each part of the run, such as a contest's stages."""
        return [self.first_settings]

    @property
    def pools(self) -> list[DealPool]:
        """Every pool of deals that the run keeps."""
        return [self.settings.deals] if self.settings.deals else []

    @property
    def reuses_processes(self) -> bool:
        """Whether one process of a bot may play several games."""
        return False

    def limits_by_bot(self) -> dict[str, Limits]:
        """Return each bot's limits: the shared ones, with its own over them."""
        return {e.name: e.own.limits_over(self.settings.limits) for e in self.entrants}

    def own_in_words(self) -> dict[str, str]:
        """Describe each bot that has a commit, arguments, parameters or limits."""
        words = {each.name: each.in_words(self.settings.limits.clock) for each in self.entrants}
        return {name: text for name, text in words.items() if text}

    def with_digest(self, digest: str | None) -> Self:
        """Return the record sealed with this digest, or unsealed if it is None."""
        return replace(self, digest=digest)


R = TypeVar("R", bound=RunRecord)


def is_run(out: Path) -> bool:
    """Return whether `out` is the folder of a run."""
    return (out / RUN_FILE).is_file()


def run_kind(out: Path, kinds: Collection[str]) -> str:
    """Return which of these kinds of run `out` holds."""
    return _kind_in(_read_document(out)).choice(list(kinds))


def read_settings(out: Path) -> RunSettings:
    """Read the settings of the run in `out`, whatever its kind."""
    return read_part(RunSettings, _read_document(out))


def hash_of_seed(seed: str) -> str:
    """Return the hash that an organiser may publish while the seed is still secret."""
    return sha256(seed.encode()).hexdigest()


def _read_document(out: Path) -> Node:
    if not is_run(out):
        raise InputError(f"{out} is not the folder of a run: it has no {RUN_FILE}")
    document = read_own_yaml(out / RUN_FILE)
    check_format(document, RUN_FORMATS, "run file")
    return document


def _kind_in(document: Node) -> Node:
    return document.fields(("kind",), extras=True)["kind"]
