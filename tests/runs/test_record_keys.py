"""A field of run.yaml is declared once, and is then written, read and checked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, NamedTuple

import pytest
import yaml
from support import ROOT

from referee.base.yaml_reader import parse_yaml
from referee.base.yaml_writer import document
from referee.checks.audit import SCHEDULES
from referee.errors import InputError
from referee.runs.keys import Key, read_keys, write_keys
from referee.runs.record import run_kind

STORED_RUNS = sorted(file.parent for file in (ROOT / "tests").rglob("run.yaml"))


class Place(NamedTuple):
    row: Annotated[int, Key(least=1)]
    label: str | None = None


@dataclass(frozen=True, kw_only=True)
class Sample:
    place: Annotated[Place, Key(flat=True)]
    title: Annotated[str, Key(name="name")]
    on: Annotated[bool, Key(always=True)] = False
    share: float = 0.5
    others: Sequence[Place] = ()
    notes: Mapping[str, str | None] = field(default_factory=dict)


def read(text):
    return read_keys(Sample, parse_yaml(text, "run.yaml"))


def test_defaults_are_left_out_and_everything_comes_back():
    plain = Sample(place=Place(1), title="no")
    assert write_keys(plain) == {"row": 1, "name": "no", "on": False}
    full = Sample(
        place=Place(2, "007"), title="x", on=True, share=2.5, others=[Place(3)], notes={"a": None}
    )
    for sample in (plain, full):
        assert read(document(write_keys(sample))) == sample


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("row: 1\nname: x", "'on' is missing"),
        ("name: x\non: true\nrow: 0", "line 3: 'row' should be a whole number from 1 up"),
        ("row: 1\nname: x\non: true\nshar: 1", "line 4: unknown key 'shar'; did you mean 'share'"),
        ("row: 1\nname: x\non: true\nothers: [{label: a}]", "line 4: 'row' is missing"),
    ],
)
def test_a_wrong_key_is_refused_with_its_line(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize("out", STORED_RUNS, ids=lambda out: f"{out.parent.name}/{out.name}")
def test_a_released_record_is_written_back_with_the_same_content(out):
    record = SCHEDULES[run_kind(out, SCHEDULES)].record_type.read(out)
    written = yaml.safe_load(document(record.to_json()))
    assert written == yaml.safe_load((out / "run.yaml").read_bytes())
