import os
import subprocess
import sys
import time
from pathlib import Path

import pytest
from authoring import built, said_by, write, write_folder, write_zip
from support import need_sandbox, run

import referee.base.cache
from referee.bots.archives.unpack import check_unpacked, unpack_if_archive
from referee.bots.source import Recipe, Source
from referee.engine.processes import task, worker
from referee.errors import BuildError, RunError
from referee.runs.workers import shipping

DAY = 24 * 60 * 60


@pytest.fixture(autouse=True)
def cache(monkeypatch):
    monkeypatch.setenv("REFEREE_CACHE", str(Path("cache").absolute()))
    return Path("cache").absolute()


def counted_bot(run="cat table"):
    script = f"printf x >> {Path('tally').absolute()}; echo sound > table"
    return write_folder("owl", {"bot.yaml": f"build: {script}\nrun: {run}"})


def overwrite_keeping_the_date(path):
    before = path.stat()
    path.write_text("wrong\n")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


@pytest.mark.parametrize(
    ("change", "builds"),
    [(Path.unlink, 2), (overwrite_keeping_the_date, 2), (Path.touch, 1)],
)
def test_a_build_is_made_again_only_if_it_is_damaged(cache, change, builds):
    assert said_by(counted_bot()) == "sound"
    [table] = cache.glob("builds/*/bot/table")
    change(table)
    assert said_by("owl") == "sound"
    assert len(Path("tally").read_text()) == builds


def test_what_a_bot_writes_reaches_no_later_run(cache):
    counted_bot("cat table >&2 && echo spoilt > table")
    for log in ("first.yaml", "second.yaml"):
        run("play", "dominoes", "owl", "random", "--log", log)
        assert Path(log).with_suffix(".seat0.txt").read_text().strip() == "sound"
        [table] = Path(log).with_suffix(".written").glob("owl-*/*")
        assert (table.name, table.read_text()) == ("table", "spoilt\n")
    assert Path("tally").read_text() == "x"
    assert os.listdir(cache / "playing") == []


def test_a_failed_build_leaves_nothing(cache):
    write_folder("owl", {"bot.yaml": "build: mkdir -p a/b; chmod 500 a; false\nrun: cat"})
    with pytest.raises(BuildError):
        built("owl")
    assert os.listdir(cache / "builds") == []


@pytest.mark.parametrize("lost", ["cache", "bin/owlc"])
def test_a_build_is_not_blamed_for_what_goes_while_it_runs(monkeypatch, lost):
    write("bin/owlc", "#!/bin/sh\necho > table\n", 0o755)
    monkeypatch.setenv("PATH", f"{Path('bin').absolute()}:{os.environ['PATH']}")
    write_folder("owl", {"bot.yaml": f"build: rm -r {Path(lost).absolute()}; owlc\nrun: cat"})
    with pytest.raises(RunError, match=f"{lost}.* has gone"):
        built("owl")


def test_an_unpacked_archive_that_is_damaged_is_noticed():
    folder = unpack_if_archive(Path(write_zip("owl.zip", {"owl.py": "print(1)"})))
    (folder / "owl.py").write_text("print(")
    with pytest.raises(RunError, match=r"owl\.py has changed"):
        check_unpacked()


def test_a_shipped_bot_that_is_damaged_is_asked_for_again():
    source = Source("owl", Recipe("python", "owl.py"), {"owl.py": write("owl.py", "print(1)")})
    label = shipping.describe_source(source)
    shipping.unpack(label, shipping.read_contents(source))
    assert shipping.is_cached(label)
    (label.folder / "owl.py").write_text("")
    assert not shipping.is_cached(label)
    assert not label.folder.exists()


def entry(path, days, size=0):
    write(path / "file", b"x" * size)
    os.utime(path, (time.time() - days * DAY,) * 2)
    return path


def test_what_is_pruned(cache, monkeypatch):
    monkeypatch.setattr(referee.base.cache, "_MOST_BYTES", 100)
    kept = [
        entry(cache / "builds" / ("a" * 32), days=2, size=60),
        entry(cache / "builds" / "my-own-results", days=400),
        entry(
            cache / "playing" / "run-abcd1234", days=400
        ),  # it holds what a killed run's bots wrote
    ]
    pruned = [
        entry(cache / "builds" / ("b" * 32), days=3, size=60),
        entry(cache / "archives" / ("c" * 32), days=31),
        entry(cache / "shipped" / ("d" * 64), days=31),
        workspace := entry(cache / "playing" / "draft-abcd1234", days=0),
    ]
    (workspace / "link").symlink_to(kept[1])
    referee.base.cache.hold_cache(cache)
    assert [path for path in kept + pruned if (path / "file").exists()] == kept


def test_nothing_is_pruned_while_another_process_uses_the_cache(cache):
    script = "from referee.base.cache import cache_subfolder as use; print(use()); input()"
    words = [sys.executable, "-u", "-c", script]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        other.stdout.readline()
        (cache / ".pruned").unlink()
        old = entry(cache / "builds" / ("a" * 32), days=400)
        subprocess.run(words, input=b"\n", check=True)
        assert old.exists()
        other.communicate(b"\n")
    subprocess.run(words, input=b"\n", check=True)
    assert not old.exists()


def test_a_sandboxed_syntax_check_is_repeated_only_after_a_failure_or_an_edit(monkeypatch):
    def counted(function, command, *more):
        checks.append(function is task.run_task and "/bot/bot.py" in command[0])
        return call(function, command, *more)

    need_sandbox()
    checks, call = [], worker.call_in_worker
    monkeypatch.setattr(worker, "call_in_worker", counted)
    for _ in range(2):
        built(write("bot.py", "print(1)"), sandbox=True)
    assert sum(checks) == 1
    for _ in range(2):
        with pytest.raises(BuildError, match="line 1"):
            built(write("bot.py", "print("), sandbox=True)
