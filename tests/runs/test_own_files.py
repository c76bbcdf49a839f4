"""No command replaces a file that referee did not make, and each may replace its own."""

import json
from pathlib import Path

import pytest
from authoring import scripted_bot, write
from support import run

import referee

BOOK = '[Event "?"]\n[Site "?"]\n\n1. e4 e5 *\n'


def match(out="out", games=2):
    return referee.match("dominoes", ["heavy", "random"], games=games, out=out, jobs=1)


def refuses(victim, text, *words):
    write(victim, text)
    assert str(victim) in run(*words, expect=2).stderr
    assert Path(victim).read_text() == text


@pytest.mark.parametrize(
    ("game", "victim", "text", "words"),
    [
        ("dominoes", "bot.py", "print()", "play dominoes heavy random --log"),
        ("dominoes", "theirs.yaml", "format: referee-log/1\n", "play dominoes heavy random --log"),
        ("dominoes", "index.html", "<!doctype html><p>Mine", "replay game.yaml --html"),
        ("dominoes", "roster.csv", "name\nAna\n", "export game.yaml --to"),
        ("chess", "book.pgn", BOOK, "export game.yaml --to"),
        ("go --option board_size=3", "joseki.sgf", "(;FF[4]GM[1]SZ[19])", "export game.yaml --to"),
    ],
)
def test_a_named_file_is_replaced_only_if_the_command_made_it(game, victim, text, words):
    run("play", *game.split(), "random", "random", "--seed", 1, "--log", "game.yaml")
    refuses(victim, text, *words.split(), victim)
    Path("link" + Path(victim).suffix).symlink_to(victim)
    run(*words.split(), "link" + Path(victim).suffix, expect=2)
    Path(victim).write_text("")
    for _ in range(2):
        run(*words.split(), victim)
    assert Path(victim).read_text() not in ("", text)


def test_the_functions_refuse_too():
    write("mine.csv", "name\n")
    with pytest.raises(referee.InputError, match=r"mine\.csv"):
        referee.play("dominoes", ["heavy", "random"], log="mine.csv")
    with pytest.raises(referee.InputError, match=r"mine\.csv"):
        referee.export(match().out, "mine.csv")


def test_an_export_to_which_a_column_was_added_is_its_owners():
    referee.export(match().out, "games.csv")
    marked = Path("games.csv").read_text().replace("max_ms", "max_ms,mark", 1)
    refuses("games.csv", marked, "export", "out", "--to", "games.csv")


def test_a_runs_log_is_not_replaced_by_another_game():
    match()
    log = "out/games/000001.yaml"
    refuses(log, Path(log).read_text(), "play", "dominoes", "heavy", "random", "--log", log)


def test_stderr_beside_a_new_log_takes_a_free_name():
    write("game.seat0.txt", "mine")
    scripted_bot(before="print('hello', file=sys.stderr)")
    assert (
        "game.seat0-2.txt"
        in run("play", "dominoes", "bot.py", "random", "--log", "game.yaml").stderr
    )
    assert Path("game.seat0.txt").read_text() == "mine"


@pytest.mark.parametrize("victim", ["report/answers.yaml", "report/answers.input.txt"])
def test_a_check_keeps_its_evidence_off_other_files(victim):
    scripted_bot(on_go="move = 'nonsense'")
    words = ["check", "dominoes", "bot.py", "--only", "answers", "--out", "report"]
    refuses(victim, "mine", *words)
    Path(victim).unlink()
    for _ in range(2):
        run(*words, expect=1)


@pytest.mark.parametrize(
    "victim", ["grades.csv", "parameters.csv", "private/roster.csv", "deals/a"]
)
def test_a_new_run_takes_no_folder_that_has_one_of_its_names(victim):
    write(f"course/{victim}", "mine")
    with pytest.raises(referee.InputError, match=f"course/{victim.partition('/')[0]}"):
        match("course")
    assert [path.name for path in Path("course").iterdir()] == [victim.partition("/")[0]]


def test_a_run_may_share_a_folder_with_other_things():
    write("course/notes.txt", "mine")
    assert match("course").games == 2


def test_a_start_that_was_cut_short_can_be_made_again(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("referee.runs.folder.run_folder.RunFolder.write_run", interrupt)
        match()
    assert any(Path("out/entries").iterdir())
    assert match().games == 2


def test_a_resume_does_not_replace_grades_that_a_teacher_has_edited():
    stages = [{"format": "benchmark", "against": {"random": "50%"}, "games": 2}]
    write("contest.yaml", json.dumps({"game": "dominoes", "bots": ["heavy"], "stages": stages}))
    words = ["tournament", "contest.yaml", "--out", "cup"]
    run(*words)
    grades = Path("cup/grades.csv")
    grades.write_bytes(grades.read_bytes().replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
    run(*words)
    refuses(grades, grades.read_text() + "Ana,by hand\n", *words)
    grades.unlink()
    run(*words)
    assert "heavy" in grades.read_text()


def test_a_file_that_is_put_in_an_unfinished_run_is_kept():
    stages = [{"name": "heats", "format": "round-robin", "games": 2}, "single-elimination"]
    contest = {"game": "dominoes", "bots": ["heavy", "random"], "stages": stages}
    words = ["tournament", write("contest.yaml", json.dumps(contest)), "--out", "cup"]
    run(*words, "--until", "heats")
    refuses("cup/standings.csv", "mine", *words)


@pytest.mark.parametrize("victim", ["index.html", "bots/rules.html"])
def test_a_report_leaves_another_site_alone(victim):
    match()
    refuses(f"out/site/{victim}", "mine", "report", "out")
    assert [path.name for path in Path("out/site").iterdir()] == [victim.partition("/")[0]]


@pytest.mark.parametrize("private", [False, True])
def test_files_that_are_added_to_a_report_stay(private):
    match(games=4)
    folder = referee.report("out", entrant=["heavy"] * private).parent
    added = [
        write(folder / name, "mine") for name in ("assets/logo.png", "bots/rules.html", "a.pdf")
    ]
    referee.report("out", entrant=["heavy"] * private)
    assert [path.read_text() for path in added] == ["mine"] * 3
    refuses(folder / "index.html", "mine", "report", "out", *["--entrant", "heavy"] * private)


def test_links_that_a_teacher_has_marked_are_kept():
    match()
    links = referee.report("out", all_entrants=True)
    referee.report("out", all_entrants=True)
    marked = links.read_text().replace("path", "path,sent", 1)
    refuses(links, marked, "report", "out", "--all-entrants")
