import csv
import shutil
import zipfile
from pathlib import Path

import pytest
from contest_kit import PICKER, QUITTER, hold, logs, write_contest, write_entry, write_pickers
from support import need, need_sandbox, run, run_json

from referee.contest import read_contest
from referee.errors import InputError

ONE_SET = [{"format": "swiss", "rounds": 1, "games": 2}]


def seeding(result):
    return list(result.stages[0].entrants)


def test_a_globs_matches_are_shuffled_by_the_seed_and_single_lines_keep_their_place():
    write_pickers("abcdefgh")
    bots = [{"name": "top", "bot": "entries/h.sh"}, "entries/*", "entries/?.sh", "heavy"]
    write_contest(bots=bots, stages=ONE_SET)
    first, other = seeding(hold()), seeding(hold("other", seed="another"))
    assert first == ["top", *"efdcabg", "heavy"]
    assert other != first
    assert (other[0], sorted(other[1:-1]), other[-1]) == ("top", list("abcdefg"), "heavy")


def test_paths_are_relative_to_the_file(monkeypatch):
    write_pickers("ab")
    path = write_contest(stages=ONE_SET).absolute()
    monkeypatch.chdir("entries")
    assert run_json("tournament", path, "--out", path.parent / "out")["games"] == 2


def test_broken_entries_are_left_out_and_reported():
    need(shutil.which("cc"), "a C compiler")
    write_pickers("ab")
    write_entry("typo.c", "int main() { return nothing; }\n")
    write_entry("snake.py", "def (:\n")
    write_entry("notes.txt", "hello")
    write_entry("torn.zip", "not a zip")
    write_entry("odd/bot.yaml", "rnu: x\n")
    write_entry("__pycache__/x.pyc", "")
    write_contest(stages=ONE_SET)
    done = run("tournament", "contest.yaml", "--out", "out")
    assert "typo is left out" in done.stderr
    assert "nothing" in done.stdout
    result = read_contest("out")
    assert {entrant.name for entrant in result.left_out} == {
        "typo",
        "snake",
        "notes",
        "torn",
        "odd",
    }
    assert "nothing" in result.build_output("typo")
    assert {placing.name for placing in result.standings} == {"a", "b"}
    assert str(Path.cwd()) not in Path("out/run.yaml").read_text()
    assert hold().digest == result.digest


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"bots": ["entries/*", "late/*"]}, "line 10: 'late/\\*' matches nothing"),
        ({"bots": ["entries/*", "entries/c.sh"]}, "line 10: no bot 'entries/c.sh'"),
        ({"bots": ["entries/*", "human"]}, "line 10: a person can only"),
        ({"bots": [{"name": "x", "bot": "entries/*"}]}, "cannot share a name"),
        ({"bots": ["x=heavy", "x=random"]}, "two bots are both named 'x'"),
        ({"bots": ["entries/a.sh", "entries/bad.py"]}, "(?s)needs two bots.*SyntaxError"),
        ({"bots": ["entries/bad.py", "entries/*"], "stages": ["gauntlet"]}, "gauntlet's own bot"),
        ({"withdrawn": ["badd"]}, "unknown entrant 'badd'; did you mean 'bad'"),
    ],
)
def test_bad_input_stops_before_play_and_leaves_no_folder(keys, message):
    write_pickers("ab")
    write_entry("bad.py", "def (:\n")
    write_contest(**keys)
    with pytest.raises(InputError, match=message):
        hold()
    assert not Path("out").exists()


def test_entries_are_frozen_under_their_hashes():
    write_pickers("a")
    write_entry("team/bot.yaml", "name: Impostor\nrun: sh play.sh\n")
    write_entry("team/play.sh", PICKER.format(place=1))
    with zipfile.ZipFile("entries/packed.zip", "w") as archive:
        archive.writestr("packed/main.sh", PICKER.format(place=2))
    write_contest(stages=[{"format": "round-robin", "games": 2}])
    result = hold()
    assert sorted(seeding(result)) == ["a", "packed", "team"]
    assert result.forfeits == []
    digest = next(e.hash for e in result.record.entrants if e.name == "packed")
    assert Path(f"out/entries/packed-{digest[:12]}/main.sh").read_text() == PICKER.format(place=2)


def test_hostile_names_stay_text():
    names = ["<script>", "=1+1", "../x", "no", "007", "null", "\x1b[2J", "[bold]é:smile:"]
    write_entry("quits.sh", QUITTER)
    write_contest(
        name="../\x1b[31mCup",
        bots=[{"name": name, "bot": "entries/quits.sh"} for name in names],
        withdrawn=["007"],
        stages=[{"name": "../=x", "format": "single-elimination", "games": 2, "extra_sets": 0}],
    )
    done = run("tournament", "contest.yaml")
    assert "\x1b" not in done.stdout + done.stderr
    assert "[bold]é:smile:" in done.stdout
    assert "│ no luck" in done.stdout
    (out,) = Path("referee-out").iterdir()
    assert {placing.name for placing in read_contest(out).standings} == set(names)
    assert all(name.startswith("1-x/") for name in logs(out))
    table = (out / "standings.csv").read_text().splitlines()
    cells = {cell for row in csv.reader(table) for cell in row}
    assert {"'=1+1", "no", "007"} <= cells
    run("verify", out)


def test_the_sandbox_is_on_unless_every_bot_is_a_sample():
    need_sandbox()
    secret = Path("contest.yaml").absolute()
    write_entry("spy.sh", f"cat {secret} >&2 && exit 1\n" + PICKER.format(place=0))
    write_contest(bots=["entries/*", "random"], stages=ONE_SET, sandbox=None)
    boxed = hold()
    assert (boxed.record.settings.sandbox, boxed.forfeits) == (True, [])
    assert [found[:3] for found in hold("open", sandbox=False).forfeits] == [("spy", "crash", 2)]
    write_contest(bots=["heavy", "random"], stages=ONE_SET, sandbox=None)
    assert not hold("samples").record.settings.sandbox


def test_every_game_gets_a_fresh_process():
    write_pickers("a")
    keen = PICKER.format(place=0).replace("echo ready", "echo ready reuse")
    write_entry("keen.sh", f"echo >> {Path('starts').absolute()}\n{keen}")
    write_contest(stages=[{"format": "round-robin", "games": 12}])
    hold(jobs=1)
    assert Path("starts").read_text() == "\n" * 12


def test_a_bots_own_run_yaml_does_not_make_it_a_run_folder():
    write_pickers("a")
    write_entry("b/run.yaml", "depth: 3\n")
    write_entry("b/settings/run.yaml", "depth: 3\n")
    write_entry("b/main.sh", PICKER.format(place=1))
    write_contest(stages=ONE_SET)
    assert sorted(seeding(hold("entries/earlier"))) == sorted(seeding(hold())) == ["a", "b"]
    assert list(Path("out").glob("entries/b-*/settings/run.yaml"))


@pytest.mark.parametrize("glob", ["entries/**", "entries/**/*"])
def test_a_glob_of_everything_enters_each_bot_once(glob):
    write_pickers("a")
    write_entry("b/main.sh", PICKER.format(place=1))
    write_contest(bots=[glob], stages=ONE_SET)
    assert sorted(entrant.name for entrant in hold().record.entrants) == ["a", "b"]


def test_a_folder_of_entries_without_a_glob_is_explained():
    write_pickers("ab")
    write_contest(bots=["entries/"])
    with pytest.raises(InputError, match=r"write 'entries/\*'"):
        hold()


def test_the_run_cannot_keep_its_copies_among_the_entries():
    write_pickers("ab")
    write_contest(stages=ONE_SET)
    said = run("tournament", "contest.yaml", "--out", ".", expect=2).stderr
    assert "such as --out results" in said
    assert sorted(map(str, Path().rglob("*"))) == [
        "contest.yaml",
        "entries",
        "entries/a.sh",
        "entries/b.sh",
    ]


def test_an_entry_that_is_a_broken_link_does_not_vanish():
    write_pickers("ab")
    Path("entries/c.sh").symlink_to("gone.sh")
    write_contest(bots=["entries/*"], stages=ONE_SET)
    (left_out,) = hold().left_out
    assert (left_out.name, left_out.left_out[:17]) == ("c", "'c.sh' is a link,")


def test_a_glob_passes_over_the_folders_that_were_made_for_the_run():
    write_pickers("ab")
    write_contest(stages=[{"format": "round-robin", "games": 2}])
    for _ in range(2):
        result = hold(out="entries/results/spring")
        assert sorted(entrant.name for entrant in result.record.entrants) == ["a", "b"]
