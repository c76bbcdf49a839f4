"""A folder is trusted as far as it deserves, by `verify` and by a resume, in every kind of run."""

import csv
import json
import os
import re
import shutil
from pathlib import Path

import pytest

import referee
from referee.checks.verify import verify_paths
from referee.contest.standings_csv import rating_tolerances
from referee.games import Option
from referee.games.dominoes import Dominoes
from referee.stats.rating import Sample, ratings_with_intervals

PICKER = """\
while read -r word rest; do
  case $word in
    start) echo ready ;;
    legal) set -- $rest; shift $(({place} % $#)); move=$1 ;;
    go) echo "move $move" ;;
  esac
done
"""
OUT = Path("out")
SEED = "4f9a1c7e52b8d3069ae1f47c20b5d98e"


def write_contest(stage, bots="abc"):
    for place, name in enumerate(bots):
        Path(f"{name}.sh").write_text(PICKER.format(place=place))
    contest = {"game": "dominoes", "seed": SEED, "sandbox": False, "bots": "*.sh", "stages": stage}
    Path("contest.yaml").write_text(json.dumps(contest))


@pytest.fixture(params=["match", "contest"])
def resume(request, own_folder):
    """A finished run in OUT, and the way to run it again."""
    write_contest({"format": "round-robin", "games": 6})

    def again():
        if request.param == "match":
            return referee.match("dominoes", ["a.sh", "b.sh"], games=6, seed="s", out=OUT, jobs=1)
        return referee.tournament("contest.yaml", out=OUT, jobs=1)

    again()
    assert problems() == ""
    return again


def problems(path=OUT):
    checked = verify_paths([path])
    return "\n".join(checked.faults + checked.unreadable)


def logs():
    return sorted(OUT.glob("games/**/0*.yaml"))


def edit(path, pattern, replacement):
    text, count = re.subn(pattern, replacement, path.read_text(), count=1)
    assert count
    path.write_text(text)


def standings():
    return list(csv.reader((OUT / "standings.csv").read_text("utf-8").splitlines()))


def write_standings(rows):
    (OUT / "standings.csv").write_text("".join(",".join(row) + "\n" for row in rows))


def test_any_edit_of_results_jsonl_fails_verify_and_is_mended_by_a_resume(resume):
    path, before = OUT / "results.jsonl", resume().to_json()
    for pattern, replacement in [
        (r'"ranks":\[(1,2|2,1)\]', '"ranks":[1,1]'),
        (r'"us":\[\[', '"us":[[9'),
        (r'"moves":', '"moves":1'),
        (r".*\n", ""),
        (r"(.*\n)", r"\1\1"),
        (r"\n", "\nnonsense\n"),
    ]:
        edit(path, pattern, replacement)
        assert "results.jsonl" in problems()
        assert resume().to_json() == before
        assert problems() == ""


def test_every_cell_of_the_standings_is_checked(resume):
    true = standings()
    for column in range(len(true[0])):
        write_standings([true[0], [*true[1][:column], "9999", *true[1][column + 1 :]], *true[2:]])
        assert "standings.csv, line 2" in problems()
    write_standings(true[:-1])
    assert "standings.csv" in problems()


def test_the_checksums_are_checked_too(resume):
    edit(OUT / "games.sha256", r"^.", "x")
    assert "games.sha256" in problems()


def test_a_change_that_the_rules_allow_is_found_and_a_resume_does_not_bless_it(resume):
    edit(logs()[0], r"ms: [0-9.]+}", "ms: 7.5}")
    resume()
    assert f"{logs()[0]} has changed" in problems()


def test_a_log_full_of_zeros_is_played_again(resume):
    logs()[-1].write_bytes(bytes(logs()[-1].stat().st_size))
    resume()
    assert problems() == ""


def test_a_log_with_a_hole_in_it_is_named(resume):
    text = logs()[0].read_bytes()
    logs()[0].write_bytes(text[:300] + bytes(len(text) - 300))
    with pytest.raises(referee.InputError, match=logs()[0].name):
        resume()


def test_what_git_and_file_managers_do_to_a_folder_changes_nothing(resume):
    before = resume().to_json()
    for path in [*logs(), *filter(Path.is_file, OUT.iterdir())]:
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    for name in (".DS_Store", "Thumbs.db", "._000001.yaml"):
        (logs()[0].parent / name).write_bytes(b"\0\1")
    assert problems() == problems(OUT / "games") == ""
    assert resume().to_json() == before


def test_a_game_may_gain_an_option(resume, monkeypatch):
    monkeypatch.setattr(Dominoes, "options", (Option("jokers", 0, numbers=range(3)),))
    assert problems() == ""
    logs()[-1].unlink()
    resume()
    assert problems() == ""
    assert [referee.load_log(path).options for path in logs()[-2:]] == [{}, {"jokers": 0}]


def test_a_link_to_nothing_among_logs_is_reported():
    Path("logs").mkdir()
    os.symlink("unplugged.yaml", "logs/game.yaml")
    assert "game.yaml is a link to nothing" in problems(Path("logs"))


def test_intervals_from_other_random_streams_are_within_the_tolerance():
    samples = [
        Sample(deal, str(a), str(b), min(2, (a - b) / 2 + (deal * 7 + a * b) % 3), 2)
        for deal in range(4)
        for a in range(6)
        for b in range(a)
    ]
    first, *others = (ratings_with_intervals(samples, seed=seed) for seed in range(6))
    for one, other in (pair for ratings in others for pair in zip(first, ratings, strict=True)):
        slack = rating_tolerances({"elo_low": one.low, "elo_high": one.high}, 7)
        assert abs(one.low - other.low) + abs(one.high - other.high) > 0
        assert abs(one.low - other.low) <= slack["elo_low"]
        assert abs(one.high - other.high) <= slack["elo_high"]


@pytest.mark.parametrize("format", ["swiss", "single-elimination"])
@pytest.mark.parametrize("upset", [False, True])
def test_a_lost_log_is_played_again_and_no_later_game_is_destroyed(format, upset):
    write_contest({"format": format, "games": 2}, "abcd")
    for bot in Path().glob("*.sh"):
        bot.write_text(f"[ -e {Path.cwd()}/ill-{bot.stem} ] && exit\n{bot.read_text()}")
    winner = referee.tournament("contest.yaml", out=OUT).stages[0].matches[0]
    shutil.rmtree(OUT / "games" / winner.id)
    kept = {path.read_bytes() for path in logs()}
    if upset:
        Path(f"ill-{winner.winner or winner.players[0]}").touch()
    assert referee.tournament("contest.yaml", out=OUT).finished
    assert problems() == ""
    assert kept <= {path.read_bytes() for path in OUT.rglob("*.yaml")}
    assert (OUT / "set-aside").exists() == upset


def test_a_seal_is_the_same_whether_or_not_logs_are_read_back(monkeypatch):
    # There is room for 99 games.
    monkeypatch.setattr("referee.runs.folder.run_folder._MOST_HASH_BYTES", 3200)
    referee.match("dominoes", ["heavy", "random"], games=104, out=OUT, jobs=1)
    assert len((OUT / "games.sha256").read_text().splitlines()) == 104
    assert problems() == ""
