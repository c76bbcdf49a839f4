"""A timed update of a league's site does only what is new, and ends with the plain site."""

import re
import shutil
from pathlib import Path

import referee
from referee.output.site import build
from referee.output.site.build import Site, build_site
from referee.runs.folder.files import RunFiles

OUT = Path("out")


def play(*bots, games):
    referee.league("dominoes", list(bots), games=games, out=OUT, jobs=1)


def pages():
    return {path: path.read_bytes() for path in (OUT / "site").rglob("*.html")}


def plain_site():
    shutil.rmtree(OUT / "site")
    build_site(OUT)
    return pages()


def test_more_games_read_no_old_rows_and_write_no_other_tables_page(monkeypatch):
    play("a=random", "b=random", "c=heavy", games=12)
    site, rendered, render = Site(OUT, None), [], build.render
    site.update(seconds=60)
    play(games=2)
    with monkeypatch.context() as patch:
        patch.setattr(RunFiles, "rows", None)
        patch.setattr(build, "render", lambda t, **v: rendered.append(t) or render(t, **v))
        assert site.update(seconds=60).replays == 14
    assert len(list(OUT.glob("site/matches/*"))) == 3
    assert rendered.count("league_games.html") == 1
    assert pages() == plain_site()


def test_it_follows_new_versions_late_replays_and_lost_results():
    play("a=random", "b=random", "c=heavy", games=8)
    site = Site(OUT, None)
    assert site.update(seconds=0).replays == 1
    assert site.is_behind
    site.update(seconds=60)
    assert not site.is_behind
    play("a=heavy", games=4)
    site.update(seconds=60)
    (OUT / "results.jsonl").write_text("damaged\n")
    assert site.update(seconds=60).replays == 12
    assert pages() == plain_site()


def test_an_old_log_that_has_gone_wrong_is_found_in_its_turn(monkeypatch):
    monkeypatch.setattr(build, "_LOOKED_AT_IN_TURN", 2)
    play("a=random", "b=random", games=6)
    site = Site(OUT, None)
    site.update(seconds=60)
    log = next(OUT.glob("games/*/000003.yaml"))
    log.write_text(re.sub(r'move: "[^"]*"', 'move: "9-9L"', log.read_text(), count=1))
    assert len([site.update(seconds=60) for _ in range(3)][-1].faults) == 1
    assert pages() == plain_site()
