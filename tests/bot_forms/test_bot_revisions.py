"""Revisions, arguments and dialect prefixes."""

import hashlib
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml
from support import ROOT, need, run, run_json

from referee.bots.build import build
from referee.bots.copies.workspace import Workspaces
from referee.bots.spec import load, load_seats, resolve
from referee.engine.dialects import DIALECTS
from referee.errors import BuildError, InputError
from referee.runs.entries import find_entries
from referee.runs.entry_lines import BotLine


def git(*words, cwd="."):
    identity = ["-c", "user.name=Ada", "-c", "user.email=ada@example.org"]
    done = subprocess.run(["git", *identity, *words], cwd=cwd, capture_output=True, check=True)
    return done.stdout.decode().strip()


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


def commit(files, cwd="."):
    write(files)
    git("init", "-q", cwd=cwd)
    git("add", "-A", cwd=cwd)
    git("commit", "-qm", "Change", cwd=cwd)
    return git("rev-parse", "HEAD", cwd=cwd)


def source(spec, **options):
    return load(resolve(spec, "dominoes"), **options)


def says(spec):
    command = build(source(spec), 512, Workspaces())
    return subprocess.check_output(command[0], cwd=command[1], text=True).strip()


@pytest.fixture(autouse=True)
def with_git(tmp_path, monkeypatch):
    need(shutil.which("git"), "git")
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", "/dev/null")


def test_a_file_has_its_revisions_imports_and_the_repository_is_left_alone():
    script = "import sys, word\nprint(word.WORD, *sys.argv[1:])\n"
    first = commit({"bots/a.py": script, "bots/word.py": "WORD = 'old'"})
    commit({"bots/word.py": "WORD = 'new'", ".gitattributes": "bots/word.py export-ignore"})
    write({"bots/word.py": "WORD = 'edited'"})
    index = Path(".git/index").read_bytes()
    specs = ("bots/a.py@HEAD~1", "bots/a.py@HEAD@{0} -x", "bots/a.py")
    assert [says(spec) for spec in specs] == ["old", "new -x", "edited"]
    assert (source(specs[0]).name, source(specs[0]).commit) == ("a@HEAD~1", first)
    assert Path(".git/index").read_bytes() == index
    shutil.rmtree("bots")
    assert says("bots/a.py@HEAD") == "new"


def test_a_folder_is_the_same_program_at_its_commit_and_keeps_its_own_name():
    commit({"owl/bot.yaml": "name: Owl\nrun: a.py", "owl/a.py": "print(1)"})
    seats = load_seats(["owl", "owl@HEAD", "old=owl@HEAD"], "dominoes", alone=True)
    assert list(seats) == ["Owl", "Owl@HEAD", "old"]
    assert len({bot.digest for bot in seats.values()}) == 1


def test_links_submodules_and_lfs_files_come_along():
    digest = hashlib.sha256(b"large").hexdigest()
    pointer = f"version https://git-lfs.github.com/spec/v1\noid sha256:{digest}\nsize 5\n"
    commit({"bot/kit/word": "kit"}, cwd="bot/kit")
    Path("bot/link").symlink_to("../shared")
    commit({"bot/a.sh": "cat kit/word link weights", "bot/weights": pointer, "shared": " link "})
    write({f".git/lfs/objects/{digest[:2]}/{digest[2:4]}/{digest}": "large", "shared": "edited"})
    commit({"bot/kit/word": "later"}, cwd="bot/kit")
    assert says("bot@HEAD") == "kit link large"
    with pytest.raises(BuildError, match="leads outside"):
        source("bot@HEAD", alone=True)


def test_revisions_that_differ_only_in_a_link_are_kept_apart():
    for folder in ("old", "new"):
        Path("data").unlink(missing_ok=True)
        Path("data").symlink_to(folder)
        commit({"a.sh": "cat data/word", "old/word": "old", "new/word": "new"})
    assert [says("a.sh@HEAD~1"), says("a.sh@HEAD")] == ["old", "new"]


def test_the_engines_folder_comes_after_the_path_and_a_bots_own_program(tmp_path, monkeypatch):
    monkeypatch.setattr("referee.bots.runnable.ENGINE_FOLDER", f"{tmp_path}/games")
    for program in ("games/owl", "games/echo", "owl"):
        write({program: f"#!/bin/sh\necho {program}"})
        Path(program).chmod(0o755)
    assert [says("echo path"), says("owl -x")] == ["path", "owl"]
    Path("owl").unlink()
    assert says("owl -x") == "games/owl"


def test_each_lack_has_its_own_error(monkeypatch):
    def refused(spec, words):
        with pytest.raises(InputError, match=words):
            resolve(spec, "dominoes")

    write({"a.py": ""})
    refused("a.py@HEAD", "not in a git repository")
    git("init", "-q")
    refused("a.py@HEAD", "no commit yet")
    commit({})
    write({"b.py": ""})
    for unknown in ("v9", "--all", "", "HEAD:a.py", "HEAD~5"):
        refused(f"a.py@{unknown}", "has no revision")
    refused("b.py@HEAD", "does not exist at the revision 'HEAD'.*commit it first")
    monkeypatch.setenv("PATH", "")
    refused("a.py@HEAD", "needs git")


def test_what_named_a_bot_before_still_does():
    write({"a.py@HEAD/a.py": "", "native:b.py": "", "sh/a.py": ""})
    assert resolve("a.py@HEAD", "dominoes").revision is None
    assert resolve("native:b.py", "dominoes").dialect is None
    assert resolve("sh -c true", "dominoes").target == ["sh", "-c", "true"]
    assert resolve("./sh -c x@y", "dominoes").arguments == ("-c", "x@y")


def test_arguments_reach_a_bot_and_cause_no_rebuild(tmp_path):
    manifest = f"build: echo >> {tmp_path}/builds\nrun: true && sh a.sh own"
    write({"bot/bot.yaml": manifest, "bot/a.sh": 'echo "$#" "$@"'})
    shutil.make_archive("packed", "zip", "bot")
    specs = ("bot", "bot -d 'a b'", "packed.zip $HOME")
    assert [says(spec) for spec in specs] == ["1 own", "3 own -d a b", "2 own $HOME"]
    assert len({source(spec).digest for spec in specs}) == 3
    assert Path("builds").read_text() == "\n"


def test_a_prefix_or_a_bot_yaml_sets_the_dialect(monkeypatch):
    monkeypatch.setitem(DIALECTS, "other", "Other")
    commit({"in/a.py": "", "own/a.py": "", "own/bot.yaml": "protocol: Other"})
    specs = ("other:in/a.py", "x=other:in", "other:in@HEAD -d", "other:cat", "own")
    bots = [source(spec) for spec in specs]
    assert [bot.name for bot in bots] == ["a", "x", "in@HEAD", "cat", "own"]
    assert {bot.recipe.dialect for bot in bots} == {"other"}
    assert source("native:own").recipe.dialect == "native"
    write({"in/late.py": ""})
    entries = find_entries([BotLine("other:in/*@HEAD")], "dominoes")
    assert entries.sources["a@HEAD"].recipe.dialect == "other"
    assert list(entries.failures) == ["late@HEAD"]
    for spec, words in (("other:", "followed by"), ("othr:cat", "did you mean 'other'")):
        with pytest.raises(InputError, match=words):
            source(spec)


def test_a_match_records_the_commit_and_a_resume_keeps_it(tmp_path):
    code = (ROOT / "sample_bots" / "random_bot.py").read_text()
    first = commit({"bot.py": code})
    write({"bot.py": code + "# edited\n"})
    words = ("match", "dominoes", ".", ".@HEAD -d ''", "--out", "out", "--jobs", 1)
    assert f"commit {first[:10]}; -d ''" in run(*words, "--games", 2).stdout
    git("commit", "-qam", "Edit")
    assert f"stays at the commit {first[:10]}" in run(*words, "--games", 4).stderr
    new, old = yaml.safe_load(Path("out/run.yaml").read_text())["entries"]
    assert (new["name"], old["name"]) == (tmp_path.name, f"{tmp_path.name}@HEAD")
    assert (old["commit"], old["arguments"]) == (first, ["-d", ""])
    assert run_json("verify", "out")["ok"]


def partial_clone(*flags):
    """Of two commits that differ in every file. Returns a function that lists what it lacks."""
    for word in ("old", "new"):
        files = {"bot/bot.py": "import words", "bot/words.py": f"print({word!r})"}
        files["papers/notes.txt"] = f"{word} notes"
        commit({f"origin/{name}": text for name, text in files.items()}, cwd="origin")
    git("config", "uploadpack.allowFilter", "true", cwd="origin")
    git("clone", *flags, Path("origin").absolute().as_uri(), "clone")
    return lambda: git("rev-list", "--objects", "--missing=print", "HEAD", cwd="clone").count("?")


@pytest.mark.parametrize("spec", ["clone/bot@HEAD", "clone/bot/bot.py@HEAD"])
def test_a_partial_clone_needs_only_its_sparse_checkout(spec):
    lacking = partial_clone("--filter=blob:none", "--sparse")
    git("sparse-checkout", "set", "bot", cwd="clone")
    assert says(spec) == "new"
    assert lacking() == 3


@pytest.mark.parametrize(
    ("kind", "what"), [("blob:none", "'bot/words.py'"), ("tree:0", "the folders")]
)
def test_a_partial_clone_that_lacks_an_import_says_how_to_fetch_it(kind, what):
    lacking = partial_clone(f"--filter={kind}")
    before = lacking()
    with pytest.raises(InputError, match=f"git has not fetched {what}.*run `git archive"):
        source("clone/bot/bot.py@HEAD~1")
    assert lacking() == before
    git("archive", "HEAD~1", cwd="clone")
    assert says("clone/bot/bot.py@HEAD~1") == "old"
