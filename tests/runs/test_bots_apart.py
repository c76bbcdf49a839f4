"""A bot that plays apart from the files beside it is refused before it is rated on its crashes."""

import json
from pathlib import Path

import pytest
from authoring import scripted_bot, write
from support import games_in, need_sandbox, run, run_json

NEEDY = "open('stnemom'[::-1])"


@pytest.fixture(autouse=True)
def sandbox():
    need_sandbox()


def hold(*bots, **keys):
    stages = [{"format": "round-robin", "games": 2}]
    contest = {"game": "dominoes", "bots": [*bots, "heavy", "random"], "stages": stages}
    write("contest.yaml", json.dumps(contest | keys))
    return run("tournament", "contest.yaml", "--out", "out", "--json")


def left_out(done):
    return {entry["name"]: entry["reason"] for entry in json.loads(done.stdout)["left_out"]}


@pytest.mark.parametrize(
    "hooks",
    [
        {"before": NEEDY},
        {"on_go": f"moves == 2 and {NEEDY}"},
        {"before": "os.path.exists('moments') or sys.exit(1)"},
        {"before": "__import__('help' + 'er')"},
    ],
    ids=["at the start", "in play", "in silence", "a module"],
)
def test_a_contest_leaves_out_a_bot_that_needs_a_file_beside_it(hooks):
    scripted_bot("code/mine.py", **hooks)
    write("code/moments")
    write("code/helper.py")
    done = hold("code/mine.py")
    assert "put it in a folder" in left_out(done)["mine"]
    assert json.loads(done.stdout)["forfeits"] == []


def test_the_advice_mends_it():
    scripted_bot("code/mine.py", before=NEEDY)
    write("code/moments")
    done = hold("code")
    assert (left_out(done), json.loads(done.stdout)["forfeits"]) == ({}, [])


def test_a_bot_that_writes_in_its_folder_is_told_where_it_may():
    scripted_bot("mine/bot.py", before="open('debug.txt', 'w')")
    assert "write in /tmp" in left_out(hold("mine"))["mine"]


def test_a_bot_that_crashes_by_itself_still_forfeits():
    scripted_bot("mine.py", on_go="'a'.index('b')")
    done = hold("mine.py")
    assert left_out(done) == {}
    assert [(each["name"], each["games"]) for each in json.loads(done.stdout)["forfeits"]] == [
        ("mine", 4)
    ]


def test_the_organiser_hears_of_a_file_that_a_bot_does_without():
    scripted_bot("mine.py", before="os.path.exists('weights.txt')")
    write("weights.txt")
    assert "'mine' names 'weights.txt', which its copy does not have" in hold("mine.py").stderr


@pytest.mark.parametrize("flags", [["--sandbox"], ["--cluster", "local"]], ids=["box", "cluster"])
def test_a_match_is_refused(flags):
    scripted_bot("mine.py", before=NEEDY)
    write("moments")
    said = run("match", "dominoes", "mine.py", "random", *flags, "--out", "out", expect=2).stderr
    assert "needs a file" in said
    assert "FileNotFoundError" in said
    assert not Path("out").exists()


@pytest.mark.parametrize("sandboxed", [True, False])
def test_an_upload_never_gets_the_files_beside_it(sandboxed):
    scripted_bot("entries/ann.py", before="open('bob.txt')")
    scripted_bot("entries/cy.py", on_go="print('note', os.path.exists('bob.txt'))")
    write("entries/bob.txt", "Bob's secret")
    assert "needs a file" in left_out(hold("entries/*.py", sandbox=sandboxed))["ann"]
    assert all('note: "True"' not in log for log in games_in("out").values())
    assert any('note: "False"' in log for log in games_in("out").values())
    assert not list(Path("out/entries").rglob("bob.txt"))


def test_an_upload_is_not_tried_outside_the_sandbox():
    escape = f"\ntry: open({str(Path('escaped').absolute())!r}, 'w')\nexcept OSError: pass\n"
    scripted_bot("entries/ann.py", before=escape + NEEDY)
    write("entries/moments")
    table = run_json("league", "dominoes", "entries/*.py", "--games", 0, "--out", "ladder")
    assert "needs a file" in table["refused"]["ann"]
    assert not Path("escaped").exists()
