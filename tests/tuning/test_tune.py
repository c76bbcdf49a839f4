"""`tune`, with real processes."""

import json
import shutil
import signal
from collections import Counter
from pathlib import Path

import pytest
from support import run, start, wait_for

import referee
from referee.checks.verify import verify_paths
from referee.engine.game_process import find_game

DARTS, THROWER = (Path(__file__).with_name(name) for name in ("darts.py", "thrower.sh"))
RANGES = {"aim": (20, 0, 100), "mood": (0.5, -1, 1)}
WORDS = ["tune", DARTS, THROWER, "--param", "aim=20:0:100", "--param", "mood=0.5:-1:1"]


def tuned(out, ranges=RANGES, **more):
    return referee.tune(DARTS, THROWER, ranges, out=out, **{"games": 400, "seed": 1, **more})


def faults(out):
    found = verify_paths([out], find_game(DARTS))
    assert found.logs
    return found.faults + found.unreadable


def logs(out, folders="*"):
    return [referee.load_log(path) for path in sorted(out.glob(f"games/{folders}/*.yaml"))]


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    return tuned(tmp_path_factory.mktemp("whole"), confirm=40, jobs=1)


@pytest.fixture
def copy(whole, tmp_path):
    return shutil.copytree(whole.out, tmp_path / "copy")


def test_it_finds_the_mark_confirms_it_on_fresh_deals_and_names_what_is_ignored(whole):
    assert 64 <= whole.best["aim"] <= 76 and type(whole.best["aim"]) is int
    assert (whole.games, whole.confirm.games, whole.best["mood"]) == (400, 40, 0.5)
    assert whole.improved and whole.confirm.verdict.stronger == "tuned"
    assert [each.effect for each in whole.parameters] == ["clear", "ignored"]
    assert "thrower seems to ignore mood" in whole.warnings[0]
    confirming, searching = logs(whole.out, "confirm-*"), logs(whole.out, "round-*")
    assert not {log.seed for log in confirming} & {log.seed for log in searching}
    sent = [confirming[0].params[seat]["aim"] for seat in (0, 1)]
    assert sent == [str(whole.best["aim"]), "20"]
    assert faults(whole.out) == []


def test_ctrl_c_sums_up_and_a_resume_with_other_jobs_ends_the_same(whole, tmp_path):
    words = [*WORDS, "--games", 400, "--confirm", 40, "--seed", 1, "--out", tmp_path]
    with start(*words, "--fresh", "--json") as process:
        wait_for(lambda: any(tmp_path.glob("games/round-03-*/*.yaml")))
        process.send_signal(signal.SIGINT)
        said, advice = process.communicate(timeout=60)
    assert process.returncode == 130 and "To resume" in advice
    assert (json.loads(said)["finished"], json.loads(said)["confirm"]) == (False, None)
    assert faults(tmp_path) == []
    summary = run(*words, "--fresh", "--jobs", 2).stdout
    assert "Tuning found a gain." in summary
    assert summary.endswith(f"--set thrower:aim={whole.best['aim']} --set thrower:mood=0.5\n")
    assert [log.params for log in logs(tmp_path)] == [log.params for log in logs(whole.out)]


def test_an_altered_parameter_in_a_log_is_found(copy):
    path = next(copy.glob("games/round-09-*/000003.yaml"))
    path.write_text(path.read_text().replace("mood", "mode"))
    assert "it has parameters" in faults(copy)[0]


def test_a_lost_game_is_played_again_and_logs_that_no_longer_follow_are_set_aside(whole, copy):
    next(copy.glob("games/round-02-*/000003.yaml")).unlink()
    (later,) = copy.glob("games/round-20-*")
    later.rename(later.with_name("round-20-00000000"))
    assert faults(copy)
    assert tuned(copy).best == whole.best
    assert faults(copy) == []
    assert len(list(copy.glob("set-aside/lost-1/games/round-20-00000000/*"))) == 16


def test_only_the_confirming_match_may_grow(copy):
    assert tuned(copy, games=None, confirm=60).confirm.games == 60
    assert faults(copy) == []
    for change, said in (
        ({"games": 800}, "games was 400"),
        ({"confirm": 2}, "may only grow"),
        ({"against": THROWER}, "the field was none"),
        ({"ranges": {**RANGES, "aim": (20, 0, 90)}}, "aim was"),
    ):
        with pytest.raises(referee.InputError, match=said):
            tuned(copy, **change)


def test_with_nothing_to_gain_it_says_so(tmp_path):
    result = tuned(tmp_path, {"mood": "1:0:3"}, games=40)
    assert not result.improved and result.best == {"mood": 1}
    assert result.sentences[0].startswith("Tuning found no gain")
    assert result.advice.startswith("Keep the starting values")


def test_a_table_of_three_reuses_processes_but_none_sees_a_deal_twice(tmp_path):
    fixed = {"thrower": {"tell": 1}}
    result = tuned(
        tmp_path, {"aim": (40, 0, 100)}, table=3, games=240, confirm=60, params=fixed, jobs=1
    )
    assert result.improved and result.confirm.pairs is None
    seen = Counter()
    for path in tmp_path.glob("stderr/*/*.txt"):
        game = int(path.name[:6]) - 1
        seen[path.read_text(), path.parent.name, game // 6] += 1
    assert len(seen) == 900 and max(seen.values()) == 1
    assert len({process for process, _, _ in seen}) <= 24
    assert faults(tmp_path) == []


def test_the_site_plots_each_parameter_as_text(tmp_path):
    result = tuned(tmp_path, {"aim": (20, 0, 100), "<b>x": (0, -1e-5, 1e-5)}, games=40, confirm=4)
    page = referee.report(result.out, game=DARTS).read_text()
    assert "&lt;b&gt;x against games played" in page and "<b>x" not in page
    assert "aim against games played" in page and "−0.00001" in page
    assert len(list(tmp_path.glob("site/replays/*.html"))) == 4


@pytest.mark.parametrize(
    ("ranges", "more", "said"),
    [
        ([], {}, "name a parameter"),
        (["aim"], {}, "KEY=START:LOW:HIGH"),
        (["aim=1:2"], {}, "three numbers"),
        (["aim=nan:0:1"], {}, "three numbers"),
        (["aim=0:1:8"], {}, "START from one to the other"),
        (["aim=1:1:1"], {}, "LOW below HIGH"),
        (["aim=1:0:2", "aim=1:0:3"], {}, "given twice"),
        (["my aim=1:0:2"], {}, "has a space"),
        (RANGES, {"params": {"thrower": {"aim": 3}}}, "both set and tuned"),
        (RANGES, {"against": f"start={THROWER}"}, "takes the name start"),
        (RANGES, {"table": 5}, "not 5"),
    ],
)
def test_bad_input_is_refused_and_leaves_nothing(tmp_path, ranges, more, said):
    with pytest.raises(referee.InputError, match=said):
        tuned(tmp_path / "out", ranges, **more)
    assert not (tmp_path / "out").exists()
