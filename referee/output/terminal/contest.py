"""A contest's progress and summary."""

import shlex
import shutil
import sys
import textwrap
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, cast

from referee.base.text import plural, printable
from referee.bots.source import Choice
from referee.contest.formats.interface import Format
from referee.contest.grades import GRADES_FILE
from referee.contest.record import ContestRecord
from referee.contest.result import ContestResult, StageResult
from referee.contest.schedule import ContestSchedule
from referee.output.terminal.bracket import bracket_lines
from referee.output.terminal.by_deal import by_deal_lines
from referee.output.terminal.ink import Ink
from referee.output.terminal.run_progress import RunProgress
from referee.output.terminal.standings import (
    MOST_ROWS,
    Cell,
    aligned,
    crosstable,
    final_table,
    marks_table,
    stage_table,
)
from referee.runs.folder.run_folder import STANDINGS_FILE
from referee.runs.record import RunRecord
from referee.runs.schedule import Schedule

if TYPE_CHECKING:
    from referee.checks.dry_run import DryRun, EntryCheck

_PIPED_WIDTH = 120
_OUTPUT_LINES = 6
_STDERR_LINES = 4


class ContestProgress(RunProgress):
    def chose(self, name: str, choice: Choice) -> None:
        self.bar.say(f"{name} runs {choice}")

    def started(self, schedule: Schedule[Any], stored: RunRecord | None) -> None:
        self._schedule = cast(ContestSchedule, schedule)
        record = self._schedule.record
        self.bar.clear()
        for entrant in record.entrants:
            if entrant.left_out:
                self.warn(f"{entrant.name} is left out: {entrant.left_out}")
        earlier = len(cast(ContestRecord, stored).rulings) if stored else 0
        for ruling in record.rulings[earlier:]:
            self.bar.say(f"Ruling: {record.ruling_in_words(ruling)}")
        self.announce(schedule, f"Playing {record.name}")
        self.bar.say(f"Seed hash: {record.seed_hash}")

    def paired(self) -> None:
        schedule = self._schedule
        self._games, self._planned = schedule.games, schedule.planned_games
        self._place = schedule.record.describe(schedule.position)
        self._show()

    def played(self) -> None:
        self._games += 1
        self._show()

    def _show(self) -> None:
        if self.bar.due():
            self.bar.show(self._games, self._planned, self._place)


def print_summary(result: ContestResult) -> None:
    ink = Ink(sys.stdout)
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else _PIPED_WIDTH
    for stage in (stage for stage in result.stages if stage.started):
        _section(ink, _stage_title(stage.settings, stage.size.entrants), _stage(stage, ink, width))
        bots = [line.name for line in stage.standings]
        _section(ink, f"{stage.name}: by deal", by_deal_lines(stage.by_deal, bots, ink, width))
    left_out = (
        line
        for entry in result.left_out
        for line in _problem(ink, entry.name, entry.left_out or "", result.build_output(entry.name))
    )
    _section(ink, "Left out", left_out)
    _section(ink, "Own settings", _own_settings(result.record))
    _section(ink, "Forfeits", _forfeits(result, ink))
    rulings = map(result.record.ruling_in_words, result.record.rulings)
    _section(ink, "Rulings", (f"  {printable(words)}" for words in rulings))
    standings = "final standings" if result.finished else "standings so far,"
    title = f"{result.name}: {standings} after {plural(result.games, 'game')}"
    repeats = [ink(f"  {result.repeats_note}", "dim")] if result.repeats else []
    _section(ink, title, final_table(result, ink, width) + repeats)
    game = f" --game {shlex.quote(str(result.game_file))}" if result.game_file else ""
    record = result.record
    stop = record.until if not result.finished else None
    until = f" --until {shlex.quote(record.address(stop))}" if stop else ""
    graded = any(stage.finished and stage.marks for stage in result.stages)
    stopped = f"after {record.describe(stop)}; go on with a later --until, or none" if stop else ""
    for label, text in (
        ("Seed hash", result.seed_hash),
        ("Digest", result.digest or ""),
        ("Standings", str(result.out / STANDINGS_FILE) if result.finished else ""),
        ("Grades", str(result.out / GRADES_FILE) if graded else ""),
        ("Stopped", stopped),
        ("Publish", f"referee report {shlex.quote(str(result.out))}{until}{game}"),
    ):
        if text:
            print(ink(f"{label:<11}", "dim") + printable(text))


def print_dry_run(found: "DryRun") -> None:
    ink, record = Ink(sys.stdout), found.record
    _section(ink, "Entries", (line for entry in found.entries for line in _entry(ink, entry)))
    late = [entry.title for entry in found.entries if entry.late]
    lists = {**(found.roll_call.in_words() if found.roll_call else {}), "Marked late": late}
    for heading, lines in lists.items():
        _section(ink, heading, (f"  {printable(line)}" for line in lines))
    _section(ink, "Own settings", _own_settings(record))
    rows: list[list[Cell]] = [["Stage", "Format", "Bots", "Rounds", "Matches", "Games", "At most"]]
    for stage, size in zip(record.stages, found.sizes, strict=True):
        rows.append([printable(stage.name), stage.format, *(f"{number:,}" for number in size)])
    _section(ink, "Schedule", aligned(rows, (0, 1), ink))
    games = plural(sum(size.games for size in found.sizes), "game")
    sandbox = "in a sandbox" if record.settings.sandbox else "with no sandbox"
    summary = f"{record.name}: {len(record.playing):,} bots would play {games}, {sandbox}."
    print(ink(printable(summary), "bold"))
    if found.seconds:
        time, at_once = _rough(found.seconds), plural(found.games_at_once, "game")
        print(f"Estimated time: about {time} on this machine, {at_once} at a time.")


def _rough(seconds: float) -> str:
    if seconds < 100:
        return plural(max(1, round(seconds)), "second")
    if seconds < 100 * 60:
        return plural(round(seconds / 60), "minute")
    return f"{seconds / 3600:,.1f} hours"


def _own_settings(record: RunRecord) -> list[str]:
    return [printable(f"  {name}: {text}") for name, text in record.own_in_words().items()]


def _entry(ink: Ink, entry: "EntryCheck") -> Iterable[str]:
    if entry.problem:
        yield from _problem(ink, entry.title, f"{entry.status}: {entry.problem}", entry.output)
    else:
        yield f"  {printable(entry.title)}: {ink(entry.status, 'good')}"
    if entry.chosen:
        yield ink(printable(f"    runs {entry.chosen}"), "dim")


def _section(ink: Ink, title: str, lines: Iterable[str]) -> None:
    if body := list(lines):
        print(ink(printable(title), "bold"), *body, "", sep="\n")


def _stage_title(settings: Format, entrants: int) -> str:
    facts = [settings.format] if settings.name != settings.format else []
    facts += [plural(entrants, "bot")] + [f"tables of {settings.table}"] * (settings.table > 2)
    return f"{settings.name}: {', '.join(facts)}"


def _stage(stage: StageResult, ink: Ink, width: int) -> list[str]:
    picture = stage.settings.picture
    notes = [
        ink(f"  {line}", "dim")
        for note in stage.notes
        for line in textwrap.wrap(printable(note), max(width - 2, 20), break_on_hyphens=False)
    ]
    if picture == "bracket":
        return bracket_lines(stage.bracket, stage.settings.deciders, ink, width) + notes
    if picture == "marks":
        return marks_table(stage, ink, width) + notes
    if stage.groups:
        _, *lines = (line for name in stage.groups for line in _group(stage, name, ink, width))
        return lines + notes
    grid = crosstable(stage, ink, width) if stage.matches else []
    if not grid and picture == "crosstable" and len(stage.matches) > 1:
        grid = [ink("  The crosstable is too wide to show here; referee report has it.", "dim")]
    return stage_table(stage, ink, width) + notes + ([""] if grid else []) + grid


def _group(stage: StageResult, name: str, ink: Ink, width: int) -> list[str]:
    title = ink(f"  Group {name}", "bold")
    return ["", title, *stage_table(stage, ink, width, name), *crosstable(stage, ink, width, name)]


def _problem(ink: Ink, name: str, problem: str, output: str) -> Iterator[str]:
    yield f"  {ink(printable(name), 'bad')}: {printable(problem)}"
    yield from _quoted(ink, output.strip().splitlines()[:_OUTPUT_LINES])


def _quoted(ink: Ink, lines: Iterable[str]) -> Iterator[str]:
    return (ink(f"    │ {line[:200]}", "dim") for line in lines)


def _forfeits(result: ContestResult, ink: Ink) -> Iterator[str]:
    out = result.out
    for forfeits in result.forfeits[:MOST_ROWS]:
        name, kind, games, first = forfeits
        yield f"  {ink(printable(name), 'bad')}: {plural(games, 'game')}, {printable(kind)}"
        detail, path = printable(forfeits.detail(out)), printable(str(out / first.log))
        yield ink(f"    {detail}\n    {path}", "dim")
        said = forfeits.stderr(out).decode(errors="replace")
        yield from _quoted(ink, said.splitlines()[-_STDERR_LINES:])
    if rest := result.forfeits[MOST_ROWS:]:
        yield ink(f"  and {len(rest):,} more, which --json lists", "dim")
