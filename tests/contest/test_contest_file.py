import json
from pathlib import Path

import jsonschema
import pytest
import yaml
from support import ROOT

from referee.base.yaml_node import Node
from referee.contest.file import LIMIT_KEYS, OPTIONAL_KEYS, StageKeys, read_contest_file
from referee.contest.formats import FORMATS, stage_keys
from referee.contest.formats.knockout import SingleElimination
from referee.contest.formats.round_robin import RoundRobin
from referee.engine.limits import ADJUDICATION_KEYS, Limits
from referee.errors import InputError

CLEAN = """\
name: Spring cup
game: dendoku
options: {rack_size: 4}
seed: "007"
limits: {move_time: 500ms, memory: 256MB}
sandbox: false
bots:
  - entries/*
  - {name: "no", bot: late/owls.py}
withdrawn: ["007"]
stages:
  - {name: heats, format: round-robin, table: 4, games: 1000, advance: 8}
  - {name: finals, format: single-elimination, third_place: true}
"""
TYPED = """\
Name: Spring cup
GAME: Dendoku
Options:
    Rack-Size: "4"
Seed: 007
Limits:
    Move Time: 0.5 S
    memory: 256 mb
    bank:
Sandbox: No
Bots:
- entries/*
-
- Name: no
  Bot: late/owls.py
Withdrawn: 007
Disqualified:
Stages:
- Name: heats
  Format: Round_Robin
  Table: 4
  Games: 1,000
  Advance: "8"
- {name: finals, format: Single Elimination, third-place: yes}
"""
SCHEMA = ROOT / "protocols" / "contest.schema.json"


def read(text, encoding="utf-8"):
    Path("cup.yaml").write_bytes(text.encode(encoding))
    return read_contest_file(Path("cup.yaml"))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [(CLEAN, "utf-8"), (TYPED, "utf-8-sig"), (TYPED.replace("\n", "\r\n"), "utf-16")],
)
def test_reads_a_file_however_it_was_typed_and_saved(text, encoding):
    contest = read(text, encoding)
    assert (contest.name, contest.game.name, contest.seed) == ("Spring cup", "dendoku", "007")
    assert (contest.options["rack_size"], contest.sandbox) == (4, False)
    assert contest.limits == Limits(move_ms=500, memory_mb=256)
    assert [line[:2] for line in contest.bots] == [("entries/*", None), ("late/owls.py", "no")]
    assert [node.text() for node in contest.withdrawn] == ["007"]
    assert contest.stages == [
        RoundRobin("heats", games=1000, table=4, advance=8, smaller_tables=(2, 3)),
        SingleElimination("finals", third_place=True),
    ]


def test_only_the_game_and_the_bots_are_needed():
    contest = read("game: dominoes\nbots: entries/*\n")
    assert (contest.name, contest.seed, contest.sandbox) == ("cup", None, None)
    assert contest.stages == [RoundRobin("round-robin")]


def test_stages_with_no_names_get_distinct_ones():
    contest = read("game: dominoes\nbots: [a]\nstages: [swiss, {format: swiss}]\n")
    assert [stage.name for stage in contest.stages] == ["swiss", "swiss 2"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("withdrawn:", "withdrawl:", "line 10: unknown key 'withdrawl'; did you mean 'withdrawn'"),
        ("sandbox:", "Name: again\nsandbox:", "line 6: 'name' is given twice; see line 1"),
        ("game: dendoku", "game: dendoko", "line 2: .*did you mean 'dendoku'"),
        ("rack_size: 4", "rack_size: 40", "line 3: the option rack_size takes 1 to 9"),
        ("500ms", "500", "line 5: move_time: '500' is ambiguous"),
        ("move_time: 500ms", "move_time: 0, bank: 0", "line 5: .*no time to move"),
        ("round-robin", "round-robbin", "line 12: .*did you mean 'round-robin'"),
        ("games: 1000", "games: 0", "line 12: 'games' should be a whole number from 1"),
        ("table: 4", "table: 9", "line 12: dendoku is for 2 to 8 players"),
        ("table: 4", "rounds: 4", "line 12: rounds is for swiss, not round-robin"),
        ("advance: 8", "advance: 1", "line 12: the next stage needs two bots"),
        ("third_place: true", "table: 3", "line 13: single-elimination is head to head"),
        ("name: finals", "name: Heats", "line 13: two stages are called 'Heats'"),
        (", bot: late/owls.py", "", "line 9: 'bot' is missing"),
        ("entries/*", "[a, b]", "line 8: expected a bot"),
        ("entries/*", "*.py", "line 8: .*quotes"),
    ],
)
def test_a_mistake_names_its_line_and_the_fix(old, new, message):
    with pytest.raises(InputError, match=f"cup.yaml, {message}"):
        read(CLEAN.replace(old, new))


def test_refuses_too_many_entrants():
    with pytest.raises(InputError, match="at most 10,000 entrants"):
        read(f"game: dominoes\nbots: {['random'] * 10_001}\n")


def test_the_schema_has_the_readers_keys_and_bounds():
    schema = json.loads(SCHEMA.read_text())
    stage = schema["$defs"]["stage"]["properties"]
    assert set(schema["properties"]) == {"game", "bots", *OPTIONAL_KEYS}
    assert set(schema["properties"]["limits"]["properties"]) == set(LIMIT_KEYS)
    assert set(schema["properties"]["adjudicate"]["properties"]) == set(ADJUDICATION_KEYS)
    assert set(stage) == {"name", "format", "adjudicate", *stage_keys(), *StageKeys._fields}
    assert schema["$defs"]["format"]["enum"] == list(FORMATS)
    readers = {key: read for format in FORMATS.values() for key, read in format.readers().items()}
    bounded = [key for key in readers if stage[key]["type"] == "integer"]
    assert bounded
    for key in bounded:
        bounds = f"from {stage[key]['minimum']:,} to {stage[key]['maximum']:,}"
        with pytest.raises(InputError, match=bounds + r"(?!,?\d)"):
            readers[key](Node("-1", "cup.yaml", 1))


def test_the_schema_and_the_reader_take_every_documented_file():
    validator = jsonschema.Draft202012Validator(json.loads(SCHEMA.read_text()))
    pages = [(ROOT / page).read_text() for page in ("protocols/contest.md", "docs/contests.md")]
    blocks = [part.partition("```")[0] for page in pages for part in page.split("```yaml\n")[1:]]
    files = [CLEAN, (ROOT / "docs/examples/contest.yaml").read_text()]
    files += [block for block in blocks if "\nbots:" in block]
    assert len(files) >= 4
    for text in files:
        validator.validate(yaml.safe_load(text))
        assert read(text).stages
    for old, new in [("table: 4", "rounds: 4"), ("500ms", "500"), ("seed:", "sead:")]:
        assert not validator.is_valid(yaml.safe_load(CLEAN.replace(old, new)))
