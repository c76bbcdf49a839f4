"""What a contest publishes gives away no deal that is still to be played, and nobody's alias."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml
from contest_kit import PICKER, QUITTER, hold, write_contest, write_entry, write_pickers
from support import run

import referee
from referee.errors import InputError

MARKS = {"name": "marks", "format": "benchmark", "against": {"random": "50%"}, "games": 4}
LEAGUE = {"name": "league", "format": "round-robin", "games": 4}


def deals(folder="out/games"):
    """By the path of each log."""
    return {path: str(referee.load_log(path).deal) for path in Path(folder).rglob("*.yaml")}


def published():
    referee.report("out")
    return set(deals("out/site").values())


def late_entry(name="late"):
    write_entry(f"{name}.sh", PICKER.format(place=5))
    return {"admit": name}


@pytest.mark.parametrize(
    "stages", [[MARKS], [LEAGUE], [MARKS, LEAGUE]], ids=["marks", "all", "two"]
)
@pytest.mark.parametrize("ruling", ["admit", "redo"])
def test_a_ruling_is_played_on_deals_that_nobody_has_seen(stages, ruling):
    write_pickers("abc")
    write_contest(stages=stages)
    hold()
    seen, before = published(), deals()
    assert seen == set(before.values())
    for attempt in ("first", "second"):
        hold(**late_entry(attempt) if ruling == "admit" else {"redo": f"{stages[0]['name']}/1/1"})
        now = deals()
        new = {deal for path, deal in now.items() if before.get(path) != deal}
        # Matches that a ruling brings about in one stage still share their two deals.
        assert len(new) == 2 * len(stages)
        assert not new & seen
        seen, before = seen | published(), now
    run("verify", "out")


def test_a_late_entrys_deals_are_held_back_until_it_has_played_them_all():
    write_pickers("abc")
    write_contest(stages=[LEAGUE])
    hold()
    seen = published()
    hold(**late_entry())
    for log in Path("out/games").glob("*/*/match-006/*"):
        log.unlink()
    assert published() == seen


def test_a_published_seed_does_not_give_away_a_rulings_deals():
    write_pickers("ab")
    write_contest(stages=[LEAGUE], seed=None)
    hold()
    shutil.copytree("out", "copy")
    results = [hold(out, redo="league") for out in ("out", "copy")]
    assert not set(deals().values()) & set(deals("copy/games").values())
    salt = yaml.safe_load(Path("out/run.yaml").read_text())["rulings"][0]["salt"]
    referee.report("out")
    pages = (path.read_text() for path in Path("out/site").rglob("*.html"))
    assert not any(salt in text for text in (*pages, str(results[0].to_json())))


def test_a_game_that_hides_nothing_keeps_its_shared_deals():
    write_pickers("ab")
    write_contest(stages=[LEAGUE], game="lightcycles")
    hold()
    before = set(deals().values())
    hold(**late_entry())
    assert set(deals().values()) == before


def write_pool():
    referee.match("dominoes", ["heavy", "random"], games=4, out="pool", jobs=1)


@pytest.mark.parametrize("change", ["admit", "redo", "more games"])
@pytest.mark.parametrize("report", [{}, {"all_entrants": True}], ids=["site", "private pages"])
def test_a_published_pool_is_not_played_again(change, report):
    write_pool()
    write_pickers("ab")
    write_contest(stages=[LEAGUE], deals="pool")
    hold()
    hold(redo="league")  # nothing has been shown yet
    referee.report("out", **report)
    before = Path("out/run.yaml").read_text()
    write_contest(stages=[{**LEAGUE, "games": 8 if change == "more games" else 4}], deals="pool")
    asked = late_entry() if change == "admit" else {"redo": "league"} if change == "redo" else {}
    with pytest.raises(InputError, match="has shown its pool of deals"):
        hold(**asked)
    assert Path("out/run.yaml").read_text() == before


def test_a_pool_is_held_back_while_a_ruling_may_still_need_it():
    write_pool()
    write_pickers("ab")
    write_contest(stages=[{**MARKS, "deals": "pool"}, LEAGUE])
    hold(until="marks")
    assert published() == set()
    assert hold(**late_entry()).finished
    published()
    assert hold(redo="league").finished


def test_a_match_is_not_extended_on_a_pool_that_its_site_shows():
    write_pool()
    arguments = {"game": "dominoes", "bots": ["heavy", "random"], "deals": "pool", "out": "out"}
    referee.match(**arguments, games=2)
    referee.match(**arguments, games=4)
    referee.report("out")
    with pytest.raises(InputError, match="has shown its pool of deals"):
        referee.match(**arguments, games=6)


def write_class(roster="name,alias\nAna Lima,Otter\nBo Berg,Puffin\n", **keys):
    write_entry("Ana Lima.sh", PICKER.format(place=0))
    write_entry("Bo Berg.sh", QUITTER)
    Path("roster.csv").write_text(roster)
    write_contest(**{"stages": [MARKS], "roster": "roster.csv", **keys})


def test_only_its_owner_can_read_a_contests_secrets():
    write_pool()
    write_class(deals="pool")
    usual = {"preexec_fn": lambda: os.umask(0o022)}
    run("tournament", "contest.yaml", "--out", "out", **usual)
    run("tournament", "contest.yaml", "--out", "out", "--redo", "marks", **usual)
    run("report", "out", **usual)
    run("report", "out", "--all-entrants", **usual)
    shown = [path for path in Path("out").iterdir() if not path.name.startswith(".")]
    assert {path.name: bool(path.stat().st_mode & 0o077) for path in shown} == {
        **dict.fromkeys(("run.yaml", "grades.csv", "gradebook.csv", "private"), False),
        **dict.fromkeys(("games", "deals"), False),
        **dict.fromkeys(("entries", "stderr", "set-aside"), False),
        **dict.fromkeys(("site", "standings.csv", "results.jsonl", "games.sha256"), True),
    }


def public_text(out):
    files = [*Path(out, "games").rglob("*.yaml"), *Path(out, "site").rglob("*.html")]
    return "".join(path.read_text() for path in (*files, Path(out, "run.yaml")))


def test_no_hash_of_an_alias_is_seen_anywhere_else():
    write_class()
    results = [hold(out) for out in ("out", "again")]
    referee.report("out")
    ladder = referee.league("dominoes", ["entries/*"], out="ladder", games=0, sandbox=False)
    others = [line.hash for line in ladder.ratings]
    others += [each.hash for each in results[1].record.entrants if each.name != "random"]
    assert len(set(others)) == 4
    assert not any(digest[:10] in public_text("out") for digest in others)
    assert hold().digest == results[0].digest
    run("verify", "out")
    write_entry("Ana Lima.sh", PICKER.format(place=1))
    with pytest.raises(InputError, match="'Otter' has changed"):
        hold()
    Path("out/private/aliases.secret").unlink()
    with pytest.raises(InputError, match=r"aliases\.secret is missing"):
        hold()


def test_an_aliass_commit_is_kept_and_not_published():
    def commit():
        for words in (["init"], ["add", "entries"], ["commit", "-m", "More"]):
            git = ["git", "-c", "user.name=A", "-c", "user.email=a@example.org"]
            subprocess.run([*git, *words], check=True, capture_output=True)
        return subprocess.check_output(["git", "rev-parse", "HEAD"], text=True).strip()

    write_class(bots=["entries/*@HEAD"])
    first = commit()
    digest = hold().digest
    referee.report("out")
    assert first[:10] not in public_text("out")
    write_entry("Ana Lima.sh", PICKER.format(place=1))
    commit()
    assert hold().digest == digest


@pytest.mark.parametrize("aliases", [False, True])
def test_the_organiser_is_told_before_play_that_real_names_will_be_published(aliases):
    write_class() if aliases else write_class("name\nAna Lima\nBo Berg\n")
    said = run("tournament", "contest.yaml", "--out", "out").stderr
    before_play = said.partition("Playing")[0]
    assert ("real names will be published" in before_play) is not aliases
