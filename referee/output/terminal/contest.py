"""What `referee tournament` prints: a contest's progress, its summary, and a dry run."""

import shlex
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any, cast

from referee.base.text import plural, printable
from referee.bots.source import Choice
from referee.contest.formats.interface import Format
from referee.contest.grades import full_name
from referee.contest.record import ContestRecord
from referee.contest.result import ContestResult, StageResult
from referee.contest.roster.private import read_identities
from referee.contest.schedule import ContestSchedule
from referee.output.terminal.bracket import bracket_lines
from referee.output.terminal.grades import lines_to_check
from referee.output.terminal.run_progress import RunProgress
from referee.output.terminal.standings import crosstable, final_table, marks_table, stage_table
from referee.output.terminal.style import Styler
from referee.output.terminal.tables import MOST_ROWS, Cell, align, by_deal_lines
from referee.runs.folder.own_files import GRADEBOOK_FILE, GRADES_FILE
from referee.runs.folder.run_folder import STANDINGS_FILE
from referee.runs.record import RunRecord
from referee.runs.schedule import Schedule

if TYPE_CHECKING:
    from referee.checks.dry_run import DryRun, EntryCheck

_PIPED_WIDTH = 120
_OUTPUT_LINES = 6
_STDERR_LINES = 4


class ContestProgress(RunProgress):
    """Shows a contest's new rulings, and then the games played and the round in play."""

    def __init__(self) -> None:
        super().__init__()
        self._choices: dict[str, Choice] = {}

    def chose(self, name: str, choice: Choice) -> None:
        self._choices[name] = choice

    def started(self, schedule: Schedule[Any], stored: RunRecord | None) -> None:
        self._schedule = cast(ContestSchedule, schedule)
        record = self._schedule.record
        self.bar.clear()
        left_out = [entrant for entrant in record.entrants if entrant.left_out]
        if not record.baselines:
            for name, choice in self._choices.items():
                self.bar.say(f"{name} runs {choice}")
            for entrant in left_out:
                self.warn(f"{entrant.name} is left out: {entrant.left_out}")
        elif left_out:  # in a class, a line for each student would bury the other warnings
            count = plural(len(left_out), "entry is", "entries are")
            self.warn(f"{count} left out; the summary says why, and so does --dry-run")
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


class GradeProgress(ContestProgress):
    """Shows the games of `referee grade`, whose result says all else."""

    def started(self, schedule: Schedule[Any], stored: RunRecord | None) -> None:
        self._schedule = cast(ContestSchedule, schedule)
        self.bar.clear()


def print_summary(result: ContestResult) -> None:
    """Print each stage that has begun, any problems, the standings, and what to do next.

    A class's problems come first, since its teacher must act on them.
    """
    styler = Styler(sys.stdout)
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else _PIPED_WIDTH
    begun = [stage for stage in result.stages if stage.started]
    graded = any(stage.finished and stage.marks for stage in begun)
    if graded:
        _print_section(styler, "To check", lines_to_check(result, styler, width))
        _print_problems(result, styler)
    for stage in begun:
        _print_section(
            styler,
            _stage_title(stage.settings, stage.size.entrants),
            _stage_lines(stage, styler, width),
        )
        bots = [line.name for line in stage.standings]
        _print_section(
            styler, f"{stage.name}: by deal", by_deal_lines(stage.by_deal, bots, styler, width)
        )
    if not graded:
        _print_problems(result, styler)
    _print_section(styler, "Own settings", _own_settings(result.record))
    rulings = map(result.record.ruling_in_words, result.record.rulings)
    _print_section(styler, "Rulings", (f"  {printable(words)}" for words in rulings))
    standings = "final standings" if result.finished else "standings so far,"
    title = f"{result.name}: {standings} after {plural(result.games, 'game')}"
    if result.shows_ratings:
        repeats = [styler(f"  {result.repeats_note}", "dim")] if result.repeats else []
        _print_section(styler, title, final_table(result, styler, width) + repeats)
    game = f" --game {shlex.quote(str(result.game_file))}" if result.game_file else ""
    record = result.record
    stop = record.until if not result.finished else None
    until = f" --until {shlex.quote(record.address(stop))}" if stop else ""
    gradebook = result.out / GRADEBOOK_FILE
    stopped = f"after {record.describe(stop)}; go on with a later --until, or none" if stop else ""
    for label, text in (
        ("Seed hash", result.seed_hash),
        ("Digest", result.digest or ""),
        ("Standings", str(result.out / STANDINGS_FILE) if result.finished else ""),
        ("Grades", str(result.out / GRADES_FILE) if graded else ""),
        ("Gradebook", str(gradebook) if graded and gradebook.exists() else ""),
        ("Stopped", stopped),
        ("Publish", f"referee report {shlex.quote(str(result.out))}{until}{game}"),
    ):
        if text:
            print(styler(f"{label:<11}", "dim") + printable(text))


def _print_problems(result: ContestResult, styler: Styler) -> None:
    """Print why each entry was left out, and the forfeits, with any real names."""
    record = result.record
    identities = read_identities(result.out, record.edition) if record.has_roster else None
    named = partial(full_name, identities=identities)
    left_out = (
        line
        for entry in result.left_out
        for line in _problem_lines(
            styler, named(entry.name), entry.left_out or "", result.build_output(entry.name)
        )
    )
    _print_section(styler, "Left out", left_out)
    _print_section(styler, "Forfeits", _forfeit_lines(result, styler, named))


def print_dry_run(found: "DryRun") -> None:
    """Print what a dry run found: the state of each entry, the schedule and a time estimate."""
    styler, record = Styler(sys.stdout), found.record
    _print_section(
        styler, "Entries", (line for entry in found.entries for line in _entry_lines(styler, entry))
    )
    late = [entry.title for entry in found.entries if entry.late]
    lists = {**(found.roster_report.in_words() if found.roster_report else {}), "Marked late": late}
    for heading, lines in lists.items():
        _print_section(styler, heading, (f"  {printable(line)}" for line in lines))
    _print_section(styler, "Own settings", _own_settings(record))
    rows: list[list[Cell]] = [["Stage", "Format", "Bots", "Rounds", "Matches", "Games", "At most"]]
    for stage, size in zip(record.stages, found.sizes, strict=True):
        rows.append([printable(stage.name), stage.format, *(f"{number:,}" for number in size)])
    _print_section(styler, "Schedule", align(rows, (0, 1), styler))
    games = plural(sum(size.games for size in found.sizes), "game")
    if is_open := any(stage.is_sequential for stage in record.stages):
        games = f"at least {games}"
    sandbox = "in a sandbox" if record.settings.sandbox else "with no sandbox"
    summary = f"{record.name}: {len(record.playing):,} bots would play {games}, {sandbox}."
    print(styler(printable(summary), "bold"))
    if found.seconds:
        time, at_once = _rough_duration(found.seconds), plural(found.games_at_once, "game")
        if is_open and (longest := _rough_duration(found.most_seconds)) != time:
            time += f" to {longest}"
        print(f"Estimated time: about {time} on this machine, {at_once} at a time.")


def _rough_duration(seconds: float) -> str:
    if seconds < 100:
        return plural(max(1, round(seconds)), "second")
    if seconds < 100 * 60:
        return plural(round(seconds / 60), "minute")
    return f"{seconds / 3600:,.1f} hours"


def _own_settings(record: RunRecord) -> list[str]:
    return [printable(f"  {name}: {text}") for name, text in record.own_in_words().items()]


def _entry_lines(styler: Styler, entry: "EntryCheck") -> Iterable[str]:
    if entry.problem:
        yield from _problem_lines(
            styler, entry.title, f"{entry.status}: {entry.problem}", entry.output
        )
    else:
        yield f"  {printable(entry.title)}: {styler(entry.status, 'good')}"
    if entry.chosen:
        yield styler(printable(f"    runs {entry.chosen}"), "dim")


def _print_section(styler: Styler, title: str, lines: Iterable[str]) -> None:
    """Print lines under a title, or nothing if there are no lines."""
    if body := list(lines):
        print(styler(printable(title), "bold"), *body, "", sep="\n")


def _stage_title(settings: Format, entrants: int) -> str:
    facts = [settings.format] if settings.name != settings.format else []
    facts += [plural(entrants, "bot")] + [f"tables of {settings.table}"] * (settings.table > 2)
    return f"{settings.name}: {', '.join(facts)}"


def _stage_lines(stage: StageResult, styler: Styler, width: int) -> list[str]:
    """Draw a stage as its format asks: a bracket, marks, or standings with a crosstable."""
    picture = stage.settings.picture
    notes = [
        styler(f"  {line}", "dim")
        for note in stage.notes
        for line in textwrap.wrap(printable(note), max(width - 2, 20), break_on_hyphens=False)
    ]
    if picture == "bracket":
        return bracket_lines(stage.bracket, stage.settings.deciders, styler, width) + notes
    if picture == "marks":
        return marks_table(stage, styler, width) + notes
    if stage.groups:
        _, *lines = (
            line for name in stage.groups for line in _group_lines(stage, name, styler, width)
        )
        return lines + notes
    grid = crosstable(stage, styler, width) if stage.matches else []
    if not grid and picture == "crosstable" and len(stage.matches) > 1:
        grid = [styler("  The crosstable is too wide to show here; referee report has it.", "dim")]
    return stage_table(stage, styler, width) + notes + ([""] if grid else []) + grid


def _group_lines(stage: StageResult, name: str, styler: Styler, width: int) -> list[str]:
    title = styler(f"  Group {name}", "bold")
    return [
        "",
        title,
        *stage_table(stage, styler, width, name),
        *crosstable(stage, styler, width, name),
    ]


def _problem_lines(styler: Styler, name: str, problem: str, output: str) -> Iterator[str]:
    yield f"  {styler(printable(name), 'bad')}: {printable(problem)}"
    yield from _quote(styler, output.strip().splitlines()[:_OUTPUT_LINES])


def _quote(styler: Styler, lines: Iterable[str]) -> Iterator[str]:
    return (styler(f"    │ {line[:200]}", "dim") for line in lines)


def _forfeit_lines(
    result: ContestResult, styler: Styler, named: Callable[[str], str]
) -> Iterator[str]:
    out = result.out
    for forfeits in result.forfeits[:MOST_ROWS]:
        name, kind, games, first = forfeits
        who = styler(printable(named(name)), "bad")
        yield f"  {who}: {plural(games, 'game')}, {printable(kind)}"
        detail, path = printable(forfeits.detail(out)), printable(str(out / first.log))
        yield styler(f"    {detail}\n    {path}", "dim")
        said = forfeits.stderr(out).decode(errors="replace")
        yield from _quote(styler, said.splitlines()[-_STDERR_LINES:])
    if rest := result.forfeits[MOST_ROWS:]:
        yield styler(f"  and {len(rest):,} more, which --json lists", "dim")
