import json
import re
import runpy
from pathlib import Path
from typing import get_args

import pages
import pytest
import yaml
from jsonschema import Draft202012Validator
from playing import FIVES, SAMPLE_LOGS, dealt, position_for, random_log
from support import ROOT, run, run_json

from referee import load_log
from referee.engine.bot_settings import bot_seed
from referee.engine.dialects.native import PROTOCOL_WORDS, START_KEYS
from referee.engine.game_process import find_game
from referee.engine.logs.write import log_text
from referee.errors import ForfeitKind
from referee.games.catalog import BUILT_IN_GAMES
from referee.games.options import format_value

PROTOCOLS = ROOT / "protocols"
SCHEMA = json.loads((PROTOCOLS / "log.schema.json").read_text())
VALIDATOR = Draft202012Validator(SCHEMA)


def text_of(name):
    return (PROTOCOLS / f"{name}.md").read_text("utf-8")


@pytest.mark.parametrize("name", ["wire", *BUILT_IN_GAMES, "seeds", "log", "run-folder"])
def test_the_examples_print_what_the_page_shows(name):
    page = PROTOCOLS / f"{name}.md"
    pages.save_files(PROTOCOLS / "wire.md")
    pages.save_files(page)
    examples = list(pages.commands(page))
    assert examples
    for command, output in examples:
        pages.run_example(command, output)


@pytest.mark.parametrize(("game", "players"), [("dominoes", 2), ("dendoku", 4), (FIVES, 3)])
def test_the_ten_line_bot_plays_any_game_and_its_log_fits_the_schema(game, players):
    pages.save_files(PROTOCOLS / "wire.md")
    assert len(Path("bot.py").read_text().splitlines()[1:]) == 10
    printed = run_json("play", game, "bot.py", *["random"] * (players - 1), "--log", "g.yaml")
    assert all("move" in turn for turn in printed["turns"])
    assert printed == yaml.safe_load(Path("g.yaml").read_text())
    VALIDATOR.validate(printed)
    assert set(printed) <= set(SCHEMA["properties"])


def test_the_schema_takes_stored_and_foreign_logs():
    Draft202012Validator.check_schema(SCHEMA)
    pages.save_files(PROTOCOLS / "log.md")
    for path in [Path("theirs.yaml"), *SAMPLE_LOGS.iterdir()]:
        VALIDATOR.validate(yaml.safe_load(path.read_text("utf-8")))


@pytest.mark.parametrize(
    "change",
    [
        {"format": "referee-log/2"},
        {"players": [{"name": "alone"}]},
        {"turns": [{"seat": 0}]},
        {"turns": [{"seat": 0, "move": "0-0L", "forfeit": "crash"}]},
        {"turns": [{"seat": 0, "move": "0-0L", "at": "start"}]},
        {"turns": [{"seat": 0, "forfeit": "boredom"}]},
        {"result": {"ranks": [1, 2]}},
        {"seed": 7},
    ],
)
def test_the_schema_refuses_a_wrong_shape(change):
    sound = yaml.safe_load(log_text(random_log("dominoes")))
    assert VALIDATOR.is_valid(sound)
    assert not VALIDATOR.is_valid(sound | change)


def test_every_key_word_and_kind_is_on_its_page():
    turn = SCHEMA["properties"]["turns"]["items"]["properties"]
    assert turn["forfeit"]["enum"] == list(get_args(ForfeitKind))
    for key in [*SCHEMA["properties"], *turn, *SCHEMA["properties"]["limits"]["properties"]]:
        assert f"`{key}`" in text_of("log")
    for word in [*PROTOCOL_WORDS, *START_KEYS, *get_args(ForfeitKind)]:
        assert re.search(rf"^\| `{word}[ `]", text_of("wire"), re.M), word


@pytest.mark.parametrize("name", BUILT_IN_GAMES)
def test_a_games_page_has_its_view_deal_and_options(name):
    deal = dealt(name, 1)
    keys = [line.split()[0] for line in position_for(name, deal).state.view(0).splitlines()]
    for key in [*keys, *deal]:
        assert f"\n| `{key}` |" in text_of(name)
    for option in find_game(name).options:
        row = f"| `{option.name}` | `{format_value(option.default)}` | {option.allowed} |"
        assert row in text_of(name)


def test_the_algorithm_on_the_seeds_page_deals_what_the_referee_deals():
    pages.save_files(PROTOCOLS / "seeds.md")
    page = runpy.run_path("deals.py")
    for number, seed in enumerate([*map(str, range(100)), "", "żółw 🐢", "two\nlines"]):
        players = 2 + number % 7
        assert page["dominoes"](seed) == dealt("dominoes", seed)
        assert page["dendoku"](seed, players) == dealt("dendoku", seed, players)
        assert page["bot_seed"](seed, players - 1) == bot_seed(seed, players - 1) < 2**31
    run("match", "dominoes", "random", "heavy", "--games", 4, "--seed", "run", "--out", "out")
    files = sorted(Path("out/games").iterdir())
    seeds = [page["match_game_seed"]("run", number) for number in (1, 1, 2, 2)]
    assert [load_log(file).seed for file in files] == seeds
    VALIDATOR.validate(yaml.safe_load(files[0].read_text()))
