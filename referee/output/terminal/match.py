"""A match's progress and summary."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any, cast

from referee.base.text import plural, printable
from referee.base.units import show_time
from referee.output.terminal.ink import Ink
from referee.output.terminal.run_progress import RunProgress
from referee.output.terminal.traffic import print_last_stderr
from referee.runs.forfeits import Forfeits
from referee.runs.matches.bot_stats import show_stat
from referee.runs.matches.figures import figures_of
from referee.runs.matches.fold import MatchFold
from referee.runs.matches.result import MatchResult, WinsDrawsLosses
from referee.runs.matches.schedule import MatchSchedule
from referee.runs.record import RunRecord
from referee.runs.schedule import Schedule


class MatchProgress(RunProgress):
    def started(self, schedule: Schedule[Any], stored: RunRecord | None) -> None:
        self._schedule = cast(MatchSchedule, schedule)
        new, old, *_ = schedule.record.entrants
        if (new.commit or old.commit) and (new.hash, new.own) == (old.hash, old.own):
            self.warn(
                f"{new.name} and {old.name} have the same files;"
                " to test a change that is already committed, use @HEAD~1"
            )
        self.announce(schedule)
        self.played()

    def played(self) -> None:
        if self.bar.due():
            fold = self._schedule.fold
            self.bar.show(fold.games, fold.record.games, standing_of(fold))


def standing_of(fold: MatchFold) -> str:
    figures, (wins, draws, losses) = fold.evidence.estimate(), fold.tally
    text = f"+{wins} ={draws} -{losses}"
    if figures.elo is not None and figures.elo95 is not None:
        text += f"  Elo {figures.elo:+.0f} ± {figures.elo95:.0f}"
    if test := fold.sprt:
        ratio = fold.evidence.llr(test.elo0, test.elo1)
        text += f"  LLR {ratio:.2f} ({test.lower:.2f}, {test.upper:.2f})"
    return text


def print_summary(result: MatchResult) -> None:
    ink = Ink(sys.stdout)
    first, second = result.players
    bots = f"{first} and {second} against a field" if result.field else f"{first} against {second}"
    title = f"{bots}: {plural(result.games, 'game')} of {result.game}"
    print(ink(printable(title if result.finished else f"{title} so far"), "bold"))
    own = [f"{name}: {text}" for name, text in result.record.own_in_words().items()]
    rows = [*_under("Own settings", own), *figure_rows(result), *_times(result), *_stats(result)]
    print_rows([*rows, ("Logs", str(result.out / "games"))], ink)
    if deals := result.by_deal:
        from referee.output.terminal.by_deal import by_deal_lines

        print("", *by_deal_lines(deals, result.players, ink, 100), sep="\n")
    print_forfeits(result.out, result.forfeit_kinds, ink)
    verdict = result.verdict
    print()
    for sentence in verdict.sentences:
        print(ink(printable(sentence), "bold"))
    for line in verdict.advice:
        print(ink(line))


def print_rows(rows: Iterable[tuple[str, str]], ink: Ink) -> None:
    for label, text in rows:
        print(ink(f"  {label:<14}", "dim") + printable(text))


def print_forfeits(out: Path, kinds: Iterable[Forfeits], ink: Ink) -> None:
    for forfeits in kinds:
        name, kind, games, first = forfeits
        summary = f"{name} forfeited {plural(games, 'game')}, {kind}; see {out / first.log}"
        print(ink(printable(summary), "bad"))
        print(printable(f"  {forfeits.detail(out)}"), flush=True)
        print_last_stderr(name, forfeits.stderr(out))


def _record(tally: WinsDrawsLosses) -> str:
    wins, draws, losses = tally
    return f"{plural(wins, 'win')}, {plural(draws, 'draw')}, {plural(losses, 'loss', 'losses')}"


def _head_to_head(result: MatchResult) -> list[tuple[str, str]]:
    pairs = f"{list(result.pairs or ())} scored 0, ½, 1, 1½ and 2 points"
    rows = [("Games", _record(WinsDrawsLosses(result.wins, result.draws, result.losses)))]
    if any((*result.moving_first, *result.moving_second)):
        rows.append(("Moving first", _record(result.moving_first)))
        rows.append(("Moving second", _record(result.moving_second)))
    return [*rows, ("Pairs", f"{pairs}, without repeats" if result.repeats else pairs)]


def figure_rows(result: MatchResult) -> list[tuple[str, str]]:
    if field := result.record.field:
        records = [f"{name}: {_record(record)}" for name, record in result.records.items()]
        rows = [("Field", field.in_words()), *_under("Games", records)]
    else:
        rows = _head_to_head(result)
    for label, value, remark in figures_of(result):
        rows.append((label, f"{value}  ({remark})" if remark else value))
    if not result.forfeit_kinds:
        rows.append(("Forfeits", "none"))
    return rows


def _times(result: MatchResult) -> list[tuple[str, str]]:
    lines = []
    for name, (_, mean, p99, longest) in result.times.items():
        if mean is not None and p99 is not None and longest is not None:
            text = f"mean {show_time(mean)}, p99 {show_time(p99)}, longest {show_time(longest)}"
            late = result.timeouts[name]
            lines.append(f"{name}: {text}" + f", besides {plural(late, 'timeout')}" * bool(late))
    return _under("Move times", lines)


def _stats(result: MatchResult) -> list[tuple[str, str]]:
    lines = [
        f"{name}: {key} mean {show_stat(mean)}, max {show_stat(largest)}"
        for name, stats in result.stats.items()
        for key, (mean, largest) in stats.items()
    ]
    return _under("Stats", lines)


def _under(label: str, lines: list[str]) -> list[tuple[str, str]]:
    return [("" if number else label, line) for number, line in enumerate(lines)]
