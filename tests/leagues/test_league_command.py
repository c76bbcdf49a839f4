"""Leagues with real bots."""

import json
import shutil
import subprocess
from collections import Counter
from pathlib import Path

import pytest
from support import ROOT, games_in, need_sandbox, run, run_json, start, wait_for

import referee
from referee.checks.verify import verify_paths
from referee.runs.folder.files import RunFiles

OUT = Path("table")
FIRST_LEGAL = """\
import sys
for line in sys.stdin:
    word, *rest = line.split() or [""]
    if word == "start": print("ready reuse", flush=True)
    if word == "legal": moves = rest
    if word == "go": print("move", moves[PLACE], flush=True)
"""


def write_bot(path, place=0, before=""):
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_text(f"{before}\n{FIRST_LEGAL.replace('PLACE', str(place))}")
    return path


def league(*bots, games=8, game="dominoes", **more):
    return referee.league(game, bots, out=OUT, games=games, jobs=1, **more)


def lines(result):
    return {line.name: line for line in result.ratings}


def active(result):
    return sorted(line.name for line in result.ratings if line.active)


def faults():
    found = verify_paths([OUT])
    assert found.logs or found.unreadable
    return found.faults + found.unreadable


def test_a_league_grows_and_keeps_what_it_has():
    first = league("heavy", "random", "doubles", games=60, move_time="3s", seed="1")
    logs = games_in(OUT)
    joined = league("variety", games=0)
    assert lines(joined)["variety"].elo is None
    assert joined.ratings[:3] == first.ratings
    grown = run_json("league", "dominoes", "--out", OUT, "--games", 15, "--retire", "random")
    assert grown["games"] == 76
    assert logs.items() <= games_in(OUT).items()
    ratings = {line["name"]: line for line in grown["ratings"]}
    assert ratings["variety"]["games"] >= 14
    assert (ratings["random"]["active"], ratings["random"]["games"]) == (False, 40)
    assert all(line["low"] < line["elo"] < line["high"] for line in ratings.values())
    assert [line["elo"] for line in ratings.values()] == sorted(
        (line["elo"] for line in ratings.values()), reverse=True
    )
    assert sum(ratings[name]["elo"] for name in lines(first)) == pytest.approx(0, abs=0.03)
    assert {referee.load_log(OUT / log).limits.move_ms for log in games_in(OUT)} == {3000}
    assert faults() == []
    assert active(league("random", games=0)) == ["doubles", "heavy", "random", "variety"]


def test_a_changed_bot_is_a_new_version_and_going_back_keeps_its_games():
    league(write_bot("bot.py"), "heavy")
    changed = lines(league(write_bot("bot.py", -1)))
    assert [(changed[n].version, changed[n].active) for n in ("bot#1", "bot")] == [
        (1, False),
        (2, True),
    ]
    assert lines(league(params={"bot": {"depth": 3}}))["bot"].version == 3
    assert lines(league("bot.py", games=0))["bot"].params == {"depth": "3"}
    assert faults() == []
    shutil.rmtree(OUT)
    league(write_bot("bot.py"), "heavy")
    league(write_bot("bot.py", -1), games=0)
    back = lines(league(write_bot("bot.py")))
    assert (back["bot"].version, back["bot"].games, back["bot#2"].games) == (1, 16, 0)


def test_bots_play_on_when_their_originals_are_gone(monkeypatch):
    Path("src").mkdir()
    Path("src/helper.py").write_text("PLACE = 0")
    Path("src/weights.txt").write_text("0")
    write_bot("src/imports.py", "helper.PLACE", "import helper")
    write_bot("src/reads.py", "int(open(name).read())", "name = \"it's \" and 'weights.txt'")
    write_bot("src/command.py", "int(sys.argv[1])")
    write_bot("folder/bot.py")
    shutil.copy(ROOT / "benchmarks/instant.c", "src")
    bots = ("src/imports.py", "src/reads.py", "python src/command.py -1", "folder", "src/instant.c")
    league(*bots, games=0)
    for folder in ("src", "folder"):
        shutil.rmtree(folder)
    Path("elsewhere").mkdir()
    OUT.rename("elsewhere" / OUT)
    monkeypatch.chdir("elsewhere")
    result = league(games=10)
    assert [(line.games > 0, line.forfeits) for line in result.ratings] == [(True, 0)] * 5
    next(OUT.glob("entries/reads-*/weights.txt")).write_text("1")
    with pytest.raises(referee.InputError, match="--retire 'reads'"):
        league()
    assert league(retire="reads", games=2).games == 12


def test_a_git_revision_that_has_moved_is_a_new_version():
    def commit(place):
        write_bot("repo/bot.py", place)
        for words in ("init -q", "add .", "-c user.name=a -c user.email=a@b.c commit -qm more"):
            subprocess.run(["git", "-C", "repo", *words.split()], check=True)

    commit(0)
    league("repo@HEAD", "heavy", games=2)
    commit(-1)
    result = league("repo@HEAD", games=2)
    assert sorted(lines(result)) == ["heavy", "repo@HEAD", "repo@HEAD#1"]
    assert len({entry.commit for entry in result.record.entries} - {None}) == 2


@pytest.mark.parametrize("sandbox", [False, True])
def test_a_ladder_takes_new_uploads_and_passes_over_broken_ones(sandbox):
    if sandbox:
        need_sandbox()
    for name in ("ann", "bob", "cy", "di"):
        write_bot(f"entries/{name}.py", before=f"# {name}")
    first = lines(league("entries/*", sandbox=sandbox, retire="di"))
    write_bot("entries/ann.py", -1)
    write_bot("entries/bob.py", before="def broken(:")
    write_bot("entries/cy.py", before="raise SystemExit('no table')")
    write_bot("entries/eve.py", before="# eve")
    Path("entries/fay.c").write_text("not C")
    done = run("league", "dominoes", "entries/*", "--out", OUT, "--games", 16)
    assert "warning: bob keeps its last good version" in done.stderr
    assert "warning: cy keeps its last good version" in done.stderr
    assert "warning: fay is left out" in done.stderr
    result = league(games=0)
    assert active(result) == ["ann", "bob", "cy", "eve"]
    assert sorted(result.refused) == ["bob", "cy", "fay"]
    now = lines(result)
    assert (now["ann"].version, now["bob"].hash) == (2, first["bob"].hash)
    assert now["bob"].games > first["bob"].games
    assert not any(line.forfeits for line in result.ratings)
    assert faults() == []
    run("report", OUT, "--entrant", "cy")
    assert "no table" in (OUT / "private/cy/build-output.txt").read_text()
    write_bot("entries/bob.py", before="# bob")
    assert sorted(league("entries/*", games=0).refused) == ["cy", "fay"]


def test_a_broken_bot_that_an_author_names_changes_nothing():
    league(write_bot("bot.py"), "heavy", games=2)
    record = (OUT / "run.yaml").read_text()
    with pytest.raises(referee.InputError, match="bot"):
        league(write_bot("bot.py", before="def broken(:"))
    assert (OUT / "run.yaml").read_text() == record


def test_a_bot_joins_while_it_plays_and_it_survives_a_kill():
    words = ("league", "dominoes", "--out", OUT)
    with start(*words, "heavy", "random", "doubles", "--games", 10**6, "--jobs", 2) as first:
        wait_for(lambda: len(list(OUT.glob("games/*/*.yaml"))) > 40)
        joined = run_json(*words, "guesser", "--games", 0)
        assert "guesser" in [line["name"] for line in joined["ratings"]]
        wait_for(lambda: lines(league("heavy", games=0))["guesser"].games)
        assert first.poll() is None
        first.kill()
    wait_for(lambda: subprocess.run(["flock", "-n", OUT, "true"], check=False).returncode == 0)
    logs, before = games_in(OUT), league(games=0).games
    assert faults() == []
    assert league("variety", games=10).games == before + 10
    assert logs.items() <= games_in(OUT).items()
    assert len(games_in(OUT)) == before + 10
    assert faults() == []


def test_half_a_set_of_a_retired_bot_is_set_aside_and_other_lost_logs_are_played_again():
    league("heavy", "random", "doubles", games=12)
    for table in ("1-2", "1-3"):
        (OUT / "games" / table / "000001.yaml").unlink()
    assert "1-2/000001.yaml is missing" in faults()[0]
    assert league(retire="doubles", games=4).games == 12
    assert (OUT / "games/1-2/000001.yaml").exists()
    assert (OUT / "set-aside/dropped/games/1-3/000002.yaml").exists()
    assert faults() == []


def test_old_logs_are_not_read_again_and_one_that_was_altered_is_not_blessed(monkeypatch):
    league("heavy", "random")
    log = OUT / "games/1-2/000001.yaml"
    log.write_text(log.read_text().replace("ms: 0.", "ms: 1.", 1))
    read, content = [], RunFiles.content
    with monkeypatch.context() as patch:
        patch.setattr("referee.runs.folder.files._RECENT_BYTES", 0)
        patch.setattr(RunFiles, "content", lambda self, n: read.append(n) or content(self, n))
        league(games=2)
    assert read == []  # the workers hash the new ones as they write them
    assert f"{log} has changed since the league" in faults()


@pytest.mark.parametrize("recent_bytes", [0, 10**6])
def test_a_lost_log_is_noticed_although_its_row_is_trusted(monkeypatch, recent_bytes):
    league("heavy", "random")
    monkeypatch.setattr("referee.runs.folder.files._RECENT_BYTES", recent_bytes)
    (OUT / "games/1-2/000001.yaml").unlink()
    assert league(games=0).games == 6
    if recent_bytes:
        (OUT / "games/1-2/000003.yaml").write_text("")  # as a power cut leaves it
    assert league(games=4).games == (8 if recent_bytes else 10)
    assert faults() == []


def test_edited_results_do_not_reach_the_ratings():
    true = league("heavy", "random").ratings
    results = OUT / "results.jsonl"
    results.write_text(results.read_text().replace('"ranks":[1,2]', '"ranks":[2,1]', 1))
    assert league(games=0).ratings == true


def test_verify_finds_a_forged_table_or_version():
    league("heavy", "random")
    league(params={"heavy": {"x": 1}})
    for name, true, forged, fault in (
        ("standings.csv", ",yes,", ",no,", "standings.csv"),
        ("run.yaml", '"x": "1"', '"x": "2"', "parameters"),
        ("run.yaml", "1-2:0+4", "1-2:0+3", "schedules no such game"),
        ("run.yaml", "1-2:0+4", "1-9:0+4", "should be 2 bots"),
    ):
        text = (OUT / name).read_text()
        assert true in text
        (OUT / name).write_text(text.replace(true, forged, 1))
        assert fault in faults()[0]
        (OUT / name).write_text(text)


def test_tables_of_three_use_a_pool_evenly_and_find_repeats():
    bots = [write_bot(f"{name}.py", before=f"# {name}") for name in "abcd"]
    league(*bots, game="lightcycles", table=3, deals="samples", games=47)
    result = league(game="lightcycles", games=60)
    deals = Counter(json.dumps(referee.load_log(OUT / log).deal) for log in games_in(OUT))
    assert list(deals.values()) == [27] * 4
    assert 0 < result.repeats < result.games == 108
    assert faults() == []


def test_the_site_has_every_version_and_no_broken_link():
    league("<b>=heavy", write_bot("bot.py"), seed="secret-seed", games=4)
    league(write_bot("bot.py", -1), games=4)
    index = referee.report(OUT).read_text()
    assert all(text in index for text in ("Crosstable", "Ratings by version", "bot#1", "&lt;b&gt;"))
    assert "secret-seed" not in index
    assert len(list(OUT.glob("site/replays/*.html"))) == 8
    pages = list(OUT.glob("site/**/*.html"))
    links = [
        page.parent / part.partition('"')[0].partition("#")[0]
        for page in pages
        for part in page.read_text().split(' href="')[1:]
        if not part.startswith("data:")
    ]
    assert len(links) > 50
    assert [link for link in links if not link.exists()] == []


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"games": -1}, "0 or more"),
        ({"retire": "hevy"}, "did you mean 'heavy'"),
        ({"retire": "heavy"}, "1 in play"),
        ({"game": "dendoku"}, "is a league of dominoes"),
        ({"move_time": "5s", "games": 0}, "move_ms was 1000"),
        ({"fresh": True}, "fresh was off"),
        ({"table": 3}, "2 players"),
        ({"params": {"nobody": {"x": 1}}}, "unknown bot"),
    ],
)
def test_what_a_league_refuses(asked, message):
    with pytest.raises(referee.InputError, match="no league"):
        league()
    league("heavy", "random", games=0)
    record = (OUT / "run.yaml").read_text()
    with pytest.raises(referee.InputError, match=message):
        league(**asked)
    assert (OUT / "run.yaml").read_text() == record


def test_an_upload_is_no_version_of_the_organisers_bot_of_that_name():
    first = lines(league("heavy", write_bot("mine.py"), write_bot("entries/ann.py", -1), games=0))
    for name in ("heavy", "mine"):
        write_bot(f"entries/{name}.py", before=f"# {name}")
    league("entries/*", "mine.py", games=0)
    write_bot("entries/ann.py", before="# better")
    now = lines(result := league("entries/*"))
    assert active(result) == ["ann", "heavy", "mine", "upload/heavy", "upload/mine"]
    assert (now["heavy"].hash, now["mine"].hash) == (first["heavy"].hash, first["mine"].hash)
    assert (now["ann"].version, now["upload/heavy"].version) == (2, 1)
    assert faults() == []
