"""Bots that are a folder, with a bot.yaml or without."""

import os

import pytest
from authoring import built, need_language, said_by, write, write_folder
from support import need

from referee.bots.finding.manifest import Manifest, read_manifest
from referee.bots.spec import load, resolve
from referee.bots.toolchains import MissingToolchain
from referee.errors import BuildError

MAIN = "if __name__ == '__main__': pass"


def source_of(files, **how):
    return load(resolve(write_folder("owl", files), "dominoes"), **how)


@pytest.mark.parametrize(
    ("files", "main"),
    [
        ({"player.py": "", "README.md": "", "data/words.txt": ""}, "player.py"),
        ({"main.py": "", "bot.py": "", "search.py": MAIN}, "main.py"),
        ({"Bot.py": "", "search.py": MAIN}, "Bot.py"),
        ({"owl.py": "", "search.py": ""}, "owl.py"),
        ({"player.py": MAIN, "search.py": ""}, "player.py"),
        ({"player.py": "", "test_player.py": MAIN, "build.sh": ""}, "player.py"),
        ({"Cargo.toml": "", "src/main.rs": "", "src/search.rs": ""}, "src/main.rs"),
        ({"pom.xml": "", "src/main/java/Bot.java": ""}, "src/main/java/Bot.java"),
        (
            {"player.py": "", "._player.py": "", "env/pyvenv.cfg": "", "env/main.py": ""},
            "player.py",
        ),
    ],
    ids=range(9),
)
def test_the_obvious_main_file(files, main):
    assert source_of(files).recipe.main == main


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.py": "", "b.js": ""}, "any of a.py, b.js could be the main file.*bot.yaml"),
        ({"README.md": ""}, "no file looks like the main file"),
    ],
)
def test_a_folder_with_no_obvious_main_file_says_what_to_add(files, message):
    with pytest.raises(BuildError, match=message):
        source_of(files)


def test_a_folder_keeps_its_modules_and_data(sandbox):
    files = {"main.py": "import brain", "brain.py": "print(open('d/w.txt').read())", "d/w.txt": "7"}
    assert said_by(write_folder("Zoë's bot", files), sandbox) == "7"


PROJECTS = {
    "c": {
        "src/main.c": '#include <stdio.h>\n#include "n.h"\nint main(void) { printf("%d", n()); }',
        "src/n.c": '#include <math.h>\n#include "part.c"\nint n(void) { return sqrt(square); }',
        "src/part.c": "volatile int square = 49;",
        "include/n.h": "int n(void);",
        "tests/try.c": "int main(void) {}",
    },
    "go": {
        "go.mod": "module owl\ngo 1.18\n",
        "main.go": 'package main\nimport "owl/n"\nfunc main() { println(n.N + one) }',
        "one.go": "package main\nconst one = 1",
        "one_test.go": "broken",
        "n/n.go": "package n\nconst N = 6",
    },
    "java": {
        "README": "",
        "notes.txt": "",
        "src/owl/Player.java": """package owl; // class Wrong { void main }
            class Before { static final String TEXT = "{ class Wrong"; }
            public final class Player {
                static class Inner {}
                public static void main(String[] a) { System.out.println(owl.n.N.N); }
            }""",
        "src/owl/n/N.java": "package owl.n; public class N { public static int N = 7; }",
    },
}


@pytest.mark.parametrize("language", PROJECTS)
def test_a_project_of_several_files_needs_no_bot_yaml(language):
    need_language(language)
    assert said_by(write_folder("owl", PROJECTS[language])) == "7"


def test_a_build_runs_in_a_copy_and_its_product_is_run(sandbox):
    need_language("c")
    files = {
        "bot.yaml": "build: cc -DN=7 -o out/player a.c && ln -s out/player link\nrun: ./link x",
        "a.c": '#include <stdio.h>\nint main(int n, char **w) { printf("%d%s", N, w[1]); }',
        "out/.keep": "",
    }
    assert said_by(write_folder("owl", files), sandbox) == "7x"
    assert sorted(os.listdir("owl")) == ["a.c", "bot.yaml", "out"]


def test_make_can_build_a_bot(sandbox):
    need(os.access("/usr/bin/make", os.X_OK), "make")
    files = {
        "bot.yaml": "build: make\nrun: python a.py",
        "Makefile": "a.py:\n\techo 'print(7)' >$@",
    }
    assert said_by(write_folder("owl", files), sandbox) == "7"


@pytest.mark.parametrize(
    "run",
    [
        "python src/a.py 7",
        "src/a.py 7",
        r"python src\a.py 7",
        r".\start 7",
        "start 7",
        "[python, src/a.py, 7]",
        "cd src && exec python3 a.py 7",
        "N=7 python3 src/a.py",
    ],
)
def test_run_as_people_write_it(run):
    files = {
        "bot.yaml": f"run: {run}",
        "src/a.py": "import os, sys; print(os.environ.get('N') or sys.argv[1])",
        "start": "#!/bin/sh\necho $1",
    }
    assert said_by(write_folder("owl", files), alone=True) == "7"


CLEAN = "name: Zoë\nbuild: make all\nrun: ./bot --depth 3\n"


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace(" all", "\u00a0all").replace(" 3", "\u00a03").encode(),
        CLEAN.replace("\n", "  \r\n").encode(),
        "---\n# mine\nName:   Zoë\nBUILD: [make, all]\nRun:\n- ./bot\n- --depth\n- 3\n".encode(),
        "name: 'Zoë'\nbuild:\n  - make all\nrun: >\n  ./bot\n  --depth 3\n".encode(),
        b'{"name": "Zo\\u00eb", "build": "make all", "run": "./bot --depth 3"}',
    ],
    ids=range(8),
)
def test_bot_yaml_as_people_save_it(content):
    manifest = read_manifest(write("bot.yaml", content), "bot.yaml")
    assert manifest == ("Zoë", "make all", ("./bot", "--depth", "3"), "native")


@pytest.mark.parametrize(
    ("text", "manifest"),
    [
        ("name: no", Manifest("no")),
        ("name: 007\nbuild:\nrun: ~", Manifest("007")),
        ("# nothing yet\n", Manifest()),
        ("build: [make, strip bot]", Manifest(build="make\nstrip bot")),
        ("build: [cc, -o, my bot, a.c]", Manifest(build="cc -o 'my bot' a.c")),
        ("build: |\n  cc a.c\n  strip a.out\n", Manifest(build="cc a.c\nstrip a.out")),
    ],
)
def test_what_bot_yaml_means(text, manifest):
    assert read_manifest(write("bot.yaml", text), "bot.yaml") == manifest


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name: a\nrnu: main.py", "owl/Bot.YML, line 2: unknown key 'rnu'; did you mean 'run'"),
        ("run: a\nRun: b", "line 2: .* given twice"),
        ("run: {python: main.py}", "line 1: 'run' should be"),
        ("run: python 'main.py", "line 1: run: no closing quotation"),
        ("run: python mian.py", "'mian.py', which does not exist; did you mean 'main.py'"),
        ("run: ./player", "./player does not exist"),
        ("build: echo oops; false; echo more\nrun: main.py", "exited with status 1\noops$"),
        ("build: ./make.sh\nrun: main.py", "status 127\n.*make.sh"),
    ],
)
def test_a_wrong_bot_yaml_is_the_bots_fault(text, message, sandbox):
    with pytest.raises(BuildError, match=message) as caught:
        built(write_folder("owl", {"Bot.YML": text, "main.py": ""}), sandbox)
    assert not isinstance(caught.value, MissingToolchain)


@pytest.mark.parametrize("text", ["build: no-such-tool a.x\nrun: ./a", "run: no-such-tool a.x"])
def test_a_program_that_is_not_installed_is_the_machines_lack(text, sandbox):
    with pytest.raises(MissingToolchain, match="not installed") as caught:
        built(write_folder("owl", {"bot.yaml": text}), sandbox)
    assert "no-such-tool" in str(caught.value)


def test_a_link_out_of_the_folder_is_not_copied_with_it():
    write_folder("owl", {"main.py": ""})
    os.symlink(write("rival.txt").absolute(), "owl/data.txt")
    assert "data.txt" in source_of({}).files
    with pytest.raises(BuildError, match=r"'data\.txt' links outside"):
        source_of({}, alone=True)


def test_a_hash_ignores_what_running_and_editing_leave_behind():
    before = source_of({"main.py": ""}).digest
    junk = ("__pycache__/a.pyc", ".git/HEAD", "referee-out/x/game.yaml", "debug.log")
    assert source_of(dict.fromkeys(junk, "x")).digest == before
    assert source_of({"weights.txt": "1"}).digest != before
