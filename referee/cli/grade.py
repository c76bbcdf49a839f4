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
        Path, Argument(metavar="CONTEST.yaml", help="A contest file that has a benchmark stage.")
    ],
    bot: Annotated[
        str,
        Argument(metavar="BOT", help="The bot. `referee play --help` lists the ways to name one."),
    ],
    gradescope: Annotated[
        Path | None,
        Option("--gradescope", metavar="FILE", help="Also write Gradescope's results.json here."),
    ] = None,
    stage: Annotated[
        str | None,
        Option(
            "--stage", metavar="NAME", help="The benchmark stage to play. Default: the first one."
        ),
    ] = None,
    sandbox: Annotated[
        bool | None,
        Option(
            "--sandbox/--no-sandbox",
            help="Whether to build and run bots in a sandbox. Default: as in the contest.",
            show_default=False,
        ),
    ] = None,
    json: shared.Json = False,
    *,
    options: RunOptions,
) -> None:
    """Mark one submission, for an autograder or CI.

    The bot plays the baselines of the contest file's benchmark stage, as it would in the contest.
    The file's own bots, its roster and its other stages are not used.

    The exit status is:
      0  The bot passed
      1  The bot failed, or is broken
      2  No mark could be given, for example because a baseline forfeited

    --json prints:
      name              The bot's name
      passed, in_doubt  Whether it passed, and whether that could be luck
      problem, output   What went wrong with the bot, and the output that shows it
      out               The folder that holds the logs
      marks             A list with an item for each baseline

    A mark has the baseline's name and pass mark, and the fields `score`, `low`, `high`, `games`,
    `passed` and `in_doubt`.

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
