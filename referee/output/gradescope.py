"""Writes one submission's marks as the results.json of a Gradescope autograder.

The format is at https://gradescope-autograders.readthedocs.io/en/latest/specs/
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from referee.base.files import write_whole
from referee.contest.one_grade import BaselineMark, GradeResult
from referee.runs.folder.own_files import prepare_to_write
from referee.version import __version__

_BEGINNING = r'\{"extra_data": \{"referee": '
_DECIMALS = 4


@contextmanager
def reserving(path: Path | None) -> Iterator[None]:
    """Check that results may be written to `path`, and leave none there if the marking fails.

    Otherwise an earlier submission's results, or some that a bot wrote, would be taken for these.
    """
    if path:
        prepare_to_write(path, _BEGINNING)
    try:
        yield
    except BaseException:
        if path:
            path.unlink(missing_ok=True)
        raise


def write_results(path: Path, result: GradeResult) -> None:
    """Write a test for each baseline, worth one point, whose score is the bot's share."""
    tests = [_test(mark, result.is_broken) for mark in result.marks]
    verdict = "Passed." if result.passed else "Failed."
    results = {
        "extra_data": {
            "referee": __version__,
            "passed": result.passed,
            "in_doubt": result.in_doubt,
        },
        "score": round(sum(test["score"] for test in tests), _DECIMALS),
        "output": "\n".join(filter(None, (verdict, result.problem, result.output))),
        "output_format": "text",  # by default it is HTML, and it holds a bot's words
        "tests": tests,
    }
    write_whole(path, json.dumps(results) + "\n")


def _test(mark: BaselineMark, is_broken: bool) -> dict[str, Any]:
    return {
        "name": f"Against {mark.name}",
        "score": round(mark.score or 0.0, _DECIMALS),
        "max_score": 1,
        "status": "failed" if is_broken or mark.passed is False else "passed",
        "output": mark.in_words,
    }
