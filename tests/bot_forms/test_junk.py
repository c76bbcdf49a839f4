"""What is left out of a bot is the same however the bot arrives."""

from pathlib import Path

import pytest
from authoring import said_by, write_folder, write_zip

from referee.bots.finding.finder import Finder
from referee.bots.spec import load, resolve
from referee.runs.edition import edition_of
from referee.runs.entries import find_entries
from referee.runs.entry_lines import BotLine

NEEDED = (
    *("main.py", "weights.bin", "notes.txt", ".env", ".cargo/config.toml", "run.yaml"),
    *("node_modules/kit/index.js", "build/table.dat", "venv/book.txt", "vs/a.txt"),
)
JUNK = (
    *(".DS_Store", "data/Thumbs.db", "desktop.ini", ".directory", "._main.py", "._data/a"),
    *("main.py:Zone.Identifier", "__MACOSX/._main.py", ".git/HEAD", "kit/.git", ".hg/store"),
    *(".vs/slnx.sqlite", ".vscode/launch.json", ".idea/a.xml", "__pycache__/main.pyc"),
    *(".mypy_cache/a", ".pytest_cache/a", ".ruff_cache/a", ".venv/a", "env/pyvenv.cfg", "env/a"),
    *("target/CACHEDIR.TAG", "target/bot", "referee-out/a.yaml", "debug.log"),
    *("report.pdf", "docs/demo.mp4"),
)
FILES = dict.fromkeys((*NEEDED, *JUNK), "")


def source_of(spec, finder=None):
    return load(resolve(spec, "dominoes"), alone=True, finder=finder or Finder())


def test_a_folder_its_zip_and_its_download_are_one_bot():
    write_folder("owl", FILES)
    write_zip("flat.zip", FILES)
    write_zip("wrapped.zip", {f"owl/{name}": "" for name in FILES})
    write_zip("all.zip", {f"Ana_1_assignsubmission_file/{name}": "" for name in FILES})
    sources = [source_of(spec) for spec in ("owl", "flat.zip", "wrapped.zip")]
    sources.append(find_entries([BotLine("all.zip")], "dominoes").sources["Ana"])
    assert [sorted(source.files) for source in sources] == [sorted(NEEDED)] * 4
    assert len({source.digest for source in sources}) == 1


def test_a_folder_keeps_data_that_only_looks_like_a_report():
    files = {"main.py": "print(open('book' + '.mov').read())", "book.mov": "e4", "a.pdf": ""}
    assert sorted(source_of(write_folder("owl", files)).files) == ["book.mov", "main.py"]
    assert said_by("owl", alone=True) == "e4"


def test_a_glob_passes_over_junk():
    junk = ("__MACOSX/a.py", "__pycache__/a.py", "Thumbs.db", "a.py:Zone.Identifier")
    write_folder("entries", dict.fromkeys(("a.py", "referee-out/a.py", *junk), ""))
    assert list(find_entries([BotLine("entries/*")], "dominoes").draws) == ["a"]


@pytest.mark.parametrize(
    ("format", "spec", "digest"),
    [
        ("referee-run/1", "owl", "c394d02cd843"),
        ("referee-run/1", "owl.zip", "c394d02cd843"),
        ("referee-run/2", "owl", "d0eb138b80c6"),
        ("referee-run/2", "owl.zip", "1b3d7dd1a52c"),
    ],
)
def test_stored_runs_leave_out_what_the_release_did(format, spec, digest):
    """These digests are the last release's."""
    write_folder(Path("owl"), FILES)
    write_zip("owl.zip", FILES)
    assert source_of(spec, edition_of(format).finder(Finder())).digest[:12] == digest
