"""The part of run.yaml that every run has."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import asdict, dataclass, replace
from hashlib import sha256
from pathlib import Path
from typing import Any

from referee.base.limits import Limits
from referee.base.seeds import derive
from referee.base.text import pick, quoted
from referee.base.yamlfile import read_yaml
from referee.base.yamlnode import Node
from referee.editions import CURRENT, RUN_FORMATS, Edition, edition_of
from referee.engine.game_process import installed_game
from referee.engine.logs.read import check_format, limits_from
from referee.errors import InputError
from referee.games import Game, Options
from referee.games.catalog import game_file, module_file
from referee.games.options import settle_options
from referee.runs.deals.pool import DealOrder, DealPool
from referee.runs.series import Series

RUN_FILE = "run.yaml"
_KEYS = ("format", "kind", "game", "rules", "options", "seed", "limits", "sandbox", "entries")


@dataclass(frozen=True)
class RunSettings:
    kind: str
    game: str
    rules: int
    options: Options
    seed: str
    limits: Limits
    sandbox: bool
    game_hash: str | None = None  # of a game that is a file
    edition: Edition = CURRENT
    deals: DealPool | None = None
    python: str | None = None  # the version of an interpreter that the user chose

    def to_json(self) -> dict[str, Any]:
        data = {"format": self.edition.format, **asdict(replace(self, deals=None)), "edition": None}
        data["deals"] = self.deals and self.deals.to_json()
        data["limits"] = self.limits.to_json()
        return {key: value for key, value in data.items() if value is not None}

    def series(
        self,
        players: tuple[str, ...],
        purpose: str,
        folder: str = "",
        place: Mapping[str, str | int] | None = None,
        shuffle: str = "pool",
        first_set: int = 0,
    ) -> Series:
        """Games under these settings. `purpose` tells their seed from the run's others.

        Series with the same `shuffle` take a pool in one order, each from its `first_set`.
        """
        order = DealOrder(self.deals, derive(self.seed, shuffle), first_set) if self.deals else None
        seed = derive(self.seed, purpose)
        return Series(players, seed, folder, place or {}, self.options, self.limits, order)

    def with_defaults(self, game: Game) -> "RunSettings":
        """With any option that the game has gained since the run began at its default."""
        defaults = settle_options(game.options, {}) if game.name == self.game else {}
        return replace(self, options={**defaults, **self.options})

    def find_game(self, given: Game | None = None) -> Game:
        """The run's rules: those `given` by the user, or the installed ones."""
        if given is None and self.game_hash:
            raise InputError(f"the game {quoted(self.game)} was a file; add --game FILE")
        game = given or installed_game(self.game)
        if (game.name, game.rules) != (self.game, self.rules):
            raise InputError(
                f"the run is of {self.game}, version {self.rules} of the rules,"
                f" and this is {game.name}, version {game.rules}"
            )
        return game


def run_settings(
    kind: str, game: Game, options: Options, seed: str, limits: Limits, sandbox: bool
) -> RunSettings:
    digest = sha256(module_file(game).read_bytes()).hexdigest() if game_file(game) else None
    return RunSettings(kind, game.name, game.rules, dict(options), seed, limits, sandbox, digest)


def is_run(out: Path) -> bool:
    return (out / RUN_FILE).is_file()


def _document(out: Path) -> Node:
    if not is_run(out):
        raise InputError(f"{out} is not the folder of a run: it has no {RUN_FILE}")
    document = read_yaml(out / RUN_FILE)
    check_format(document, RUN_FORMATS, "run file")
    return document


def edition_in(out: Path | None) -> Edition:
    """The edition of the run that `out` holds, or else of a new one."""
    if out is None or not is_run(out):
        return CURRENT
    return edition_of(_document(out).fields(("format",), extras=True)["format"].choice(RUN_FORMATS))


def _kind(document: Node) -> Node:
    return document.fields(("kind",), extras=True)["kind"]


def run_kind(out: Path, kinds: Collection[str]) -> str:
    return _kind(_document(out)).choice(list(kinds))


def read_run(
    out: Path, kind: str, required: Collection[str], optional: Collection[str] = ()
) -> tuple[RunSettings, dict[str, Node]]:
    """The shared settings in run.yaml, and its keys for this `kind` of run."""
    document = _document(out)
    if not pick(held := _kind(document).text(), [kind]):
        raise InputError(f"{out} holds a {held}, not a {kind}; choose another --out")
    found = document.fields(
        (*_KEYS, *required), ("game_hash", "deals", "python", "digest", *optional)
    )
    settings = RunSettings(
        kind,
        found["game"].text(),
        found["rules"].integer(),
        {key: node.data() for key, node in found["options"].pairs().items()},
        found["seed"].text(),
        limits_from(found["limits"]),
        found["sandbox"].flag(),
        found["game_hash"].text() if "game_hash" in found else None,
        edition_of(found["format"].choice(RUN_FORMATS)),
        DealPool.stored(found["deals"], out) if "deals" in found else None,
        python=found["python"].text() if "python" in found else None,
    )
    return settings, found


def differences(stored: Mapping[str, Any], asked: Mapping[str, Any]) -> Iterator[str]:
    """A phrase for each setting that a resumed run would change."""
    for key in {**stored, **asked}:
        was, now = stored.get(key), asked.get(key)
        if was == now:
            continue
        if key == "deals":
            yield "the deals have changed" if was and now else f"it had {'' if was else 'no '}deals"
        elif isinstance(was, dict) and isinstance(now, dict):
            yield from (f"{key}: {phrase}" for phrase in differences(was, now))
        elif key == "seed":
            yield "the seed is different"  # a contest's is secret
        elif key == "game_hash":
            yield "the game's file has changed"
        else:
            yield f"{key} was {_shown(was)} and is now {_shown(now)}"


class DifferentRun(InputError):
    """A command that would change what a stored run has fixed."""


def refuse_changes(out: Path, changes: Collection[str]) -> None:
    if changes:
        raise DifferentRun(
            f"{out} holds a different run: {'; '.join(changes)}."
            " To resume it, undo that; to start afresh, choose another --out"
        )


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return "not set" if value is None else quoted(value) if isinstance(value, str) else str(value)
