"""Marks one submission, by playing a contest of its own with just the file's benchmark."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from referee.base.text import pick, plural, printable_lines, quote, unknown
from referee.bots.spec import resolve
from referee.contest.file import ContestFile
from referee.contest.marks import Marks
from referee.contest.result import ContestResult
from referee.contest.run import ContestRequest, hold_contest, read_contest_with
from referee.errors import InputError, RunError
from referee.runs.entry_lines import BotLine
from referee.runs.options import Observer, RunOptions

_STDERR_LINES = 10


@dataclass(frozen=True)
class BaselineMark:
    """A submission's result against one baseline. A bot that cannot play has no score."""

    name: str
    mark: float | None
    score: float | None
    low: float | None
    high: float | None
    games: int
    passed: bool | None  # None if there is no pass mark
    in_doubt: bool

    @property
    def in_words(self) -> str:
        """A sentence or two that give the score, and whether it passes."""
        if self.score is None or self.low is None or self.high is None:
            return "It could not play."
        words = (
            f"It scored {self.score:.1%} in {plural(self.games, 'game')}, so its true share is"
            f" likely to be from {self.low:.0%} to {self.high:.0%}."
        )
        if self.mark is not None:
            verdict = "passes" if self.passed else "fails"
            words += f" The pass mark is {100 * self.mark:g}%, so it {verdict}"
            words += ", though luck may have decided that." if self.in_doubt else "."
        return words


@dataclass(frozen=True)
class GradeResult:
    """One submission's marks."""

    name: str
    out: Path
    marks: list[BaselineMark]
    problem: str | None  # why it cannot play, or else how it forfeited
    # What the bot said of that. It is held back if it could give away deals that others will play.
    output: str
    is_broken: bool  # it did not build, or it forfeited every game

    @property
    def passed(self) -> bool:
        """Whether the bot works, and reached every pass mark."""
        return not self.is_broken and all(mark.passed is not False for mark in self.marks)

    @property
    def in_doubt(self) -> bool:
        """Whether luck may have decided any pass or fail."""
        return any(mark.in_doubt for mark in self.marks)

    def to_json(self) -> dict[str, Any]:
        """Return what `grade --json` prints."""
        return {
            "name": self.name,
            "passed": self.passed,
            "in_doubt": self.in_doubt,
            "marks": [asdict(mark) for mark in self.marks],
            "problem": self.problem,
            "output": self.output,
            "out": str(self.out),
        }


def grade_bot(
    path: Path, bot: str | Path, stage: str | None, options: RunOptions, observer: Observer
) -> GradeResult:
    """Mark a bot by the contest file's first benchmark, or by the one called `stage`.

    The file's own entries, roster and other stages play no part.
    """
    contest, options = read_contest_with(path, options, needs_bots=False)
    at, here = _find_benchmark(contest, stage), Path().absolute()
    name = resolve(bot, contest.game.name).name
    spec = str(bot.absolute() if isinstance(bot, Path) else bot)
    contest = replace(
        contest,
        bots=[BotLine(spec, name, base=here)],
        roster=None,
        withdrawn=(),
        disqualified=(),
        stages=[replace(contest.stages[at], advance=None)],
        stage_keys=[contest.stage_keys[at]],
    )
    result = hold_contest(ContestRequest(path), contest, options, observer)
    if not result.finished:
        raise RunError(f"play was stopped before {quote(name)} had its marks")
    [name] = (e.name for e in result.record.entrants if e.name not in result.record.baselines)
    deals_recur = options.seed is not None or bool(contest.stage_keys[0].deals)
    problem, output = _problem_of(result, contest.game.hidden_information and deals_recur)
    forfeited = sum(forfeits.games for forfeits in result.forfeits)
    marks = [_mark_of(name, marks) for marks in result.stages[0].marks]
    return GradeResult(name, result.out, marks, problem, output, forfeited == result.games)


def _find_benchmark(contest: ContestFile, name: str | None) -> int:
    """Return the index of the stage to mark by."""
    found = {stage.name: at for at, stage in enumerate(contest.stages) if stage.baselines}
    if not found:
        raise InputError(
            f"{contest.path} has no benchmark to mark by;"
            " add a stage such as {format: benchmark, against: {random: 60%}}"
        )
    if (chosen := next(iter(found)) if name is None else pick(name, found)) is None:
        raise InputError(f"--stage: {unknown('benchmark', name or '', found)}")
    return found[chosen]


def _mark_of(name: str, marks: Marks) -> BaselineMark:
    score, low, high = marks.shares[name][:3] if name in marks.shares else (None, None, None)
    return BaselineMark(
        name=marks.baseline.name,
        mark=marks.baseline.mark,
        score=score,
        low=low,
        high=high,
        games=marks.played.get(name, 0),
        passed=marks.passed(name),
        in_doubt=marks.is_in_doubt(name),
    )


def _problem_of(result: ContestResult, keeps_secrets: bool) -> tuple[str | None, str]:
    """Return what went wrong with the submission, if anything, and the details."""
    for entrant in result.left_out:
        return f"It cannot play: {entrant.left_out}", printable_lines(
            result.build_output(entrant.name)
        )
    if not result.forfeits:
        return None, ""
    kinds = ", ".join(f"{each.games:,} by {each.kind}" for each in result.forfeits)
    problem = f"Of its {plural(result.games, 'game')}, it forfeited {kinds}."
    return problem, "" if keeps_secrets else printable_lines("\n".join(_details(result)))


def _details(result: ContestResult) -> Iterator[str]:
    """Yield what happened in the first forfeit of each kind, with the end of the bot's stderr."""
    for forfeits in result.forfeits:
        yield forfeits.detail(result.out)
        said = forfeits.stderr(result.out).decode(errors="replace").splitlines()
        yield from (line[:200] for line in said[-_STDERR_LINES:])
