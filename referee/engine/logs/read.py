"""Reads a log, ours or another program's. It checks only the shape; `replay` checks the play."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast, get_args

from referee.base.text import pick, quote
from referee.base.yaml_node import Node
from referee.base.yaml_reader import MOST_VALUES, parse_yaml, read_own_text
from referee.engine.bot_settings import params_from
from referee.engine.limits import ADJUDICATION_KEYS, USUAL_FIELDS, Limits, limit_fields
from referee.engine.logs.model import (
    LOG_FORMAT,
    PLACE_KEYS,
    RESIGN,
    Ending,
    Exchange,
    Log,
    LoggedProgram,
    Player,
    Result,
    Turn,
)
from referee.errors import ForfeitKind, InputError
from referee.games.scores import round_score

if TYPE_CHECKING:
    from referee.games.outside import Kind

T = TypeVar("T")

_REQUIRED = ("format", "game", "players", "deal", "turns", "result")
_OPTIONAL = ("rules", "options", "seed", "fixed_deal", "limits", *PLACE_KEYS)
_TURN_KEYS = ("move", "ms", "note", "forfeit", "detail", "at")
_WORDS = r'"([ !#-\[\]-~]+)"'  # printable ASCII with no quote or backslash
_STAT = r"[A-Za-z_]\w*: -?(?:0|[1-9]\d{0,18})(?:\.\d{1,24})?"
_PLAIN_TURN = re.compile(
    rf"^- {{seat: (\d{{1,3}}), move: {_WORDS}(?:, tick: ([1-9]\d{{0,8}}))?"
    rf", ms: (\d{{1,9}}\.\d{{1,3}})(?:, note: {_WORDS})?"
    rf"(?:, stats: {{({_STAT}(?:, {_STAT})*)}})?}}\n",
    re.ASCII | re.MULTILINE,
)
# The lines that change from one set of games to the next, and what stands in for each.
_BLANKS = {"seed": '\nseed: ""', "set": "\nset: 0", "deal": "\ndeal: {}"}
# Such a line has no anchor and no other kind of line end, and the next line does not continue it.
_SET_LINE = re.compile(r"\n(seed|set|deal): ([^&\n\r\x85\u2028\u2029]*)(?=\n[a-z]|\n\Z)")
_NO_PLAY = 'turns: []\nresult: {ranks: [], scores: [], reason: ""}\n'
_LONGEST_RESULT = 4096


class _Unusual(InputError):
    """A part of a log cannot be read apart from the rest."""


def load_log(path: str | Path) -> Log:
    """Read a log, without judging it."""
    file = str(path)
    return parse_log(read_own_text(path, file), file)


def parse_log(text: str, file: str) -> Log:
    """Read a log from its text, without judging it. `file` names it in errors."""
    return _in_parts(text) or log_from(parse_yaml(text, file))


def _in_parts(text: str) -> Log | None:
    """Read a log that is laid out as referee writes it, and parse only the parts that are new.

    The games of a run repeat their setting, the games of a set repeat their deal, and results
    recur. Anything unusual gives None, so that every message comes from reading the whole file.
    """
    head, _, rest = text.partition("\nturns:\n")
    block = rest[: rest.find("\nresult:") + 1]
    lines = block.count("\n")
    if not 0 < lines < MOST_VALUES or len(rest) - len(block) > _LONGEST_RESULT:
        return None
    if len(turns := _PLAIN_TURN.findall(block)) < lines:
        return None
    pieces = _SET_LINE.split(head + "\n")
    keys = tuple(pieces[1::3])
    with suppress(InputError):
        log = _setting(tuple(pieces[::3]), keys)
        seed, place, deal = _set(keys, tuple(pieces[2::3]))
        ranks, scores, reason = _result_in(rest[len(block) :])
        # The caller may change its log, so that shares nothing with the caches.
        return Log(
            log.game,
            [*log.players],
            deal.data(),
            _plain_turns(turns),
            Result([*ranks], [*scores], reason),
            log.rules,
            {**log.options},
            seed if "seed" in keys else log.seed,
            log.limits,
            {**log.place, **place},
            log.fixed_deal,
            log.from_turn,
            {seat: {**params} for seat, params in log.params.items()},
            {**log.own_limits},
            log.openspiel,
            date=log.date,
            unknown_keys={},
        )
    return None


@lru_cache(maxsize=8)
def _setting(pieces: tuple[str, ...], keys: tuple[str, ...]) -> Log:
    """Read what lies round the lines of these `keys`, as a log with no deal and no play."""
    text, lines = pieces[0], {}
    for key, piece in zip(keys, pieces[1:], strict=True):
        lines[key] = text.count("\n") + 2
        text += _BLANKS[key] + piece
    lines["turns"] = text.count("\n") + 1
    document = parse_yaml(text + _NO_PLAY, "")
    log, found = log_from(document), document.pairs()
    # A line may only look like a key, and really lie within quotes or brackets.
    are_keys = all(key in found and found[key].line == line for key, line in lines.items())
    has_nested_option = any(isinstance(value, list | dict) for value in log.options.values())
    if not are_keys or has_nested_option or log.unknown_keys or log.program:
        raise _Unusual
    return log


@lru_cache(maxsize=2)
def _set(
    keys: tuple[str, ...], values: tuple[str, ...]
) -> tuple[str | None, dict[str, str | int], Node]:
    """Read the seed, the place and the deal of a set, from the `values` of its lines."""
    found = _entries("".join(map("{}: {}\n".format, keys, values)), keys)
    if "deal" not in found or not isinstance(found["deal"].value, dict):
        raise _Unusual
    place = {"set": _place(found["set"])} if "set" in found else {}
    return _text(found, "seed"), place, found["deal"]


@lru_cache(maxsize=4096)
def _result_in(text: str) -> Result:
    node = _entries(text, ("result",))["result"]
    result = _result(node)
    if any(node.skipped_keys()):
        raise _Unusual
    return result


def _entries(text: str, keys: tuple[str, ...]) -> dict[str, Node]:
    """Parse some lines of a log, which must give a value to each of these keys and to no other."""
    found = parse_yaml(text, "").pairs()
    if tuple(found) != keys or any(node.is_null for node in found.values()):
        raise _Unusual
    return found


def _plain_turns(found: list[tuple[str, ...]]) -> list[Turn]:
    """Make turns from what `_PLAIN_TURN` found. Turns are most of a log, and YAML is slow."""
    return [
        tuple.__new__(  # which takes half as long as `Turn(...)`
            Turn,
            (
                int(seat),
                move,
                round(float(ms) * 1000),
                note or None,
                None,
                None,
                None,
                int(tick) if tick else None,
                None,
                _plain_stats(stats) if stats else None,
                None,
            ),
        )
        for seat, move, tick, ms, note, stats in found
    ]


def _plain_stats(text: str) -> dict[str, float]:
    pairs = [pair.split(": ") for pair in text.split(", ")]
    stats = {key: float(number) if "." in number else int(number) for key, number in pairs}
    if len(stats) < len(pairs):
        raise InputError("a key is given twice")
    return stats


def format_of(document: Node) -> Node | None:
    """Return the document's `format`, if it has one."""
    if isinstance(document.value, dict) and (key := pick("format", document.value)):
        return document.value[key]
    return None


def check_format(document: Node, known: Sequence[str], kind: str) -> None:
    """Refuse another kind of file, or a newer version, before looking at any other key."""
    node, expected = format_of(document), known[0]
    if node is None:
        raise InputError(f'{document.file} is not a {kind}: it has no `format: "{expected}"`')
    found = node.text().strip().lower()
    if found in known:
        return
    if found.partition("/")[0] == expected.partition("/")[0]:
        raise node.error(
            f"the format is {quote(found)}, and this referee reads {expected};"
            " a newer format needs a newer referee"
        )
    raise node.error(f"this is not a {kind}: its format is {quote(found)}, not {expected}")


def log_from(document: Node) -> Log:
    """Make a log from a parsed document, or raise `InputError` if it has the wrong shape."""
    check_format(document, [LOG_FORMAT], "log")
    found = document.fields((), _REQUIRED + _OPTIONAL, extras=True)
    for key in _REQUIRED:
        if key not in found:
            raise InputError(f"{document.file}: {quote(key)} is missing; is the log cut off?")
    seats = found["players"].items()
    limits = limits_from(found["limits"]) if "limits" in found else None
    options = found["options"].pairs() if "options" in found else {}
    program = _added(document, "program", _program)
    log = Log(
        game=found["game"].text(),
        players=[_player(node) for node in seats],
        deal={key: node.data() for key, node in found["deal"].pairs().items()},
        turns=[(_outside_turn if program else _turn)(node) for node in found["turns"].items()],
        result=_result(found["result"]),
        rules=found["rules"].integer() if "rules" in found else None,
        options={key: node.data() for key, node in options.items()},
        seed=_text(found, "seed"),
        limits=limits,
        place={key: _place(found[key]) for key in PLACE_KEYS if key in found},
        fixed_deal="fixed_deal" in found and found["fixed_deal"].flag(),
        from_turn=_added(document, "from_turn", lambda turn: turn.integer(1)) or 1,
        params=_by_seat(seats, "params", params_from),
        own_limits=_by_seat(seats, "limits", lambda node: limits_from(node, limits)),
        openspiel=_added(document, "openspiel", Node.text),
        program=program,
        date=_added(document, "date", Node.text),
    )
    parts = [node for node in document.pairs().values() if node is not found["deal"]]
    skipped = [node for part in parts for node in part.skipped_keys()]
    log.unknown_keys = {node.key: node.line for node in reversed(skipped)}
    return log


def unknown_key_warnings(log: Log, file: str) -> dict[str, str]:
    """Return a warning for each key in a log that this referee does not know, by the key."""
    return {
        key: f"warning: {file}, line {line}: ignoring the unknown key {quote(key)}"
        for key, line in sorted((log.unknown_keys or {}).items(), key=lambda pair: pair[1])
    }


def limits_from(node: Node, base: Limits | None = None) -> Limits:
    """Read limits in their stored form. Those left out come from `base`, or are the defaults."""
    given = node.fields((), USUAL_FIELDS, extras=True)
    if len(given) == len(USUAL_FIELDS):  # as referee writes them, with all that is set
        base = None
    values: dict[str, Any] = {
        key: value.flag() if key == "clock" else value.integer(0) for key, value in given.items()
    }
    for key in ("increment_ms", "period_moves"):
        if (number := _added(node, key, lambda item: item.integer(0))) is not None:
            values[key] = number
    for key in ADJUDICATION_KEYS:
        values |= _added(node, key, lambda rule: limit_fields({rule.key: rule.data()})) or {}
    try:
        return replace(base or Limits(), **values)
    except InputError as error:
        raise node.error(str(error)) from None


def _text(found: dict[str, Node], key: str) -> str | None:
    return found[key].text() if key in found else None


def _place(node: Node) -> str | int:
    value = node.data()
    return value if type(value) is int else node.text()


def _added(parent: Node, key: str, read: Callable[[Node], T]) -> T | None:
    """Read an optional key that was added to the format later, and that `fields` has skipped.

    Other programs were free to use the same key, so a value of another shape leaves it unknown.
    """
    if isinstance(parent.value, dict) and (node := parent.value.get(key)):
        with suppress(InputError):
            value = read(node)
            node.skipped = False
            return value
    return None


def _by_seat(seats: Sequence[Node], key: str, read: Callable[[Node], T]) -> dict[int, T]:
    return {seat: value for seat, node in enumerate(seats) if (value := _added(node, key, read))}


def _player(node: Node) -> Player:
    if isinstance(node.value, str):
        return Player(node.text())
    found = node.fields(("name",), ("hash",), extras=True)
    return Player(found["name"].text(), _text(found, "hash"))


def _turn(node: Node, found: dict[str, Node] | None = None) -> Turn:
    found = found or node.fields(("seat",), _TURN_KEYS, extras=True)
    if ("move" in found) == ("forfeit" in found):
        raise node.error("a turn has either a `move` or a `forfeit`")
    if "at" in found and "move" in found:
        raise node.error("only a forfeit has `at`")
    move, us = _text(found, "move"), None
    if "ms" in found and (us := round(found["ms"].number() * 1000)) < 0:
        raise found["ms"].expected("0 or more")
    return Turn(
        found["seat"].integer(),
        move,
        us,
        _text(found, "note"),
        found["forfeit"].choice(get_args(ForfeitKind)) if "forfeit" in found else None,
        _text(found, "detail"),
        found["at"].choice(["start"]) if "at" in found else None,
        tick=_added(node, "tick", lambda tick: tick.integer(1)),
        resigned=(move == RESIGN and _added(node, "resigned", Node.flag)) or None,
        stats=_added(node, "stats", _stats),
    )


def _program(node: Node) -> LoggedProgram:
    found = node.fields(("kind",), LoggedProgram._fields[1:])
    kind = cast("Kind", found["kind"].choice(("judge", "runner")))
    endings = [_ending(each) for each in found["endings"].items()] if "endings" in found else ()
    return LoggedProgram(kind, _text(found, "hash"), _text(found, "picture"), endings)


def _ending(node: Node) -> Ending:
    found = node.fields((), Ending._fields)
    status = found["status"].integer(-255, 255) if "status" in found else None
    return Ending(_text(found, "sent") or "", status)


def _outside_turn(node: Node) -> Turn:
    found = node.fields(("seat",), (*_TURN_KEYS, *Exchange._fields, "stats"), extras=True)
    scores = [_score(item) for item in found["scores"].items()] if "scores" in found else None
    texts = _text(found, "sent"), _text(found, "error"), _text(found, "picture")
    return _turn(node, found)._replace(exchange=Exchange(*texts, scores))


def _stats(node: Node) -> dict[str, float] | None:
    return {key: value.number() for key, value in node.pairs().items()} or None


def _result(node: Node) -> Result:
    found = node.fields(("ranks", "scores", "reason"), extras=True)
    ranks = [item.integer() for item in found["ranks"].items()]
    scores = [_score(item) for item in found["scores"].items()]
    return Result(ranks, scores, found["reason"].text())


def _score(node: Node) -> float:
    try:
        return node.integer()
    except InputError:
        return round_score(node.number())
