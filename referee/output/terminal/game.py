"""Shows one game as text, for `referee play` and `referee replay`."""

import shlex
import shutil
import sys
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from referee.base.text import plural, printable, printable_lines
from referee.base.units import show_time
from referee.engine.bot_settings import OWN_FIELDS, BotSettings
from referee.engine.endings import departures_in, ending_in_words
from referee.engine.limits import Limits
from referee.engine.logs.model import RESIGN, Log, Turn
from referee.engine.replay import Step, walk
from referee.engine.seat_view import is_secret_retry, own_forfeit
from referee.games import Game
from referee.games.catalog import python_file
from referee.games.interface import plain_picture
from referee.games.options import format_value
from referee.games.scores import in_decimals
from referee.games.scoring import score_game
from referee.games.sides import Sides, first_seats, has_teams, seat_labels, seats_of, side_names
from referee.output.terminal.style import Styler
from referee.runs.folder.beside_logs import Extras, find_extras


def screens(log: Log, game: Game, file: str, seat: int | None) -> Iterator[str]:
    """Yield a screen for the deal, each turn or tick, and the result, as `seat` knew them."""
    extras = find_extras(Path(file), log)
    styler, names = Styler(sys.stdout), log.names
    turns = []  # in full, since another program's log may leave out ticks and `resigned`
    unseen = 0  # steps that the seat could not know of, which its view does not count
    steps = walk(log, game, file)
    for step in steps:
        if is_secret_retry(step, seat):
            unseen += 1
            continue
        turns += [t._replace(tick=t.tick - unseen) if t.tick else t for t in step.turns]
        lines = [styler(f"── {_title(step, log, seat, unseen)} ".ljust(72, "─"), "dim")]
        if forfeit := own_forfeit(step, seat):
            lines += _turn_lines(forfeit, step, names[forfeit.seat], seat, styler)
            yield "\n".join([*lines, *_extra_lines(step, extras, seat, styler), ""])
            deque(steps, maxlen=0)  # the rest of the log is still judged
            yield "This view ends here, since a seat is told nothing after it forfeits."
            return
        if step.number == 0:
            lines += [styler(_heading(log, step.position.sides, seat), "bold")]
        lines += event_lines(step, names, seat, styler) + _extra_lines(step, extras, seat, styler)
        picture = step.state.picture(seat)
        if step.has_no_move:
            picture = plain_picture(picture)
        yield "\n".join([*lines, "", *([styler.picture(picture), ""] if picture else [])])
    yield _result(replace(log, turns=turns), game, step.position.sides, seat, styler)


def cost_in_words(cost: float, margin: float) -> str:
    """Write the cost of a mistake with its margin of error."""
    return f"{round(cost, 2) + 0:.2f} ± {max(margin, 0.01):.2f}"


def _extra_lines(step: Step, extras: Extras, seat: int | None, styler: Styler) -> list[str]:
    """Describe a step's mistakes, and say where the stderr of a seat that forfeited is."""
    lines = []
    for mark in extras.marks:
        if 0 <= step.number - mark.turn < len(step.turns) and seat in (None, mark.seat):
            cost = cost_in_words(mark.cost, mark.cost95)
            text = f"A mistake in seat {mark.seat}: {mark.better} was better, by {cost} of a win"
            lines.append(styler(f"  {printable(text)}", "mark"))
    for turn in step.turns:
        if turn.forfeit and seat in (None, turn.seat) and turn.seat in extras.stderr:
            lines.append(styler(f"  Its stderr is in {printable(extras.stderr[turn.seat])}."))
    return lines


def _title(step: Step, log: Log, seat: int | None, unseen: int) -> str:
    if step.turn is None:
        return "The deal"
    if step.turn.tick:
        now, last = (
            f"Tick {step.turn.tick - unseen}",
            log.turns[-1].tick,
        )  # a foreign log may not say
    else:
        now, last = f"Turn {step.number - unseen}", len(log.turns)
    return f"{now} of {last}" if last and seat is None else now


def _turn_lines(
    turn: Turn, step: Step, name: str, seat: int | None, styler: Styler
) -> Iterator[str]:
    own = seat in (None, turn.seat)
    who = f"{name} (seat {turn.seat})"
    took = "" if turn.ms is None or not own else styler(f"  {show_time(turn.ms)}", "dim")
    if own and turn.sent:
        yield from (styler(f"> {line}", "dim") for line in _lines_of(turn.sent))
    if turn.forfeit:
        detail = f": {turn.detail}" if own and turn.detail else ""
        yield styler(printable(f"{who} forfeits, {turn.forfeit}{detail}"), "bad")
    elif turn.resigned:
        yield styler(printable(f"{who} resigns"), "bold") + took
    elif own and turn.exchange:
        yield styler(printable(f"{who} answers"), "bold") + took
        yield from (f"< {line}" for line in _lines_of(f"{turn.move}\n"))
        if turn.exchange.error is not None:
            yield styler(printable(f"  error: {turn.exchange.error}"), "bad")
    elif own or step.announces(turn):
        yield styler(printable(f"{who} plays {turn.move}"), "bold") + took
    else:
        yield styler(printable(f"{who} moves unseen"), "bold") + took
    if own and turn.note:
        yield styler(f"  “{printable(turn.note)}”", "cool")
    if own and turn.stats:
        figures = " ".join(f"{key}={value}" for key, value in turn.stats.items())
        yield styler(f"  {printable(figures)}", "dim")


def _lines_of(text: str) -> list[str]:
    return printable_lines(text.removesuffix("\n")).split("\n")


def event_lines(step: Step, names: Sequence[str], seat: int | None, styler: Styler) -> list[str]:
    """Describe what happened in a step, leaving out what `seat` was not told."""
    if is_secret_retry(step, seat):
        return []
    lines: list[str] = []
    for turn in step.turns:
        lines += _turn_lines(turn, step, names[turn.seat], seat, styler)
    echoes = step.echoes()
    events = [
        (actor, f"{words} {secret}" if secret and seat in (None, actor) else words)
        for place, (actor, words, secret) in enumerate(step.events)
        if place not in echoes
    ]
    labels = seat_labels(names, step.position.sides)
    by_seat = [
        f"{labels[actor]}: {', '.join(told for _, told in run)}"
        for actor, run in groupby(events, itemgetter(0))
    ]
    return lines + [styler("  " + row) for row in _wrap_phrases(by_seat, ";")]


def _wrap_phrases(phrases: Sequence[str], separator: str) -> list[str]:
    """Join phrases into as few lines of the terminal as will hold them, without splitting any."""
    width = shutil.get_terminal_size().columns - 4
    rows: list[str] = []
    for phrase in map(printable, phrases):
        if rows and len(rows[-1]) + len(phrase) < width:
            rows[-1] += f"{separator} {phrase}"
        else:
            rows.append(phrase)
    return rows


def print_finished_game(log: Log, game: Game) -> None:
    """Print the players, the last position and the result."""
    styler = Styler(sys.stdout)
    (end,) = deque(walk(log, game), maxlen=1)
    sides = end.position.sides
    print(styler(_heading(log, sides, None), "bold"))
    if picture := end.state.picture(None):
        print("\n" + styler.picture(picture))
    print("\n" + _result(log, game, sides, None, styler), flush=True)


def print_paths(log: Log, game: Game, path: Path) -> None:
    """Print a game's seed, the path of its log, and the command that replays it."""
    file = python_file(game)
    watch = ["referee", "replay", str(path), *(["--game", str(file)] if file else []), "--step"]
    for label, text in (("seed", log.seed), ("log", path), ("watch", shlex.join(watch))):
        print(printable(f"{label + ':':<7}{text}"))


def _heading(log: Log, sides: Sides, seat: int | None) -> str:
    seats = [
        f"{name} ({_seats_in_words(seats_of(side, sides))})"
        for side, name in enumerate(side_names(log.names, sides))
    ]
    options = "".join(f" {name}={format_value(value)}" for name, value in log.options.items())
    view = "" if seat is None else f", as seat {seat} saw it"
    known = range(len(log.players)) if seat is None else [seat]
    own = {log.names[number]: _own_settings(log, number) for number in known}
    settings = [printable(f"{name}: {text}") for name, text in own.items() if text]
    return "\n".join(
        [printable(f"{log.game}{options}{view}"), *_wrap_phrases(seats, ","), *settings]
    )


def _own_settings(log: Log, seat: int) -> str:
    """Describe one seat's parameters, and those of its limits that differ from the game's."""
    shared, applied = vars(log.limits or Limits()), vars(log.limits_of(seat))
    differing = {field: applied[field] for field in OWN_FIELDS if applied[field] != shared[field]}
    return BotSettings(log.params.get(seat, {}), differing).in_words(applied["clock"])


def _seats_in_words(seats: Sequence[int]) -> str:
    *others, last = map(str, seats)
    return f"seats {', '.join(others)} and {last}" if others else f"seat {last}"


def _result(log: Log, game: Game, sides: Sides, seat: int | None, styler: Styler) -> str:
    """Return the ranks and scores, and a sentence on how the game ended."""
    ranks = [log.result.ranks[first] for first in first_seats(sides)]
    scores = [in_decimals(log.result.scores[first]) for first in first_seats(sides)]
    names = [printable(name) for name in side_names(log.names, sides)]
    width, digits = max(map(len, names)), max(5, *map(len, scores))
    forfeits = {sides[turn.seat]: turn for turn in reversed(log.turns) if turn.forfeit}
    departures = departures_in(log.turns, sides)
    lines = []
    for place in sorted(range(len(names)), key=ranks.__getitem__):
        line = styler(f"{ranks[place]}. {names[place]:<{width}}  {scores[place]:>{digits}}")
        if turn := forfeits.get(place):
            detail = f": {turn.detail}" if turn.detail and seat in (None, turn.seat) else ""
            where = f" in seat {turn.seat}" if has_teams(sides) else ""
            line += styler(printable(f"  forfeit{where}, {turn.forfeit}{detail}"), "bad")
        elif departures[place]:
            line += styler("  resigned")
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
    return "\n".join([*lines, styler(printable(ending), "good")])
