"""Which bot a word means, and what it is called."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from authoring import said_by, scripted_bot, write, write_folder, write_zip
from support import run, run_json

from referee.bots.languages import LANGUAGES
from referee.bots.spec import load, load_seats, path_spec, resolve
from referee.errors import InputError


def names(*specs):
    return list(load_seats(specs, "dominoes", alone=False))


def test_a_bare_word_is_a_sample_of_that_game():
    assert resolve("heavy", "dominoes").sample
    assert resolve("random", "any-other-game").sample
    with pytest.raises(InputError, match="no bot 'heavy'"):
        resolve("heavy", "dendoku")


@pytest.mark.parametrize("spec", ["heavy", "Mine=heavy"])
def test_a_sample_that_is_also_a_path_is_refused_with_both_spellings(spec):
    write("heavy/main.py", "print('local')")
    with pytest.raises(InputError, match=r"\./heavy .* sample:heavy"):
        resolve(spec, "dominoes")
    assert said_by("./heavy") == "local"
    assert resolve("sample:heavy", "dominoes").sample


@pytest.mark.parametrize("folder", ["heavy", "human", "-x", "~", "plain", "a=b"])
def test_the_spelling_offered_for_a_path_means_that_path(folder):
    write(Path(folder, "main.py").absolute())
    spec = path_spec(Path(folder), "dominoes")
    assert not spec.startswith("-")
    assert resolve(spec, "dominoes").target == Path(folder).absolute()


def test_a_path_comes_before_a_name_and_a_name_before_a_command():
    write("b.py", "print('named')")
    assert (names("a=b.py"), said_by("a=b.py")) == (["a"], "named")
    write("a=b.py", "print('path')")
    assert (names("a=b.py"), said_by("a=b.py")) == (["a=b"], "path")
    assert names("python b.py --depth=3", "X=python b.py y=z") == ["b", "X"]
    write("python b.py", "print('spaced')")
    assert said_by("python b.py") == "spaced"


def test_default_names():
    write("bots/one.v2.py")
    write("bots/two/main.py")
    write_zip("three.zip", {"inner/main.py": ""})
    specs = ("bots/one.v2.py", "bots/two/", "three.zip", "sample:heavy", "human")
    assert names(*specs) == ["one.v2", "two", "three", "heavy", "human"]


def test_the_current_folder_goes_by_its_name(monkeypatch):
    monkeypatch.chdir(write("owl/main.py").parent)
    assert names(".") == ["owl"]


def test_colliding_names_take_their_folder_and_then_a_number():
    for path in ("old/bot.py", "new/bot.py", "new/bot.sh", "random-2.py"):
        write(path)
    assert names("old/bot.py", "new/bot.py") == ["old/bot", "new/bot"]
    assert names("python old/bot.py", "new/bot.py") == ["old/bot", "new/bot"]
    assert names("new/bot.py", "new/bot.sh") == ["bot", "bot-2"]
    assert names("random", "random", "random-2.py") == ["random", "random-3", "random-2"]
    assert names("old/bot.py", "bot=random") == ["old/bot", "bot"]
    with pytest.raises(InputError, match="both named 'a'"):
        names("a=random", "a=heavy")


def test_the_name_in_bot_yaml_yields_to_the_user_and_to_a_contest():
    write_folder("entry", {"bot.yaml": "name: Night Owl", "main.py": ""})
    assert names("entry", "Mine=entry") == ["Night Owl", "Mine"]
    assert load(resolve("entry", "dominoes"), alone=True, own_name=False).name == "entry"


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("haevy", "did you mean 'heavy'"),
        ("sample:haevy", "did you mean 'heavy'"),
        ("bots/mien.py", "did you mean 'bots/mine.py'"),
        ("python bots/gone.py", "bots/gone.py, which is missing"),
        ("python -u bots/gone.py", "bots/gone.py, which is missing"),
        ("python 'bots/mine.py", "no closing quotation"),
        ("", "is not a bot"),
        ("A=", "is not a bot"),
        ("A= ", "is not a bot"),
        ("x" * 5000, "no bot"),
    ],
    ids=lambda value: value[:24],
)
def test_what_is_not_there_is_refused(spec, message):
    write("bots/mine.py")
    with pytest.raises(InputError, match=message):
        resolve(spec, "dominoes")


def test_a_missing_bot_stops_a_match_before_any_play():
    assert "gone.py" in run("match", "dominoes", "gone.py", "random", expect=2).stderr
    assert not Path("referee-out").exists()


def test_awkward_paths_play(sandbox):
    bot = scripted_bot("my bots/Zoë's 机器人.py")
    log = run_json("play", "dominoes", bot, "random", *["--sandbox"] * sandbox)
    assert log["players"][0]["name"] == "Zoë's 机器人"
    assert log["result"]["reason"] != "forfeit"


def test_a_game_of_samples_imports_nothing_that_builds():
    command = [sys.executable, "-v", "-m", "referee", "play", "dominoes"]
    said = subprocess.run([*command, "heavy", "random"], capture_output=True, text=True, check=True)
    imported = set(re.findall(r"^import '([\w.]+)'", said.stderr, re.MULTILINE))
    languages = {name for name in LANGUAGES if f"referee.bots.languages.{name}" in imported}
    assert languages == {"python"}
    unneeded = ("archive", "cache", "command_line", "folders", "manifest")
    assert not imported & {"yaml", *(f"referee.bots.{name}" for name in unneeded)}


def test_an_engine_is_looked_for_in_debians_folder_after_the_path(tmp_path, monkeypatch):
    for folder in ("games", "bin"):
        write(f"{folder}/some-engine", f"#!/bin/sh\necho {folder}\n", 0o755)
    monkeypatch.setattr("referee.bots.runnable.ENGINE_FOLDER", str(tmp_path / "games"))
    assert said_by("some-engine") == "games"
    monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=":")
    assert said_by("some-engine") == "bin"
