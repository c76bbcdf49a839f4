"""Reads a contest file. `protocols/contest.md` describes it."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from referee.base.text import normalise, quote, well_formed
from referee.base.yaml_node import Node
from referee.base.yaml_reader import read_yaml
from referee.bots.finding.finder import Finder
from referee.bots.languages.added import read_languages
from referee.bots.languages.interface import Language
from referee.bots.languages.interpreter import find_python
from referee.contest.formats import DEFAULT_FORMAT, FORMATS, read_stage, stage_keys
from referee.contest.formats.interface import Format
from referee.engine.adjudication import rule_text
from referee.engine.bot_settings import params_from
from referee.engine.game_process import find_game
from referee.engine.limits import ADJUDICATION_KEYS, WRITTEN_LIMITS, Limits, merge_limits
from referee.engine.time_control import expand_time_control, implied_move_time, parse_time_control
from referee.errors import InputError
from referee.games import Game
from referee.games.catalog import who_may_play
from referee.games.options import Options, chosen_options, settle_options
from referee.games.sides import table_sizes
from referee.runs.chess_clock import has_chess_clock
from referee.runs.entry_lines import MOST_ENTRANTS, TOO_MANY_ENTRANTS, BotLine

OPTIONAL_KEYS = (
    "name",
    "options",
    "deals",
    "seed",
    "limits",
    "adjudicate",
    "sandbox",
    "python",
    "languages",
    "roster",
    "withdrawn",
    "disqualified",
    "stages",
    "about",
    "deadline",
    "join_code",
)
LIMIT_KEYS = ("tc", *(key for key in WRITTEN_LIMITS if key not in ADJUDICATION_KEYS))


class StageKeys(NamedTuple):
    """What a stage says of its conditions, besides its format's keys."""

    options: Options
    limits: Mapping[str, object]  # as written, with any rules of adjudication
    deals: Sequence[Node]  # its own, or else the contest's


@dataclass(frozen=True)
class ContestFile:
    """What a contest file says, checked but with no bot or deal looked for yet."""

    path: Path
    name: str
    game: Game
    options: Options
    seed: str | None
    limits: Limits
    sandbox: bool | None  # None leaves it to the entries
    bots: Sequence[BotLine]
    withdrawn: Sequence[Node]
    disqualified: Sequence[Node]
    stages: Sequence[Format]
    stage_keys: Sequence[StageKeys]
    python: Node | None
    languages: Sequence[Language]
    roster: Path | None
    written_limits: Mapping[str, object]  # what `limits` was made from
    about: Path | None  # the organiser's page, in Markdown
    deadline: datetime | None
    join_code: str | None

    def finder(self, python: str | Path | None = None) -> Finder:
        """Return the rules that make bots of its entries. A given `python` overrides the file's."""
        if python is None and self.python:
            program = self.python.parse(lambda text: find_python(text.strip(), self.path.parent))
            return Finder(program, self.languages)
        return Finder(find_python(python), self.languages)


def read_contest_file(path: Path, out: Path | None = None, needs_bots: bool = True) -> ContestFile:
    """Read a contest file, and load its game. `out` is the contest's folder, if it has one."""
    root = read_yaml(path)
    fields = (
        root.fields(("game", "bots"), OPTIONAL_KEYS)
        if needs_bots
        else root.fields(("game",), ("bots", *OPTIONAL_KEYS))
    )
    game = fields["game"].parse(lambda name: find_game(name.strip(), path.parent))
    bots = _one_or_many(fields.get("bots"))
    if needs_bots and not bots:
        raise fields["bots"].error("no bots are listed; add a line such as `- entries/*`")
    if len(bots) > MOST_ENTRANTS:
        raise fields["bots"].error(TOO_MANY_ENTRANTS)
    options = settle_options(game.options, fields["options"].pairs() if "options" in fields else {})
    stages = _one_or_many(fields.get("stages")) or [replace(root, value=DEFAULT_FORMAT)]
    is_chess_clock = has_chess_clock(game, out)
    written = _limits(fields, {}, is_chess_clock)
    deals = _one_or_many(fields.get("deals"))
    own_keys = [
        _stage_keys(own, game, _limits(own, written, is_chess_clock), deals)
        for own in map(_stage_fields, stages)
    ]
    return ContestFile(
        path=path,
        name=_name(fields["name"]) if "name" in fields else well_formed(path.stem),
        game=game,
        options=options,
        seed=fields["seed"].text() if "seed" in fields else None,
        limits=merge_limits(Limits(), written),
        sandbox=fields["sandbox"].flag() if "sandbox" in fields else None,
        bots=[_bot_line(node) for node in bots],
        withdrawn=_one_or_many(fields.get("withdrawn")),
        disqualified=_one_or_many(fields.get("disqualified")),
        stages=_stages(stages, game, [{**options, **keys.options} for keys in own_keys]),
        stage_keys=own_keys,
        python=fields.get("python"),
        languages=read_languages(fields["languages"]) if "languages" in fields else (),
        roster=_file_path(fields.get("roster"), path.parent, "a CSV file"),
        written_limits=written,
        about=_file_path(fields.get("about"), path.parent, "a Markdown file"),
        deadline=fields["deadline"].parse(_parse_deadline) if "deadline" in fields else None,
        join_code=_join_code(fields),
    )


def _one_or_many(node: Node | None) -> list[Node]:
    """Read a list, whose only item may be written without the dash."""
    if node is None or node.is_null:
        return []
    items = node.value if isinstance(node.value, list) else [node]
    # A dash with nothing after it is no item, but `null` may well be a bot's name.
    return [item for item in items if item.value != ""]


def _name(node: Node) -> str:
    name = node.text().strip()
    if not name:
        raise node.expected("a name")
    return name


def _file_path(node: Node | None, base: Path, what: str) -> Path | None:
    """Return the path of a file that the contest names. It is not opened, as entrants lack it."""
    if node is None:
        return None
    if not node.text().strip() or "\0" in node.text():
        raise node.expected(what)
    return base / os.path.expanduser(node.text().strip())


def _parse_deadline(text: str) -> datetime:
    example = "as in 2027-03-01T18:00+01:00, or 2027-03-01T17:00Z for UTC"
    try:
        deadline = datetime.fromisoformat(text.strip().upper())
    except ValueError:
        raise InputError(f"{quote(text)} is not a time; write it {example}") from None
    if deadline.tzinfo is None:
        raise InputError(f"the deadline needs a time and its zone, {example}")
    return deadline


def _join_code(fields: Mapping[str, Node]) -> str | None:
    if (node := fields.get("join_code")) is None:
        return None
    if "roster" in fields:
        raise node.error("with a roster, each person gets a link; remove join_code or the roster")
    if not node.text().strip():
        raise node.expected("a word or a phrase")
    return node.text().strip()


def _limits(
    fields: Mapping[str, Node], under: Mapping[str, object], is_chess_clock: bool
) -> dict[str, object]:
    """Return the `limits` and `adjudicate` of a contest or a stage, together and as written.

    They must make sense over the written limits `under` them.
    """
    rules = fields["adjudicate"].fields((), ADJUDICATION_KEYS) if "adjudicate" in fields else {}
    written = {key: _limit(key, item) for key, item in rules.items()}
    if (node := fields.get("limits")) is None:
        return written
    written |= {key: _limit(key, item) for key, item in node.fields((), LIMIT_KEYS).items()}
    try:
        written = expand_time_control(written)
        if is_chess_clock:
            written |= implied_move_time(under, written)
        merge_limits(Limits(), {**under, **written})
    except InputError as error:
        raise node.error(str(error)) from None
    return written


def _limit(key: str, node: Node) -> object:
    """Return one limit as it is written. It is parsed here so that an error names its line."""
    if key in ("draw", "resign") and isinstance(node.value, dict):
        pairs = {word: item.text() for word, item in node.pairs().items()}
        node = replace(node, value=rule_text(pairs), plain=False)
    parse = parse_time_control if key == "tc" else WRITTEN_LIMITS[key][1]
    if parse is None:
        return node.flag() if key == "clock" else node.integer(1, 1024)
    node.parse(parse)
    return node.text()


def _bot_line(node: Node) -> BotLine:
    if isinstance(node.value, list):
        raise node.expected("a bot, or {name: NAME, bot: BOT}")
    if isinstance(node.value, str):
        return BotLine(node.text().strip(), None, node)
    fields = node.fields(("bot",), ("name", "params"))
    # `fields` takes `null` for nothing, but a team may be called that.
    names = [item for key, item in node.pairs().items() if normalise(key) == "name" and item.value]
    params = params_from(fields["params"]) if "params" in fields else {}
    return BotLine(fields["bot"].text().strip(), _name(names[0]) if names else None, node, params)


def _stage_fields(node: Node) -> dict[str, Node]:
    if isinstance(node.value, str):
        return {"format": replace(node, key="format")}
    return node.fields(("format",), ("name", *stage_keys(), *StageKeys._fields, "adjudicate"))


def _stage_keys(
    fields: dict[str, Node], game: Game, limits: Mapping[str, object], deals: list[Node]
) -> StageKeys:
    return StageKeys(
        chosen_options(game.options, fields["options"].pairs() if "options" in fields else {}),
        limits,
        _one_or_many(fields["deals"]) if "deals" in fields else deals,
    )


def _stages(nodes: list[Node], game: Game, options: Sequence[Options]) -> list[Format]:
    stages: dict[str, Format] = {}
    for number, node in enumerate(nodes, 1):
        fields = _stage_fields(node)
        stage = _stage(fields, game, options[number - 1], last=number == len(nodes))
        if normalise(stage.name) in stages and "name" not in fields:
            stage = replace(stage, name=f"{stage.name} {number}")
        if normalise(stage.name) in stages:
            raise node.error(f"two stages are called {quote(stage.name)}; rename one")
        stages[normalise(stage.name)] = stage
    return list(stages.values())


def _stage(fields: dict[str, Node], game: Game, options: Options, last: bool) -> Format:
    stage = read_stage(fields)
    for key, node in fields.items():
        owners = [name for name, format in FORMATS.items() if key in format.readers()]
        if owners and stage.format not in owners:
            raise node.error(f"{key} is for {' and '.join(owners)}, not {stage.format}; remove it")
    sizes = table_sizes(game, options)
    table = stage.table if "table" in fields else min(sizes or game.players)
    place = fields.get("table", fields["format"])
    if table not in sizes:
        raise place.error(f"{who_may_play(game, options)}, not a table of {table}")
    if table > 2 and stage.head_to_head:
        others = " or ".join(name for name, format in FORMATS.items() if not format.head_to_head)
        raise place.error(f"{stage.format} is head to head; a table of {table} needs {others}")
    if stage.advance == 1 and not last:
        raise fields["advance"].error("the next stage needs two bots; advance 2 or more")
    return replace(
        stage,
        name=_name(fields["name"]) if "name" in fields else stage.format,
        table=table,
        smaller_tables=tuple(size for size in sizes if size < table),
    )
