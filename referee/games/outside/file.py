"""Reads the YAML file of an outside game. protocols/outside.md describes it."""

import re
import shlex
from collections.abc import Mapping, Sequence

from referee.base.text import normalise, quote, unknown
from referee.base.textfile import decode_text
from referee.base.units import parse_time
from referee.base.yaml_node import Node
from referee.base.yaml_reader import parse_yaml
from referee.base.yaml_script import command_texts, script_from
from referee.errors import InputError
from referee.games.identity import is_valid_name
from referee.games.options import Value
from referee.games.outside import MOST_PLAYERS, Kind, OutsideGame
from referee.games.outside.program import COMMON_WORDS, ONE_BOT, RUNNER_WORDS, Program, placeholders
from referee.games.outside.results import JsonPaths, Pattern, ResultForm, ScoreLines

_SHARED_KEYS = ("name", "description", "players", "options", "build", "files", "game_time")
_OWN_KEYS: dict[Kind, tuple[str, ...]] = {
    "judge": ("judge", "seed_line", "forfeit_line"),
    "runner": ("runner", "result", "suffix"),
}
_MOST_JUDGED_PLAYERS = 10  # `###End` writes each seat as one digit
_SHELL_WORDS = ("|", "||", "&&", ";", ">", ">>", "<", "2>", "2>&1", "2>/dev/null", ">/dev/null")
_RESULTS = "json, scores, {ranks: PATH}, {scores: PATH} or {pattern: REGEX}"


def read_outside_game(content: bytes, file: str, default_name: str) -> OutsideGame:
    """Make the game that a YAML file describes. Nothing is built or run."""
    root = parse_yaml(decode_text(content), file)
    kind = _kind(root)
    fields = root.fields((kind,), (*_SHARED_KEYS, *_OWN_KEYS[kind]))
    name = fields["name"].text().strip() if "name" in fields else default_name
    if not is_valid_name(name):
        raise fields.get("name", root).error("give the game a `name` of letters, digits, - and _")
    most = _MOST_JUDGED_PLAYERS if kind == "judge" else MOST_PLAYERS
    players = sorted({node.integer(2, most) for node in _listed(fields.get("players"))}) or [2]
    defaults = _defaults(fields["options"]) if "options" in fields else {}
    game = OutsideGame(name, kind, defaults, players)
    game.description = fields["description"].text().strip() if "description" in fields else ""
    game.program = Program(
        words=_command(fields[kind], defaults, max(players) if kind == "runner" else 0),
        build=script_from(fields["build"]) if "build" in fields else "",
        files=tuple(node.text().strip() for node in _listed(fields.get("files"))),
        game_ms=_game_ms(fields["game_time"]) if "game_time" in fields else None,
        seed_line="seed_line" in fields and fields["seed_line"].flag(),
        forfeit_line="forfeit_line" in fields and fields["forfeit_line"].flag(),
        suffix=_suffix(fields["suffix"]) if "suffix" in fields else "",
        result=_result(fields.get("result"), root) if kind == "runner" else None,
    )
    return game


def _kind(root: Node) -> Kind:
    """Tell a judge from a runner, and refuse a key that belongs to the other."""
    given = {normalise(key): node for key, node in root.pairs().items()}
    kinds = [kind for kind in _OWN_KEYS if kind in given]
    if not kinds and given.keys() & {"game", "run"}:
        raise InputError(f"{root.file} is not a game: it has no `judge` or `runner`")
    found = root.fields((), (*_SHARED_KEYS, *_OWN_KEYS["judge"], *_OWN_KEYS["runner"]))
    if len(kinds) != 1:
        raise root.error("a game has either a `judge` or a `runner`: the command that starts it")
    for key, node in found.items():
        if key not in (*_SHARED_KEYS, *_OWN_KEYS[kinds[0]]):
            raise node.error(f"a {kinds[0]} has no use for {quote(key)}; remove it")
    return kinds[0]


def _listed(node: Node | None) -> list[Node]:
    if node is None:
        return []
    return node.value if isinstance(node.value, list) else [node]


def _defaults(options: Node) -> dict[str, Value]:
    defaults: dict[str, Value] = {}
    for name, node in options.pairs().items():
        if not is_valid_name(name):
            raise node.error(f"{quote(name)} cannot name an option; use letters, digits, - and _")
        if name in (*COMMON_WORDS, *RUNNER_WORDS) or ONE_BOT.fullmatch(name):
            raise node.error(f"referee fills in {{{name}}} itself; give the option another name")
        text, value = node.text(), node.data()
        if not text.isprintable():
            raise node.expected("one line of text")
        defaults[name] = text if value is None else value
    return defaults


def _command(node: Node, defaults: Mapping[str, Value], bots: int) -> tuple[str, ...]:
    """Read the command. It must name so many `bots`, which is 0 for a judge."""
    words = command_texts(node)
    try:
        words = shlex.split(words[0]) if len(words) == 1 else words
    except ValueError as error:
        raise node.error(f"{node.key}: {str(error).lower()}") from None
    if not words or not words[0] or placeholders(words[:1]):
        raise node.expected("a command that begins with a program")
    if shell_word := next((word for word in words if word in _SHELL_WORDS), None):
        raise node.error(
            f"the command is run without a shell, so {quote(shell_word)} cannot work;"
            " put it in a script, or write sh -c '…'"
        )
    _check_placeholders(node, placeholders(words), [*COMMON_WORDS, *defaults], bots)
    return tuple(words)


def _check_placeholders(node: Node, used: set[str], known: Sequence[str], bots: int) -> None:
    each_bot = [f"bot{number}" for number in range(1, bots + 1)]
    known = [*known, *RUNNER_WORDS, *each_bot] if bots else known
    for name in sorted(used.difference(known)):
        if not bots and (name in RUNNER_WORDS or ONE_BOT.fullmatch(name)):
            raise node.error(f"{{{name}}} is for a runner, which starts the bots itself")
        if not ONE_BOT.fullmatch(name):
            raise node.error(f"the command has the {unknown('word in braces', name, known)}")
    if "bots" not in used and (missing := [name for name in each_bot if name not in used]):
        raise node.error(f"the command needs {{{missing[0]}}}, or {{bots}} for all the bots")


def _game_ms(node: Node) -> int:
    if not (ms := node.parse(parse_time)):
        raise node.expected("more than 0, such as 10m")
    return ms


def _suffix(node: Node) -> str:
    if not re.fullmatch(r"\.?\w[\w.-]{0,30}", suffix := node.text().strip(), re.ASCII):
        raise node.expected("the ending of a file's name, such as .out")
    return "." + suffix.removeprefix(".")


def _result(node: Node | None, root: Node) -> ResultForm:
    if node is None:
        raise root.error(f"a runner needs a `result`, which says how to read it: {_RESULTS}")
    if isinstance(node.value, str):
        is_json = node.choice(("json", "scores")) == "json"
        return JsonPaths(*JsonPaths._fields) if is_json else ScoreLines()
    fields = node.fields((), (*JsonPaths._fields, "pattern"))
    if list(fields) == ["pattern"]:
        return Pattern(fields["pattern"].parse(_checked_pattern))
    if "pattern" in fields or not fields.keys() & {"ranks", "scores"}:
        raise node.error(f"`result` should be {_RESULTS}")
    return JsonPaths(**{key: path.text().strip() for key, path in fields.items()})


def _checked_pattern(pattern: str) -> str:
    try:
        groups = re.compile(pattern).groupindex
    except re.error as error:
        raise InputError(f"this is not a regular expression: {error}") from None
    if "seat" not in groups or not groups.keys() & {"rank", "score"}:
        raise InputError("it needs the groups (?P<seat>…), and (?P<rank>…) or (?P<score>…)")
    return pattern
