"""The command `referee grade`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from referee.cli import shared
from referee.cli.run_flags import with_run_flags
from referee.errors import InputError, explain
from referee.runs.options import RunOptions


@with_run_flags(without=("fresh", "deals", "sandbox"))
def grade(
    contest: Annotated[
        Path, Argument(metavar="CONTEST.yaml", help="A contest file that has a benchmark.")
    ],
    bot: Annotated[str, Argument(metavar="BOT", help="A bot, as for `referee play`.")],
    gradescope: Annotated[
        Path | None,
        Option("--gradescope", metavar="FILE", help="Also write Gradescope's results.json here."),
    ] = None,
    stage: Annotated[
        str | None,
        Option("--stage", metavar="NAME", help="The benchmark to mark by. Default: the first."),
    ] = None,
    sandbox: Annotated[
        bool | None,
        Option(
            "--sandbox/--no-sandbox",
            help="Build and run bots in a sandbox. Default: as in the contest.",
            show_default=False,
        ),
    ] = None,
    json: shared.Json = False,
    *,
    options: RunOptions,
) -> None:
    """Mark one submission, for an autograder or CI.

    The bot plays the file's benchmark, as it would in the contest. The file's own bots, roster and
    other stages play no part. The exit status is 0 for a pass, and 1 for a fail or a broken bot. It
    is 2 if no mark could be given, as when a baseline forfeits.

    --json prints name, passed, in_doubt, problem, output, out and marks. A mark has the baseline's
    name and pass mark, and score, low, high, games, passed and in_doubt.

    Examples:
      referee grade class.yaml my_bot
      referee grade class.yaml submission --gradescope results.json
    """
    from referee.contest.one_grade import grade_bot
    from referee.output.gradescope import reserving, write_results
    from referee.output.terminal.contest import GradeProgress
    from referee.output.terminal.grades import print_grade

    progress = GradeProgress()
    try:
        with reserving(gradescope), progress.bar:
            result = grade_bot(contest, bot, stage, replace(options, sandbox=sandbox), progress)
            if gradescope:
                write_results(gradescope, result)
    except Exception as error:
        # The usual status of an error is 1, which here would say that the bot had failed.
        raise InputError(str(explain(error))) from error
    shared.show(result, print_grade, json)
    if not result.passed:
        raise Exit(1)
