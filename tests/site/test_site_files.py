"""What a site holds, what it must not, and how it follows a run."""

import shutil

import pytest
from sites import SEED, contents, play_contest, random_bots, reachable
from support import ROOT, run, run_json

import referee
from referee.contest import read_contest
from referee.engine.game_process import find_game
from referee.output.site.build import Watcher, build_site
from referee.output.site.report import distinct_slugs, paginate

DOMINOES = find_game("dominoes")


def published_logs(site):
    return sorted(path.read_bytes() for path in site.glob("replays/*.yaml"))


def played_logs(out):
    return sorted(path.read_bytes() for path in (out / "games").rglob("*.yaml"))


def test_every_link_leads_somewhere_and_every_log_is_offered(cup):
    site = cup / "site"
    found = reachable(site)
    assert {path for path in contents(site) if not path.startswith(("assets", "stages"))} <= found
    assert published_logs(site) == played_logs(cup)
    assert len(list(site.glob("bots/*"))) == 7
    assert [path for path, text in contents(site).items() if "class Replay" in text] == [
        "assets/replay.js"
    ]


def test_the_site_gives_nothing_away(cup):
    secrets = (SEED, "private-folder", str(ROOT), "STDERR-SAID", "SOURCE-SAID", "COMPILER-SAID")
    texts = contents(cup / "site")
    assert [(path, s) for path, text in texts.items() for s in secrets if s in text] == []
    assert read_contest(cup).seed_hash in texts["index.html"]


def test_a_private_bundle_holds_one_entrant_s_output_outside_the_site(cup, tmp_path):
    out = shutil.copytree(cup, tmp_path / "out")
    before = contents(out / "site")
    assert run("report", "out", "--entrant", "Crasher").stdout == "out/private/crasher/index.html\n"
    run("report", "out", "--entrant", "broken")
    crasher, broken = (out / "private" / name for name in ("crasher", "broken"))
    assert "STDERR-SAID &lt;b id=injected&gt;" in contents(crasher)["index.html"]
    assert "COMPILER-SAID" in contents(broken)["index.html"]
    assert reachable(crasher) == set(contents(crasher))
    for bundle, others in ((crasher, "COMPILER-SAID"), (broken, "STDERR-SAID")):
        assert not any(others in text or SEED in text for text in contents(bundle).values())
    assert contents(out / "site") == before
    assert "did you mean 'crasher'" in run("report", "out", "--entrant", "crsher", expect=2).stderr


def test_a_deal_is_held_back_until_its_last_game(tmp_path):
    stages = [{"format": "round-robin", "games": 2}]
    out = play_contest(tmp_path, random_bots(3), stages)
    sorted((out / "games").rglob("*.yaml"))[-1].unlink()
    done = run("report", out)
    assert "Held back 5 games" in done.stderr
    assert published_logs(out / "site") == []
    deal_seed = referee.load_log(next((out / "games").rglob("*.yaml"))).seed
    assert not any(deal_seed in text for text in contents(out / "site").values())
    assert "Unfinished" in contents(out / "site")["index.html"]
    reachable(out / "site")
    play_contest(tmp_path, random_bots(3), stages)
    assert build_site(out).held_back == 0
    assert published_logs(out / "site") == played_logs(out)


def test_a_match_shows_whole_pairs_only_and_takes_down_what_is_gone(tmp_path):
    out = tmp_path / "out"
    referee.match("dominoes", ["heavy", "random"], games=230, seed=SEED, out=out)
    built = run_json("report", out)
    assert (built["replays"], built["faults"]) == (230, [])
    assert {"replays/000230.html", "matches/games.3.html"} <= reachable(out / "site")
    assert not any(SEED in text for text in contents(out / "site").values())
    (out / "site" / "CNAME").write_text("the organiser's own file")
    (out / "games" / "000004.yaml").unlink()
    build_site(out)
    assert sorted(path.stem for path in out.glob("site/replays/*.html")) == ["000001", "000002"]
    assert "Unfinished" in contents(out / "site")["index.html"]
    assert (out / "site" / "CNAME").exists()


def test_a_log_that_was_tampered_with_is_named_and_the_rest_is_built(tmp_path):
    referee.match("dominoes", ["heavy", "random"], games=2, out="out")
    log = tmp_path / "out" / "games" / "000002.yaml"
    text = log.read_text()
    log.write_text(text.replace('L", ms', 'X", ms').replace('R", ms', 'X", ms'))
    assert "000002.yaml, turn 1" in run("report", "out", expect=1).stderr
    assert "replays/000001.html" in reachable(tmp_path / "out" / "site")


def test_a_folder_that_is_not_a_run_is_refused(tmp_path):
    assert "has no run.yaml" in run("report", ".", expect=2).stderr
    assert not (tmp_path / "site").exists()


def test_a_file_game_is_loaded_only_when_named(tmp_path):
    (tmp_path / "mine.py").write_text(
        "from referee.games.dominoes import Dominoes\n"
        "class Mine(Dominoes):\n    name = 'mine'\n    drawing = None\n"
    )
    referee.match("mine.py", ["random", "random"], games=2, out="out")
    assert "--game FILE" in run("report", "out", expect=2).stderr
    assert run_json("report", "out", "--game", "mine.py")["replays"] == 2


def test_a_watcher_leaves_old_replays_alone_and_ends_with_the_plain_site(tmp_path, monkeypatch):
    monkeypatch.setattr(Watcher, "LEAST_PAUSE", 0)
    monkeypatch.setattr(Watcher, "PAUSE_PER_SECOND_SPENT", 0)
    monkeypatch.setattr(Watcher, "SECONDS_FOR_REPLAYS", 0)
    watcher, written, live = Watcher(tmp_path / "out", DOMINOES), {}, []

    def refresh(out, force=False):
        watcher.refresh(force)
        reachable(out / "site")
        live.append("data-generation" in watcher.index.read_text("utf-8"))
        for page in out.glob("site/replays/*.html"):
            written.setdefault(page, set()).add(page.stat().st_mtime_ns)

    stages = [{"format": "single-elimination", "games": 2, "extra_sets": 0}]
    out = play_contest(tmp_path, random_bots(4), stages, on_update=refresh)
    refresh(out, force=True)
    # A replay is written again only to link to a neighbour that came later.
    assert len(written) == 6
    assert all(len(times) <= 2 for times in written.values())
    assert live[0]
    assert not live[-1]
    watched = contents(out / "site")
    build_site(out)
    unstamped = {"assets/generation.js": ""}
    assert watched | unstamped == contents(out / "site") | unstamped


def test_a_watcher_puts_back_what_was_taken_down_behind_it(cup, tmp_path):
    out = shutil.copytree(cup, tmp_path / "out")
    watcher = Watcher(out, DOMINOES)
    watcher.refresh(force=True)
    shutil.rmtree(out / "site")
    watcher.refresh(force=True)
    assert reachable(out / "site") == reachable(cup / "site")


def test_a_watcher_waits_between_updates(cup, tmp_path, monkeypatch):
    monkeypatch.setattr(Watcher, "LEAST_PAUSE", 3600)
    out = shutil.copytree(cup, tmp_path / "out")
    watcher = Watcher(out, DOMINOES)
    watcher.refresh(force=True)
    (out / "run.yaml").unlink()
    watcher.refresh()
    with pytest.raises(referee.InputError):
        watcher.refresh(force=True)


@pytest.mark.parametrize("length", [0, 1, 10, 11, 1234])
def test_the_pages_of_a_list_hold_every_item_once_with_a_short_pager(length):
    cut = list(paginate(range(length), "a/b.html", 10))
    assert [item for list_page in cut for item in list_page.items] == list(range(length))
    paths = {list_page.number: list_page.path for list_page in cut}
    assert len(set(paths.values())) == len(cut)
    for list_page in cut:
        linked = dict(filter(None, list_page.pager))
        assert linked.items() <= paths.items()
        assert len(linked) <= 7
        assert list_page is cut[-1] or list_page.number + 1 in linked


def test_names_that_share_a_slug_get_their_own_files():
    names = ["A b", "a-b", "a b 2", "a_b_2", "../..", "日本", "unnamed"]
    assert len(set(distinct_slugs(names).values())) == len(names)
    assert distinct_slugs(names) == distinct_slugs(reversed(names))


def test_an_address_depends_on_the_name_alone():
    names = ["Ana O'Neil", "old/bot", "Zoë", "Zoé", "日本", "中国", "C++", "C#", "a" * 41, "a" * 42]
    together = distinct_slugs(names)
    assert together == {name: distinct_slugs([name])[name] for name in names}
    assert len(set(together.values())) == len(names)
    assert list(together.values())[:3] == ["ana-o-neil", "old-bot", "zoe_c6a1269858"]
    assert distinct_slugs(["Zoe\u0308"])["Zoe\u0308"] == together["Zoë"]


def test_a_knockout_that_only_one_bot_reaches_has_a_site(tmp_path):
    stages = [{"format": "swiss", "games": 2}, {"format": "double-elimination"}]
    out = play_contest(tmp_path, ["random", "heavy"], stages, withdrawn=["random"])
    assert "Champion" in build_site(out).page.read_text()
    reachable(out / "site")


def test_a_gauntlet_crowns_nobody_and_says_why(tmp_path):
    out = play_contest(tmp_path, random_bots(3), [{"format": "gauntlet", "games": 2}])
    page = build_site(out).page.read_text()
    assert "Contender number 0 plays every match, so ranks go by share" in page
    assert "Champion" not in page
