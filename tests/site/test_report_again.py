"""A second report writes only what is new, and gives the site that a first one would."""

import re
import shutil
from pathlib import Path

import pytest

import referee
from referee.output.site.build import build_site

OUT = Path("out")
REPLAYS = OUT / "site/replays"


def play(games):
    referee.match("dominoes", ["heavy", "random"], games=games, seed="s", out=OUT, jobs=1)


def rewritten_by_a_report():
    before = {path.name: path.stat().st_ino for path in REPLAYS.glob("*.html")}
    for name in before:  # so that no new file can take an old one's number
        Path(f"{name}.{before[name]}").unlink(missing_ok=True)
        Path(f"{name}.{before[name]}").hardlink_to(REPLAYS / name)
    build_site(OUT)
    paths = REPLAYS.glob("*.html")
    return sorted(int(path.stem) for path in paths if before.get(path.name) != path.stat().st_ino)


def site():
    files = filter(Path.is_file, (OUT / "site").rglob("*"))
    return {path: path.read_bytes() for path in files if path.parent.name != "assets"}


def test_only_new_changed_and_missing_replays_are_written():
    play(6)
    assert rewritten_by_a_report() == [1, 2, 3, 4, 5, 6]
    assert rewritten_by_a_report() == []
    play(8)
    assert rewritten_by_a_report() == [6, 7, 8]  # the sixth now has a next game
    (REPLAYS / "000002.yaml").unlink()
    log = OUT / "games/000004.yaml"
    log.write_text(re.sub(r"ms: [0-9.]+}", "ms: 7.5}", log.read_text()))
    assert rewritten_by_a_report() == [2, 4]
    updated = site()
    shutil.rmtree(OUT / "site")
    build_site(OUT)
    assert site() == updated


def test_a_log_that_has_gone_wrong_loses_its_replay_and_the_links_to_it():
    play(4)
    build_site(OUT)
    log = OUT / "games/000002.yaml"
    log.write_text(re.sub(r'move: "[^"]*"', 'move: "9-9L"', log.read_text(), count=1))
    assert len(build_site(OUT).faults) == 1
    assert not [path for path, text in site().items() if b"000002.html" in text]
    assert not (REPLAYS / "000002.html").exists()


@pytest.mark.parametrize("interrupted", [False, True])
def test_the_site_of_an_earlier_release_is_updated_and_loses_its_old_scripts(interrupted):
    play(2)
    build_site(OUT)
    assets, expected = OUT / "site/assets", site()
    names = sorted(path.name for path in assets.iterdir())
    (assets / "heartbeat.js").rename(assets / "pulse.js")
    (assets / "edition.js").write_text("refereeEdition(0);\n")
    if interrupted:
        (OUT / "site/index.html").unlink()
    build_site(OUT)
    assert sorted(path.name for path in assets.iterdir()) == names
    assert site() == expected
