"""What `referee league` prints: a league's progress and its table."""

import shutil
import sys
from itertools import combinations, pairwise
from math import comb
from textwrap import wrap
from typing import Any, cast

from referee.base.text import plural, printable
from referee.base.units import show_chance
from referee.output.terminal.run_progress import RunProgress
from referee.output.terminal.style import Styler
from referee.output.terminal.tables import LONGEST_NAME, SHORTEST_NAME, Cell, align, clip_name
from referee.runs.leagues.record import LeagueRecord
from referee.runs.leagues.result import LeagueRating, LeagueResult
from referee.runs.leagues.schedule import LeagueSchedule
from referee.runs.record import RunRecord
from referee.runs.schedule import Schedule

_MOST_RETIRED = 12
_MOST_NOTES = 10
_MOST_LEADS = 10
_BESIDE_NAMES = 62  # the width of the other columns


class LeagueProgress(RunProgress):
    """Shows which bots join or retire, and then the games that this command has played."""

    def started(self, schedule: Schedule[Any], stored: RunRecord | None) -> None:
        self._schedule = league = cast(LeagueSchedule, schedule)
        self._before = league.games
        self.bar.clear()
        if stored:
            self._tell_changes(cast(LeagueRecord, stored), league.record)
        if league.wanted:
            self.out = league.out
            self.bar.say(f"Playing {plural(league.wanted - league.games, 'game')} in {self.out}")

    def _tell_changes(self, stored: LeagueRecord, record: LeagueRecord) -> None:
        for place in sorted(set(record.active) - set(stored.active)):
            name, number = record.labels[place], record.numbers[place]
            verb = "is back" if place < len(stored.versions) else "joins"
            is_only = [version.name for version in record.versions].count(name) == 1
            self.bar.say(f"{name} {verb}" + ("" if is_only else f" as version {number}"))
        for name in stored.playing:
            if name not in record.playing:
                self.bar.say(f"{name} retires")

    def played(self) -> None:
        if self.bar.due():
            league, before = self._schedule, self._before
            text = f"round {len(league.record.rounds):,}"
            self.bar.show(league.games - before, league.wanted - before, text)


def print_table(result: LeagueResult) -> None:
    """Print a league's ratings, with notes on broken uploads and forfeits."""
    styler, record = Styler(sys.stdout), result.record
    field = f"{plural(len(record.active), 'bot')} in play"
    field += f", at tables of {record.table}" if record.table > 2 else ""
    title = f"A league of {result.game}: {plural(result.games, 'game')}, {field}"
    print(styler(printable(title), "bold"))
    versions = zip(record.labels, record.versions, strict=True)
    retired = [label for label, version in versions if not version.active]
    hidden, ranks = set(retired[:-_MOST_RETIRED]), result.ranks
    shown = [line for line in result.ratings if line.name not in hidden]
    room = shutil.get_terminal_size().columns - _BESIDE_NAMES
    width = min(max(room, SHORTEST_NAME), LONGEST_NAME)
    rows: list[list[Cell]] = [["#", "Bot", "Elo", "95% interval", "Best", "Games", "W-D-L", ""]]
    for line in shown:
        number = line.name.removeprefix(line.bot)
        name = clip_name(line.bot, width - len(number), (other.bot for other in shown)) + number
        cells = (str(ranks.get(line.name, "")), name, *_figures(line, len(ranks)))
        rows.append([(text, "" if line.active else "dim") for text in cells])
    print(*align(rows, (1, 7), styler), sep="\n")
    own = record.own_in_words()
    notes = [f"{line.name}: {own[line.name]}" for line in shown if line.name in own]
    if hidden:
        notes.append(
            f"--json and standings.csv have {plural(len(hidden), 'earlier version')} more."
        )
    if result.intervals_note:
        notes.append(result.intervals_note)
    if result.repeats:
        notes.append(f"{result.repeats_note} A league made with more --deals has fewer.")
    for note in notes:
        print(styler(printable(f"  {note}"), "dim"))
    _print_verdicts(result, styler, width)
    faults = [f"{name}'s last upload is broken: {why}" for name, why in result.refused.items()]
    for forfeits in sorted(result.forfeit_kinds, key=lambda each: -each.games):
        faults.append(forfeits.summary(result.out))
    for fault in faults[:_MOST_NOTES]:
        print(styler(printable(fault), "bad"))
    if faults[_MOST_NOTES:]:
        print(styler(f"…and {len(faults) - _MOST_NOTES:,} more, which --json lists.", "dim"))


def _print_verdicts(result: LeagueResult, styler: Styler, width: int) -> None:
    """Print who is the best, and who is stronger in each pair, or in the leading neighbours."""
    if not (verdict := result.verdict):
        return
    names = list(result.ranks)
    is_all = comb(len(names), 2) <= _MOST_LEADS
    rows: list[list[Cell]] = [["Bot", "Against", "Lead", "95% interval", ""]]
    for pair in combinations(names, 2) if is_all else pairwise(names[: _MOST_LEADS + 1]):
        lead = result.compare(*pair)
        shown = (clip_name(name, width, names) for name in pair)
        word = lead.verdict, "good" if lead.verdict == "stronger" else "dim"
        rows.append([*shown, _format_elo(lead.elo), _format_interval(lead.low, lead.high), word])
    print("", *align(rows, (0, 1, 4), styler), sep="\n")
    if not is_all:
        print(styler("  --json and referee report have the other pairs.", "dim"))
    columns = shutil.get_terminal_size().columns
    print(*wrap(printable(verdict), max(columns, 20), break_on_hyphens=False), sep="\n")


def _figures(line: LeagueRating, ranked: int) -> tuple[str, ...]:
    return (
        _format_elo(line.elo),
        _format_interval(line.low, line.high),
        show_chance(line.chance_best) if line.chance_best is not None and ranked > 1 else "",
        f"{line.games:,}",
        f"{line.wins}-{line.draws}-{line.losses}",
        "retired" if not line.active else f"version {line.version}" if line.version > 1 else "",
    )


def _format_interval(low: float | None, high: float | None) -> str:
    return "" if low is None else f"{_format_elo(low)} to {_format_elo(high)}"


def _format_elo(elo: float | None) -> str:
    return "" if elo is None else f"{round(elo):+}" if round(elo) else "0"
