"""Contest formats: the ways to pair and rank a stage's bots. `FORMATS` lists them.

A format is a pure function from the results so far to the next matches and the standings, so
running, resuming and verifying a contest all reach the same answer. `interface.py` says what a
format must provide, and `stage.py` takes one through its rounds.
"""

from collections.abc import Mapping
from typing import Any

from referee.base.yaml_node import Node
from referee.contest.formats.benchmark import Benchmark
from referee.contest.formats.gauntlet import Gauntlet
from referee.contest.formats.interface import Format
from referee.contest.formats.knockout import DoubleElimination, SingleElimination
from referee.contest.formats.round_robin import RoundRobin
from referee.contest.formats.swiss import Swiss

FORMATS: dict[str, type[Format]] = {
    RoundRobin.format: RoundRobin,
    Gauntlet.format: Gauntlet,
    Swiss.format: Swiss,
    SingleElimination.format: SingleElimination,
    DoubleElimination.format: DoubleElimination,
    Benchmark.format: Benchmark,
}
DEFAULT_FORMAT = RoundRobin.format


def stage_keys() -> list[str]:
    """List the contest file's keys that at least one format accepts in a stage."""
    return list(dict.fromkeys(key for format in FORMATS.values() for key in format.readers()))


def read_stage(fields: Mapping[str, Node]) -> Format:
    """Make a stage from its keys in a contest file or run.yaml.

    The stage is named after its format. Keys that the format does not know are left to the caller.
    """
    format = FORMATS[fields["format"].choice(FORMATS)]
    readers = format.readers().items()
    values: dict[str, Any] = {key: read(fields[key]) for key, read in readers if key in fields}
    stage = format.from_keys(values)
    if conflict := stage.conflict():
        raise fields["format"].error(conflict)
    return stage
