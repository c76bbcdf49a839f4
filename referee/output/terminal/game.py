"""One game in text."""

import shlex
import shutil
import sys
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from referee.base.text import plural, printable
from referee.base.units import show_time
from referee.engine.bot_settings import OWN_FIELDS, BotSettings
from referee.engine.endings import departures_in, ending_in_words
from referee.engine.limits import Limits
from referee.engine.logs.model import RESIGN, Log, Turn
from referee.engine.replay import Step, walk
from referee.games import Game
from referee.games.catalog import game_file
from referee.games.interface import HIGHLIGHT_OFF, HIGHLIGHT_ON
from referee.games.options import spelled
from referee.games.scores import in_decimals
from referee.games.scoring import score_game
from referee.games.sides import Sides, first_seats, has_teams, seat_labels, seats_of, side_names
from referee.output.terminal.ink import Ink


def screens(log: Log, game: Game, file: str, seat: int | None) -> Iterator[str]:
    """The deal, each turn or tick, and the result, as `seat` knew them."""
    ink, names = Ink(sys.stdout), log.names
    turns = []  # in full, since another program's log may leave out ticks and `resigned`
    for step in walk(log, game, file):
        turns += step.turns
        lines = [ink(f"── {_title(step, log, seat)} ".ljust(72, "─"), "dim")]
        if step.number == 0:
            lines += [ink(_heading(log, step.position.sides, seat), "bold")]
        lines += event_lines(step, names, seat, ink)
        picture = step.state.picture(seat)
        if step.has_no_move:
            picture = picture.replace(HIGHLIGHT_ON, "").replace(HIGHLIGHT_OFF, "")
        yield "\n".join([*lines, "", ink.picture(picture), ""])
    yield _result(replace(log, turns=turns), game, step.position.sides, seat, ink)


def _title(step: Step, log: Log, seat: int | None) -> str:
    if step.turn is None:
        return "The deal"
    if step.turn.tick:
        now, last = f"Tick {step.turn.tick}", log.turns[-1].tick  # a foreign log may not say
    else:
        now, last = f"Turn {step.number}", len(log.turns)
    return f"{now} of {last}" if last and seat is None else now


def _turn_lines(turn: Turn, step: Step, name: str, seat: int | None, ink: Ink) -> Iterator[str]:
    own = seat in (None, turn.seat)
    who = f"{name} (seat {turn.seat})"
    took = "" if turn.ms is None or not own else ink(f"  {show_time(turn.ms)}", "dim")
    if turn.forfeit:
        detail = f": {turn.detail}" if own and turn.detail else ""
        yield ink(printable(f"{who} forfeits, {turn.forfeit}{detail}"), "bad")
    elif turn.resigned:
        yield ink(printable(f"{who} resigns"), "bold") + took
    elif own or step.announces(turn):
        yield ink(printable(f"{who} plays {turn.move}"), "bold") + took
    else:
        yield ink(printable(f"{who} moves unseen"), "bold") + took
    if own and turn.note:
        yield ink(f"  “{printable(turn.note)}”", "cool")
    if own and turn.stats:
        figures = " ".join(f"{key}={value}" for key, value in turn.stats.items())
        yield ink(f"  {printable(figures)}", "dim")


def event_lines(step: Step, names: Sequence[str], seat: int | None, ink: Ink) -> list[str]:
    """What happened in a step, leaving out what `seat` was not told."""
    lines: list[str] = []
    for turn in step.turns:
        lines += _turn_lines(turn, step, names[turn.seat], seat, ink)
    echoes = step.echoes()
    news = [
        (actor, f"{words} {secret}" if secret and seat in (None, actor) else words)
        for place, (actor, words, secret) in enumerate(step.events)
        if place not in echoes
    ]
    labels = seat_labels(names, step.position.sides)
    by_seat = [
        f"{labels[actor]}: {', '.join(told for _, told in run)}"
        for actor, run in groupby(news, itemgetter(0))
    ]
    return lines + [ink("  " + row) for row in _rows(by_seat, ";")]


def _rows(phrases: Sequence[str], separator: str) -> list[str]:
    """Phrases on as few rows of the terminal as will hold them, none of them split."""
    width = shutil.get_terminal_size().columns - 4
    rows: list[str] = []
    for phrase in map(printable, phrases):
        if rows and len(rows[-1]) + len(phrase) < width:
            rows[-1] += f"{separator} {phrase}"
        else:
            rows.append(phrase)
    return rows


def print_finished_game(log: Log, game: Game) -> None:
    ink = Ink(sys.stdout)
    (end,) = deque(walk(log, game), maxlen=1)
    sides = end.position.sides
    print(ink(_heading(log, sides, None), "bold"), ink.picture(end.state.picture(None)), sep="\n\n")
    print("\n" + _result(log, game, sides, None, ink), flush=True)


def print_paths(log: Log, game: Game, path: Path) -> None:
    file = game_file(game)
    watch = ["referee", "replay", str(path), *(["--game", str(file)] if file else []), "--step"]
    for label, text in (("seed", log.seed), ("log", path), ("watch", shlex.join(watch))):
        print(printable(f"{label + ':':<7}{text}"))


def _heading(log: Log, sides: Sides, seat: int | None) -> str:
    seats = [
        f"{name} ({_numbered(seats_of(side, sides))})"
        for side, name in enumerate(side_names(log.names, sides))
    ]
    options = "".join(f" {name}={spelled(value)}" for name, value in log.options.items())
    view = "" if seat is None else f", as seat {seat} saw it"
    known = range(len(log.players)) if seat is None else [seat]
    own = {log.names[number]: _own_settings(log, number) for number in known}
    settings = [printable(f"{name}: {text}") for name, text in own.items() if text]
    return "\n".join([printable(f"{log.game}{options}{view}"), *_rows(seats, ","), *settings])


def _own_settings(log: Log, seat: int) -> str:
    shared, applied = vars(log.limits or Limits()), vars(log.limits_of(seat))
    differing = {field: applied[field] for field in OWN_FIELDS if applied[field] != shared[field]}
    return BotSettings(log.params.get(seat, {}), differing).in_words(applied["clock"])


def _numbered(seats: Sequence[int]) -> str:
    *others, last = map(str, seats)
    return f"seats {', '.join(others)} and {last}" if others else f"seat {last}"


def _result(log: Log, game: Game, sides: Sides, seat: int | None, ink: Ink) -> str:
    ranks = [log.result.ranks[first] for first in first_seats(sides)]
    scores = [in_decimals(log.result.scores[first]) for first in first_seats(sides)]
    names = [printable(name) for name in side_names(log.names, sides)]
    width, digits = max(map(len, names)), max(5, *map(len, scores))
    forfeits = {sides[turn.seat]: turn for turn in reversed(log.turns) if turn.forfeit}
    departures = departures_in(log.turns, sides)
    lines = []
    for place in sorted(range(len(names)), key=ranks.__getitem__):
        line = ink(f"{ranks[place]}. {names[place]:<{width}}  {scores[place]:>{digits}}")
        if turn := forfeits.get(place):
            detail = f": {turn.detail}" if turn.detail and seat in (None, turn.seat) else ""
            where = f" in seat {turn.seat}" if has_teams(sides) else ""
            line += ink(printable(f"  forfeit{where}, {turn.forfeit}{detail}"), "bad")
        elif departures[place]:
            line += ink("  resigned")
        lines.append(line)
    earned = score_game(ranks, departures)
    winners = [name for name, score in zip(names, earned, strict=True) if score.result != "loss"]
    if not winners:
        outcome = "Nobody wins" if RESIGN in departures else "Every bot forfeited"
    elif len(winners) == 1:
        outcome = f"{winners[0]} wins"
    else:
        outcome = f"A draw between {' and '.join(winners)}"
    ticks = log.turns[-1].tick if log.turns else None
    moves = sum(not (turn.forfeit or turn.resigned) for turn in log.turns)
    length = plural(ticks, "tick") if ticks else plural(moves, "move")
    how = ending_in_words(game, log.result.reason, names, departures)
    ending = f"{outcome} after {length}: {how}."
    return "\n".join([*lines, ink(printable(ending), "good")])
