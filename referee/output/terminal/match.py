"""What `referee match` prints: a match's progress and summary."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any, cast

from referee.base.text import plural, printable
from referee.base.units import show_time
from referee.engine.bot_settings import BotSettings
from referee.engine.limits import Limits
from referee.engine.time_control import show_time_control
from referee.output.terminal.run_progress import RunProgress
from referee.output.terminal.style import Styler
from referee.output.terminal.traffic import print_last_stderr
from referee.runs.matches.bot_stats import format_stat
from referee.runs.matches.result import MatchResult, WinsDrawsLosses
from referee.runs.matches.schedule import MatchSchedule
from referee.runs.matches.scorer import MatchScorer
from referee.runs.record import RunRecord
from referee.runs.result import Forfeits
from referee.runs.schedule import Schedule


class MatchProgress(RunProgress):
    """Shows the games played and the score so far."""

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
            scorer = self._schedule.scorer
            self.bar.show(scorer.games, scorer.record.games, standing_of(scorer))


def standing_of(scorer: MatchScorer) -> str:
    """Return the score so far in one line, with Elo and the SPRT's ratio if there are any."""
    figures, (wins, draws, losses) = scorer.evidence.estimate(), scorer.tally
    text = f"+{wins} ={draws} -{losses}"
    if figures.elo is not None and figures.elo95 is not None:
        text += f"  Elo {figures.elo:+.0f} ± {figures.elo95:.0f}"
    if test := scorer.sprt:
        ratio = scorer.evidence.llr(test.elo0, test.elo1, test.model)
        text += f"  LLR {ratio:.2f} ({test.lower:.2f}, {test.upper:.2f})"
    return text


def print_summary(result: MatchResult) -> None:
    """Print a match's figures, its forfeits and its verdict."""
    styler = Styler(sys.stdout)
    first, second = result.players
    bots = f"{first} and {second} against a field" if result.field else f"{first} against {second}"
    title = f"{bots}: {plural(result.games, 'game')} of {result.game}"
    print(styler(printable(title if result.finished else f"{title} so far"), "bold"))
    own = [f"{name}: {text}" for name, text in result.record.own_in_words().items()]
    rows = [
        *_conditions(result),
        *_label_first("Own settings", own),
        *figure_rows(result),
        *_times(result),
        *_stats(result),
    ]
    print_rows([*rows, ("Logs", str(result.out / "games"))], styler)
    if deals := result.by_deal:
        from referee.output.terminal.tables import by_deal_lines

        print("", *by_deal_lines(deals, result.players, styler, 100), sep="\n")
    print_forfeits(result.out, result.forfeit_kinds, styler)
    verdict = result.verdict
    print()
    for sentence in verdict.sentences:
        print(styler(printable(sentence), "bold"))
    for line in verdict.advice:
        print(styler(line))


def print_rows(rows: Iterable[tuple[str, str]], styler: Styler) -> None:
    """Print labels and their text in two columns."""
    for label, text in rows:
        print(styler(f"  {label:<14}", "dim") + printable(text))


def print_forfeits(out: Path, kinds: Iterable[Forfeits], styler: Styler) -> None:
    """Print each bot's forfeits by kind, with the detail and stderr of the first such game."""
    for forfeits in kinds:
        print(styler(printable(forfeits.summary(out)), "bad"))
        print(printable(f"  {forfeits.detail(out)}"), flush=True)
        print_last_stderr(forfeits.name, forfeits.stderr(out))


def _conditions(result: MatchResult) -> list[tuple[str, str]]:
    """Return rows for a chess match's time control, and for any rules of adjudication."""
    shared, rows = result.record.settings.limits, []
    if result.game == "chess":
        clocks = {name: _clock(own) for name, own in result.record.limits_by_bot().items()}
        distinct = list(set(clocks.values()))
        by_bot = [f"{name}: {clock}" for name, clock in clocks.items()]
        rows += _label_first("Time control", by_bot if distinct[1:] else distinct)
    return [*rows, ("Adjudication", shared.adjudication_in_words())] if shared.adjudicates else rows


def _clock(limits: Limits) -> str:
    if not limits.clock:
        return "none"
    if not limits.move_ms:
        return show_time_control(limits)
    fields = {key: value for key, value in limits.to_json().items() if value}
    del fields["start_ms"], fields["memory_mb"]
    return BotSettings(limits=fields).in_words(clock=True)


def _record(tally: WinsDrawsLosses) -> str:
    wins, draws, losses = tally
    return f"{plural(wins, 'win')}, {plural(draws, 'draw')}, {plural(losses, 'loss', 'losses')}"


def _head_to_head(result: MatchResult) -> list[tuple[str, str]]:
    pairs = "how many pairs of games scored 0, ½, 1, 1½ and 2 points"
    rows = [("Games", _record(WinsDrawsLosses(result.wins, result.draws, result.losses)))]
    if any((*result.moving_first, *result.moving_second)):
        rows.append(("Moving first", _record(result.moving_first)))
        rows.append(("Moving second", _record(result.moving_second)))
    pairs += ", without repeats" if result.repeats else ""
    return [*rows, ("Pairs", f"{list(result.pairs or ())}  ({pairs})")]


def figure_rows(result: MatchResult) -> list[tuple[str, str]]:
    """Return the labels and text of a match's records and statistics, for `print_rows`."""
    if field := result.record.field:
        records = [f"{name}: {_record(record)}" for name, record in result.records.items()]
        rows = [("Field", field.in_words()), *_label_first("Games", records)]
    else:
        rows = _head_to_head(result)
    for label, value, remark in result.figures:
        rows.append((label, f"{value}  ({remark})" if remark else value))
    if not result.forfeit_kinds:
        rows.append(("Forfeits", "none"))
    return rows


def _times(result: MatchResult) -> list[tuple[str, str]]:
    lines = []
    for name, (_, mean, p99, longest) in result.times.items():
        if mean is not None and p99 is not None and longest is not None:
            text = f"mean {show_time(mean)}, 99% within {show_time(p99)}"
            text += f", longest {show_time(longest)}"
            late = result.timeouts[name]
            lines.append(f"{name}: {text}" + f", besides {plural(late, 'timeout')}" * bool(late))
    return _label_first("Move times", lines)


def _stats(result: MatchResult) -> list[tuple[str, str]]:
    lines = [
        f"{name}: {key} mean {format_stat(mean)}, max {format_stat(largest)}"
        for name, stats in result.shown_stats.items()
        for key, (mean, largest) in stats.items()
    ]
    return _label_first("Stats", lines)


def _label_first(label: str, lines: list[str]) -> list[tuple[str, str]]:
    """Make rows for `print_rows`, of which only the first has the label."""
    return [("" if number else label, line) for number, line in enumerate(lines)]
