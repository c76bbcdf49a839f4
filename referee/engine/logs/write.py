"""Writes a log directly, which is a hundred times faster than a YAML library."""

from collections import Counter
from functools import lru_cache

from referee.base.yaml_writer import LARGEST_FILE, flow, flow_pairs
from referee.engine.adjudication import SCORE_FIGURES
from referee.engine.limits import Limits
from referee.engine.logs.model import LOG_FORMAT, Exchange, Log, Player, Turn, player_json
from referee.errors import RunError, broken_game
from referee.games.scores import in_decimals

# Most pieces of a log recur in game after game.
_word = lru_cache(maxsize=4096, typed=True)(flow)


@lru_cache(maxsize=4096)
def _move(seat: int, move: str) -> str:
    return f"- {{seat: {seat}, move: {flow(move)}"


@lru_cache(maxsize=4096)
def _time(us: int) -> str:
    return f", ms: {us / 1000}"


@lru_cache(maxsize=1024)
def _player(player: Player) -> str:
    return f"- {flow_pairs(player_json(player))}\n"


@lru_cache(maxsize=16)
def _limits(limits: Limits) -> str:
    return f"limits: {flow_pairs(limits.to_json())}\n"


def _turn(turn: Turn) -> str:
    seat, move, us, note, _, _, _, tick, resigned, stats, exchange = turn
    if exchange:
        return _outside_turn(turn, exchange)
    if move is None or us is None or note is not None or resigned:
        if move is None and turn.forfeit is None:
            raise RunError("the game's `play` returned None; it must return the move")
        if stats:  # by `flow_pairs` too, since JSON writes 1e-07, which YAML takes for text
            without = flow_pairs(turn._replace(stats=None).to_json())
            return f"- {without[:-1]}, stats: {flow_pairs(stats)}}}\n"
        return f"- {flow_pairs(turn.to_json())}\n"
    start = f"{_move(seat, move)}, tick: {tick}" if tick else _move(seat, move)
    if stats:
        return f"{start}{_time(us)}, stats: {flow_pairs(stats)}}}\n"
    return f"{start}{_time(us)}}}\n"


def _outside_turn(turn: Turn, exchange: Exchange) -> str:
    """Write a turn of an outside game: an ordinary one, with its exchange round the answer."""
    sent, error, picture, scores = exchange
    if turn.move is None or turn.us is None or turn.stats:
        answer = _turn(turn._replace(exchange=None)).partition(", ")[2].removesuffix("}\n")
    else:
        answer = f"move: {flow(turn.move)}, ms: {turn.us / 1000}"
    line = f"- {{seat: {turn.seat}, {'' if sent is None else f'sent: {flow(sent)}, '}{answer}"
    if error is not None:
        line += f", error: {flow(error)}"
    if picture is not None:
        line += f", picture: {flow(picture)}"
    if scores is not None:
        line += f", scores: [{', '.join(map(in_decimals, scores))}]"
    return line + "}\n"


def log_text(log: Log, deal: str = "") -> str:
    """Return a log as YAML. `deal` is the deal's text, if the caller has that already."""
    parts = [f'format: "{LOG_FORMAT}"\ngame: {_word(log.game)}\n']
    if log.rules is not None:
        parts.append(f"rules: {log.rules}\n")
    if log.openspiel:
        parts.append(f"openspiel: {flow(log.openspiel)}\n")
    if log.program:
        parts.append(f"program: {flow_pairs(log.program.to_json())}\n")
    if log.date:
        parts.append(f"date: {_word(log.date)}\n")
    parts.append(f"options: {flow_pairs(log.options)}\n")
    if log.seed is not None:
        parts.append(f"seed: {flow(log.seed)}\n")
    if log.fixed_deal:
        parts.append("fixed_deal: true\n")
    if log.from_turn > 1:
        parts.append(f"from_turn: {log.from_turn}\n")
    if log.limits:
        parts.append(_limits(log.limits))
    for key, value in log.place.items():
        parts.append(f"{key}: {flow(value)}\n")
    parts.append("players:\n")
    if log.params or log.own_limits:
        parts += (f"- {flow_pairs(log.player_json(seat))}\n" for seat in range(len(log.players)))
    else:
        parts += map(_player, log.players)
    parts.append(f"deal: {deal or flow_pairs(log.deal)}\nturns:{'' if log.turns else ' []'}\n")
    parts += map(_turn, log.turns)
    ranks, scores, reason = log.result
    points = ", ".join(map(in_decimals, scores))
    parts.append(f"result: {{ranks: {ranks}, scores: [{points}], reason: {_word(reason)}}}\n")
    return "".join(parts)


def encode_log(log: Log, deal: str = "") -> bytes:
    """Return the bytes of a log's file.

    If the file would be too large to read back, some notes, figures and exchanges are first dropped
    from `log` itself.
    """
    data = log_text(log, deal).encode()
    if len(data) < LARGEST_FILE:
        return data
    if log.program:
        log.program = log.program._replace(picture=None, endings=())
    needed = SCORE_FIGURES if log.limits and log.limits.adjudicates else ()
    log.turns = _with_fewer_remarks(log.turns, len(data) - LARGEST_FILE + 1, needed)
    data = log_text(log, deal).encode()
    if len(data) >= LARGEST_FILE:
        raise broken_game(log.game, "has a deal and moves that do not fit in a log of 16 MB")
    return data


def _with_fewer_remarks(turns: list[Turn], excess: int, needed: tuple[str, ...]) -> list[Turn]:
    """Drop `excess` bytes of all but the moves: the last ones, of the seat that has the most.

    The figures that are `needed` to judge the game stay.
    """
    figures = ({key: v for key, v in (turn.stats or {}).items() if key in needed} for turn in turns)
    bare = [
        t._replace(note=None, stats=few or None, exchange=None)
        for t, few in zip(turns, figures, strict=True)
    ]
    sizes = [
        len(_turn(turn).encode()) - len(_turn(without).encode())
        for turn, without in zip(turns, bare, strict=True)
    ]
    by_seat: Counter[int] = Counter()
    so_far = []
    for turn, size in zip(turns, sizes, strict=True):
        by_seat[turn.seat] += size
        so_far.append(by_seat[turn.seat])
    kept = list(turns)
    for place in sorted(range(len(turns)), key=so_far.__getitem__, reverse=True):
        if excess <= 0:
            break
        kept[place] = bare[place]
        excess -= sizes[place]
    return kept
