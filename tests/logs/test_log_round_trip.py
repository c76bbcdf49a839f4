import json
import random
from contextlib import suppress
from pathlib import Path

import pytest
import yaml
from hypothesis import example, given, settings
from hypothesis import strategies as st
from playing import SAMPLE_LOGS, random_log

from referee import load_log
from referee.base.yaml_reader import read_yaml
from referee.engine.game_process import find_game
from referee.engine.limits import Limits
from referee.engine.logs import read
from referee.engine.logs.model import Log, Player, Result, Turn
from referee.engine.logs.write import log_text
from referee.engine.replay import game_of, judge
from referee.errors import InputError, LogFault

LOADERS = [yaml.SafeLoader, getattr(yaml, "CSafeLoader", yaml.SafeLoader)]
AWKWARD = [
    "no",
    "010",
    "6:6",
    "~",
    "",
    " a ",
    "1e3",
    "<<",
    "a: b",
    "#",
    '"\\',
    "}\n- {",
    "\x85\u2028",
]
texts = (
    st.text() | st.sampled_from(AWKWARD) | st.text("\"'\\\n\r\t {}[]:,#&*!\0\x7f\ufeff\uffff🐢a")
)


def saved(text):
    path = Path("game.yaml")
    path.write_bytes(text.encode())
    return path


@pytest.mark.parametrize("name", ["dominoes", "dendoku"])
def test_every_log_reads_back_and_replays_to_its_result(name):
    game = find_game(name)
    for seed in range(70):
        players = game.players[seed % len(game.players)]
        unstarted = sorted(random.Random(seed).sample(range(players), seed % 5 % 3))
        log = random_log(name, seed, players, seed % 2 * 0.03, unstarted)
        loaded = load_log(saved(log_text(log)))
        assert loaded == log
        judge(loaded, game)


@settings(max_examples=150)
@given(texts, texts, st.integers(0, 10**11))
@example("\nturns:\n", '- {seat: 0, move: "a", ms: 1.0}\nresult:', 1)
def test_any_text_survives_under_our_reader_and_pyyaml(text, other, us):
    log = Log(
        "game",
        [Player(text, other), Player(other)],
        {other: [text, {text: other}], "n": -3},
        [Turn(0, text, us, other), Turn(1, other, us), Turn(1, forfeit="illegal", detail=text)],
        Result([1, 2], [0, -1], text),
        rules=1,
        options={text: other, "on": True},
        seed=text,
        limits=Limits(clock=False),
        place={"stage": text, "round": 1},
    )
    written = log_text(log)
    assert load_log(saved(written)) == log
    assert load_log(saved(json.dumps(log.to_json()))) == log
    for loader in LOADERS:
        assert yaml.load(written, loader) == log.to_json()


def outcome(load, path):
    try:
        log = load(path)
        return log, log.unknown_keys
    except InputError as error:
        return str(error)


def general(path):
    return read.log_from(read_yaml(path))


def test_our_own_logs_take_the_fast_path(monkeypatch):
    path = SAMPLE_LOGS / "dominoes-blocked.yaml"
    expected = general(path)
    monkeypatch.setattr(read, "_turn", None)
    assert load_log(path) == expected


PLAIN = '\nturns:\n- {seat: 0, move: "0-0L", ms: 1.5}\nresult:'


@pytest.mark.parametrize(
    "extra",
    [f"comment: '{PLAIN} x'\n", f"turns:{PLAIN[7:]} {{}}\n", f"x: 1\n---{PLAIN} {{}}\n", "x: [\n"],
)
def test_the_fast_path_is_not_fooled_by_turns_in_the_wrong_place(extra):
    text = log_text(random_log("dominoes"))
    for path in map(saved, (extra + text, text + extra)):
        assert outcome(load_log, path) == outcome(general, path)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("set: 3\n", "set: 3\n  4\n"),
        ("set: 3\n", "set: 3\nset: 4\n"),
        ("set: 3\n", "set: 3\rround: 2\n"),
        ("set: 3\n", "set: 3\r...\n"),
        ("set: 3\n", "Set: 3\n"),
        ("set: 3\n", "set: \n"),
        ("set: 3\n", "stage: 'a\nset: 3\nb'\n"),
        ("set: 3\n", "round: &a 1\nset: &a 3\nmatch: *a\n"),
        ("set: 3\n", "set: 3\ncolour: red\n"),
        ('seed: "s"\n', "seed: |\n  # s\n"),
        ('seed: "s"\n', "seed: null\n"),
        ('seed: "s"\n', ""),
        ("reason:", "colour: red, reason:"),
    ],
)
def test_a_line_that_only_looks_usual_reads_as_in_the_whole_file(old, new):
    log = random_log("dominoes")
    log.seed, log.place = "s", {"set": 3}
    text = log_text(log)
    assert load_log(saved(text)) == log
    assert old in text
    path = saved(text.replace(old, new))
    assert outcome(load_log, path) == outcome(general, path)


def test_changing_a_log_does_not_change_the_next_that_is_read():
    written = random_log("dominoes")
    written.params, written.place = {0: {"depth": "2"}}, {"set": 1}
    log = load_log(path := saved(log_text(written)))
    for part in (log.players, log.deal["hands"][0], log.place, log.params[0], *log.result[:2]):
        part.clear()
    log.options["target"] = 1
    assert load_log(path) == written


def mutated(text, dice):
    for _ in range(dice.choice([1, 1, 2, 5])):
        lines = text.splitlines(keepends=True)
        at, line = dice.randrange(len(text)), dice.randrange(len(lines))
        token = dice.choice(
            [*"{}[]:,-\"'#&*!|>\\\n\r\t 019.e\0é", "null", "*a", "&a ", "<<: ", "1e99"]
        )
        edits = [
            text[:at] + token + text[at:],
            text[:at] + token + text[at + 1 :],
            text[:at] + text[at + dice.randint(1, 12) :],
            "".join(lines[:line] + lines[line + 1 :]),
            "".join([*lines[:line], dice.choice(lines), *lines[line:]]),
        ]
        text = dice.choice(edits)
    return text


@pytest.mark.parametrize("name", ["dominoes-out", "dendoku-two"])
def test_a_damaged_log_reads_alike_by_both_paths_and_only_ever_gives_a_message(name):
    text, dice = (SAMPLE_LOGS / f"{name}.yaml").read_text("utf-8"), random.Random(name)
    refused = 0
    for _ in range(300):
        path = saved(mutated(text, dice))
        fast = outcome(load_log, path)
        assert fast == outcome(general, path)
        if isinstance(fast, str):
            assert fast.startswith("game.yaml")
            refused += 1
        else:
            with suppress(InputError, LogFault):
                judge(fast[0], game_of(fast[0], "game.yaml"))
    assert 100 < refused < 280


def places(data):
    for key in range(len(data)) if isinstance(data, list) else list(data):
        yield data, key
        if isinstance(data[key], list | dict):
            yield from places(data[key])


@pytest.mark.parametrize("name", ["dominoes", "dendoku"])
def test_a_value_of_the_wrong_kind_anywhere_gives_a_message(name):
    log = random_log(name, unstarted=[0])
    log.limits, log.place = Limits(), {"set": 1}
    data = log.to_json()
    # This turn comes after the end, so no change elsewhere leaves the log sound.
    data["turns"].append({"seat": 1, "move": "x", "ms": 1, "note": "n"})
    for holder, key in list(places(data)):
        if isinstance(key, int) and key > 1:
            continue
        kept = holder[key]
        for holder[key] in (None, True, -1, 10**40, 1.5, "x", [], [[]], {}, {"a": {}}):
            with pytest.raises((InputError, LogFault), match=r"^game\.yaml"):
                loaded = load_log(saved(json.dumps(data)))
                judge(loaded, game_of(loaded, "game.yaml"), "game.yaml")
        holder[key] = kept
