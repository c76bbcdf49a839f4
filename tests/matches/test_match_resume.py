import json
import os
import resource
import shlex
import shutil
import signal
from pathlib import Path

import pytest
from support import bot, games_in, leftovers, run, run_json, start, wait_for

import referee
from referee.runs.matches.schedule import MatchSchedule

SAMPLES = ("match", "dominoes", "heavy", "random")
STORED = Path(__file__).parent / "run-format-1"


def played(out="out"):
    return len(list(Path(out).glob("games/**/*.yaml")))


def counts(result):
    return {key: result[key] for key in ("games", "pairs", "moving_first", "forfeits")}


def test_killed_again_and_again_it_reaches_the_result_of_an_unbroken_run():
    words = (*SAMPLES, "--games", 80, "--fresh")
    for number in (signal.SIGKILL, signal.SIGINT, signal.SIGTERM):
        target = played() + 6
        with start(*words, "--out", "out") as process:
            wait_for(lambda: played() >= target)  # noqa: B023
            os.killpg(process.pid, number)
            process.wait()
        wait_for(lambda: not leftovers())
        run("verify", "out")
    before = {path: path.read_bytes() for path in Path("out/games").iterdir()}
    assert len(before) < 80
    resumed = run_json(*words, "--out", "out", "--jobs", 3)
    assert {path: path.read_bytes() for path in before} == before
    assert counts(resumed) == counts(run_json(*words, "--out", "whole", "--seed", resumed["seed"]))
    assert games_in("out") == games_in("whole")
    assert len(Path("out/results.jsonl").read_text().splitlines()) == 80


def test_a_huge_match_starts_at_once_and_prints_how_to_resume():
    with start(*SAMPLES, "--games", 10**8) as process:
        out = process.stderr.readline().split()[-1]
        wait_for(lambda: played(out))
        assert "another run is using" in run(*SAMPLES, "--out", out, expect=2).stderr
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130
        command = process.stderr.read().partition("To resume: ")[2]
    assert shlex.split(command) == ["referee", *SAMPLES, "--games", "100000000", "--out", out]


@pytest.mark.parametrize("reader", ["text", "json", "gone"])
def test_ctrl_c_sums_up_the_games_so_far(reader):
    flags = ["--json"] if reader == "json" else []
    with start(*SAMPLES, "--games", 10**8, "--out", "out", *flags) as process:
        wait_for(lambda: played() >= 200)
        if reader == "gone":
            process.stdout.close()
        os.killpg(process.pid, signal.SIGINT)
        said, notes = process.communicate()
    assert (process.returncode, "To resume: " in notes) == (130, True)
    so_far = MatchSchedule.read(Path("out")).result()
    if reader == "json":
        assert json.loads(said) == so_far.to_json()
        assert 0 < so_far.games <= played()
        assert not so_far.finished
    elif reader == "text":
        assert f"{so_far.games:,} games of dominoes so far" in said
        assert so_far.verdict.sentences[0] in said


def test_more_games_extend_a_match_into_subfolders():
    run(*SAMPLES, "--games", 10, "--seed", "x", "--out", "out")
    longer = run_json(*SAMPLES, "--games", 1004, "--out", "out")
    assert counts(longer) == counts(run_json(*SAMPLES, "--games", 1004, "--seed", "x"))
    assert Path("out/games/001/001004.yaml").exists()
    assert counts(run_json(*SAMPLES, "--out", "out")) == counts(longer)


@pytest.mark.parametrize(
    "damage",
    [
        lambda: Path("out/results.jsonl").unlink(),
        lambda: os.truncate("out/results.jsonl", 700),
        lambda: Path("out/results.jsonl").write_text(Path("out/results.jsonl").read_text() * 2),
        lambda: Path("out/results.jsonl").write_bytes(b'\xff\n[]\n{"id": 3}\n'),
        lambda: Path("out/games/000004.yaml").unlink(),
        lambda: Path("out/games/000005.yaml").write_text(""),
    ],
)
def test_the_logs_are_the_truth(damage):
    words = (*SAMPLES, "--games", 8, "--out", "out")
    result, logs = run_json(*words), games_in("out")
    damage()
    assert counts(run_json(*words)) == counts(result)
    assert games_in("out") == logs
    assert len(Path("out/results.jsonl").read_text().splitlines()) == 8


def test_a_damaged_log_is_named_and_left_alone():
    run(*SAMPLES, "--games", 4, "--out", "out")
    os.truncate("out/games/000002.yaml", 500)
    assert "000002.yaml" in run(*SAMPLES, "--games", 6, "--out", "out", expect=2).stderr
    assert os.path.getsize("out/games/000002.yaml") == 500


def test_a_resume_with_any_difference_is_refused():
    shutil.copy(referee.__path__[0] + "/../sample_bots/random_bot.py", "mine.py")
    words = ("match", "dendoku", "mine.py", "random", "--out", "out")
    run(*words, "--games", 4, "--seed", "first")
    logs = games_in("out")
    for more, difference in [
        (["--seed", "second"], "the seed is different"),
        (["--move-time", "2s"], "move_ms was 1000 and is now 2000"),
        (["--option", "penalty=5"], "penalty was 20 and is now 5"),
        (["--sprt", "0,5"], "sprt was not set"),
        (["--fresh"], "fresh was off and is now on"),
        (["--games", "2"], "more games already"),
    ]:
        assert difference in run(*words, *more, expect=2).stderr
    swapped = run("match", "dendoku", "random", "mine.py", "--out", "out", expect=2)
    assert "the bot 'mine' is now 'random'" in swapped.stderr
    with open("mine.py", "a") as file:
        file.write("# improved\n")
    assert "the program of the bot 'mine' has changed" in run(*words, expect=2).stderr
    assert games_in("out") == logs


def test_a_folder_of_other_things_is_not_written_over():
    Path("out/games/chess").mkdir(parents=True)
    assert "no run.yaml" in run(*SAMPLES, "--out", "out", expect=2).stderr
    Path("file").touch()
    assert "a file has that name" in run(*SAMPLES, "--out", "file", expect=2).stderr


def test_a_dead_workers_games_are_played_again_and_counted_once(tmp_path):
    bots = bot("kills_its_worker", tmp_path / "killed"), "random"
    broken = referee.match("dominoes", bots, games=12, seed="w", out="broken")
    assert (tmp_path / "killed").exists()
    assert referee.match("dominoes", bots, games=12, seed="w", out="whole").pairs == broken.pairs
    assert games_in("broken") == games_in("whole")
    assert len(Path("broken/results.jsonl").read_text().splitlines()) == 12
    assert not leftovers()


def test_a_full_disk_is_nobodys_loss():
    def small_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    words = (*SAMPLES, "--games", 6, "--out", "out")
    said = run(*words, expect=1, preexec_fn=small_files).stderr
    assert "File too large" in said
    assert "To resume" in said
    assert run_json(*words)["forfeits"] == {"heavy": 0, "random": 0}
    run("verify", "out")


@pytest.mark.parametrize(
    ("tamper", "message"),
    [
        (lambda games: (games / "000003.yaml").unlink(), "000003.yaml is missing"),
        (lambda games: (games / "notes.txt").touch(), "the match schedules no such game"),
        (lambda games: shutil.copy(games / "000001.yaml", games / "000003.yaml"), "scheduled"),
        (lambda games: shutil.copy("other/games/000001.yaml", games), "does not follow"),
    ],
)
def test_verify_finds_a_match_that_was_tampered_with(tamper, message):
    for out in ("out", "other"):
        referee.match("dominoes", ["heavy", "random"], games=4, out=out)
    tamper(Path("out/games"))
    assert message in run("verify", "out", expect=1).stdout


def test_a_stored_folder_of_format_1_verifies_reports_and_resumes():
    shutil.copytree(STORED, "here", dirs_exist_ok=True)
    assert "Checked 4 logs: all sound" in run("verify", "here/out").stdout
    run("report", "here/out")
    words = ("match", "dominoes", "here/first.sh", "here/last.sh", "--out", "here/out")
    assert run_json(*words, "--games", 6)["games"] == 6
    assert games_in(STORED / "out").items() < games_in("here/out").items()
    run("verify", "here/out")
