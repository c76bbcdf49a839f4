"""The table of formats."""

from collections.abc import Mapping
from typing import Any

from referee.base.yaml_node import Node
from referee.contest.formats.benchmark import Benchmark
from referee.contest.formats.double_elimination import DoubleElimination
from referee.contest.formats.gauntlet import Gauntlet
from referee.contest.formats.interface import Format
from referee.contest.formats.round_robin import RoundRobin
from referee.contest.formats.single_elimination import SingleElimination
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
    """The keys of every format."""
    return list(dict.fromkeys(key for format in FORMATS.values() for key in format.readers()))


def read_stage(fields: Mapping[str, Node]) -> Format:
    """A stage of the format that `fields` names, and called after it. It reads only its keys."""
    format = FORMATS[fields["format"].choice(FORMATS)]
    readers = format.readers().items()
    values: dict[str, Any] = {key: read(fields[key]) for key, read in readers if key in fields}
    stage = format(format.format, **values)
    if conflict := stage.conflict():
        raise fields["format"].error(conflict)
    return stage
