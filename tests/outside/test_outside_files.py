"""An outside game's YAML file: its keys, its command, and which files are part of the game."""

from pathlib import Path

import pytest
from outside_kit import PERFECT, heap, play, write
from support import run

import referee
from referee.bots.game_files import game_hash, game_source
from referee.engine.game_process import find_game
from referee.errors import InputError
from referee.games.outside.program import Program


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("name: x", "either a `judge` or a `runner`"),
        ("judge: a\nrunner: b {bots}", "either a `judge` or a `runner`"),
        ("jugde: a", "did you mean 'judge'"),
        ("game: dominoes\nbots: [random]", "is not a game"),
        ("judge: a\nresult: json", "line 2: a judge has no use for 'result'"),
        ("judge: a\nname: two words", "line 2: give the game a `name`"),
        ("judge: a\nplayers: [2, 11]", "from 2 to 10"),
        ("judge: a {sead}", "did you mean 'seed'"),
        ("judge: a {bot1}", "is for a runner"),
        ("judge: a | tee log", "without a shell"),
        ("judge: a 'b", "no closing quotation"),
        ("judge: a\noptions: {seed: 3}", "referee fills in {seed} itself"),
        ("judge: a\ngame_time: 10", "give the time a unit"),
        ("runner: a {bots}", "a runner needs a `result`"),
        ("runner: a {bot1}\nresult: json", "needs {bot2}, or {bots}"),
        ("runner: a {bots}\nresult: jsn", "did you mean 'json'"),
        ("runner: a {bots}\nresult: {errors: e}", "`result` should be"),
        ("runner: a {bots}\nresult: {pattern: '(?P<seat>.)'}", "needs the groups"),
        ("runner: a {bots}\nresult: {pattern: '('}", "not a regular expression"),
        ("runner: a {bots}\nresult: json\nsuffix: a/b", "the ending of a file's name"),
    ],
)
def test_a_wrong_file_is_refused_with_its_cause(text, problem):
    with pytest.raises(InputError) as refusal:
        find_game(write("game.yaml", text))
    assert problem in str(refusal.value)


@pytest.mark.parametrize(
    ("keys", "problem"),
    [
        ("judge: no-such-program", "the game game: 'no-such-program' is not installed"),
        ("judge: python3 jduge.py", "its command runs 'jduge.py', which does not exist"),
        ("judge: ./x\nbuild: echo no good; exit 3", "(?s)the game game: the build exited.*no good"),
        ("judge: cat\nfiles: [maps/*]", "lists 'maps/\\*' in `files`"),
    ],
)
def test_a_program_that_cannot_start_is_refused_before_play(keys, problem):
    with pytest.raises(InputError, match=problem):
        play(write("game.yaml", keys), PERFECT, PERFECT)


def test_a_value_stays_one_word_of_the_command():
    program = Program(("run", "-d", "{size} {size}", "{{size}}", "${HOME}", '{"a":{seed}}'))
    words = program.command({"size": "1; rm {seed}", "seed": "7"})
    assert words == ["run", "-d", "1; rm {seed} 1; rm {seed}", "{size}", "${HOME}", '{"a":7}']


def files_of(game):
    return sorted(game_source(find_game(game)).files)


def test_a_game_is_the_files_that_it_names_and_not_the_bots_beside_it():
    for name in ("Board.java", "Bot.java", "maps/a.map", "maps/b.map", "walls.txt", "extra/x.bin"):
        write(name, "class Unused {}")
    write("Judge.java", 'class Judge { Board board = load("walls.txt"); }')
    keys = "options: {map: maps/a.map}\nbuild: javac Judge.java\njudge: java Judge {map}"
    named = ["Board.java", "Judge.java", "game.yaml", "maps/a.map", "walls.txt"]
    assert files_of(write("game.yaml", keys)) == named
    assert files_of(write("game.yaml", f"{keys}\nfiles: extra")) == sorted([*named, "extra/x.bin"])


def test_a_game_that_make_builds_is_its_whole_folder():
    for name in ("Makefile", "src/rules.c", ".git/HEAD", "referee-out/x.txt"):
        write(f"game/{name}", "")
    game = write("game/game.yaml", "build: make\njudge: ./judge")
    assert files_of(game) == ["Makefile", "game.yaml", "src/rules.c"]


def test_only_a_change_that_could_alter_a_game_changes_its_hash():
    game, judge = Path(heap("judge")), Path("game/judge.py")
    first = game_hash(find_game(game))
    game.write_text(f"# Heap\r\n{game.read_text()}\r\ngame_time: 1m\r\ndescription: Stones")
    judge.write_text("# A note\n\n" + judge.read_text().replace("###Start 2", "the first line"))
    write("game/a_bot.py", "print(1)")
    assert game_hash(find_game(game)) == first
    judge.write_text(judge.read_text().replace("###Picture", "###Picture "))
    second = game_hash(find_game(game))
    game.write_text(game.read_text().replace("{size}", "9"))
    assert len({first, second, game_hash(find_game(game))}) == 3


def test_an_unknown_game_is_told_of_every_other_kind():
    said = run("play", "tron", "random", "random", expect=2).stderr
    assert all(kind in said for kind in ("Python file", "YAML file", "openspiel:"))


@pytest.mark.parametrize(
    "words",
    [
        ["play", "game/heap.yaml", PERFECT, "random"],
        ["play", "game/heap.yaml", PERFECT, "human"],
        ["check", "game/heap.yaml", "random"],
        ["check-game", "game/heap.yaml"],
        ["new", "python", "mine", "--game", "game/heap.yaml"],
        ["bots", "game/heap.yaml"],
    ],
)
def test_whatever_needs_legal_moves_says_so(words):
    heap("judge")
    assert "list of legal moves" in run(*words, expect=2).stderr


def test_such_a_game_cannot_be_stepped_reviewed_or_played_on():
    game = heap("judge")
    play(game, PERFECT, PERFECT, log="game.yaml")
    for attempt in (
        lambda: referee.start(game),
        lambda: referee.environment(game),
        lambda: referee.start_from("game.yaml", 2),
        lambda: referee.review("game.yaml"),
        lambda: play(game, PERFECT, PERFECT, from_log="game.yaml", turn=2),
    ):
        with pytest.raises(InputError, match="list of legal moves"):
            attempt()
