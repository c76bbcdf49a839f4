"""Which of a folder's files is the bot, and the reason that is given."""

import pytest
from authoring import write, write_folder

from referee.bots.finding.finder import Finder
from referee.bots.spec import load, resolve
from referee.errors import BuildError
from referee.runs.edition import edition_of

PLAYS = "for line in open(0):\n    print('ready')\n"
GUARD = "if __name__ == '__main__':\n    pass\n"
JS_PLAYS = "process.stdin.on('data', () => console.log('ready'))"
JAVA = 'class %s { public static void main(String[] a) { System.out.println("%s"); } }'
FIRST = edition_of("referee-run/1").finder(Finder())


def source_of(files, **how):
    write_folder("owl", files)
    for name, text in files.items():
        if text.startswith("#!"):
            write(f"owl/{name}", text, 0o755)
    return load(resolve("owl", "dominoes"), **how)


@pytest.mark.parametrize(
    ("files", "main", "why"),
    [
        ({"player.py": PLAYS, "train.py": GUARD}, "player.py", "speaks the protocol"),
        ({"player.py": PLAYS, "train.py": f"import player\n{GUARD}"}, "player.py", "helper"),
        ({"main.py": "print('Hi, PyCharm')", "a.py": PLAYS}, "a.py", "speaks the protocol"),
        ({"bot.py": "def go(): 'ready'", "run.py": "import bot\nbot.go()"}, "run.py", "a program"),
        ({"a.py": PLAYS, "a (1).py": PLAYS}, "a.py", "copies"),
        ({"test.py": PLAYS, "lib/n.py": "def n(): pass"}, "test.py", "a program"),
        ({"zip.sh": "zip -r all.zip *", "code/a.py": PLAYS}, "code/a.py", "speaks the protocol"),
        ({"test.py": PLAYS, "train.py": GUARD}, "test.py", "speaks the protocol"),
        ({f"cmd/{n}/main.go": "func main()" for n in ("a", "train")}, "a/main.go", "helper"),
        ({"a.ipynb": "{}", "a.py": ""}, "a.py", "at the top"),
        ({"mvnw": "#!/bin/sh", "a/A.java": JAVA % ("A", "")}, "a/A.java", "only source file"),
        (
            {"package.json": '{"bin": "b.js"}', "index.js": JS_PLAYS, "b.js": JS_PLAYS},
            "b.js",
            "package.json names it",
        ),
        (
            {
                "pom.xml": "<mainClass>x.B</mainClass>",
                "x/Main.java": JAVA % ("Main", "ready"),
                "x/B.java": JAVA % ("B", "ready"),
            },
            "x/B.java",
            "pom.xml names it",
        ),
    ],
    ids=range(13),
)
def test_the_file_that_plays_is_chosen(files, main, why):
    choice = source_of(files).choice
    assert choice.file == main
    assert why in choice.why


@pytest.mark.parametrize(
    "files",
    [
        {"bot.py": PLAYS, "bot (1).py": PLAYS},
        {"main.py": "import brain", "brain.py": PLAYS},
        {"main.py": "import subprocess\nsubprocess.run('x')", "a.py": PLAYS},
        {"bot.py": "import kit\nkit.play()", "raw.py": PLAYS, "test_bot.py": PLAYS},
        {"run.sh": "python3 deep/a.py", "deep/a.py": PLAYS},
        {"start": "#!/bin/sh", "deep/a.py": PLAYS},
        {"main.c": "int main() {}", "io.c": 'char *s = "ready";', "b.c": 'int main() {"ready";}'},
        {"package.json": '{"main": "a.js"}', "a.js": JS_PLAYS, "bot.js": JS_PLAYS},
        {"a.py": PLAYS, "main.ipynb": "{}", "main.jar": ""},
        {"submit.py": PLAYS + GUARD, "weights.py": "print(1)"},
        {"bot.py": "def go(): 'ready'\n_ = go()", "other.py": PLAYS},
        {"bot.py": "print('READY'.lower())", "other.py": PLAYS},
        {"simulate.py": PLAYS + GUARD, "weights.py": "W = 1"},
    ],
    ids=range(13),
)
def test_a_bot_that_may_have_worked_in_the_first_edition_keeps_its_hash(files):
    assert source_of(files).digest == source_of(files, finder=FIRST).digest


def test_the_first_edition_keeps_its_choice_and_its_plain_build():
    files = {"Makefile": "", "player.c": 'int main() { "ready"; }', "main.c": "int main() {}"}
    assert source_of(files).recipe[:2] == ("c", "player.c")
    assert source_of(files).recipe.project == "make"
    then = source_of(files, finder=FIRST)
    assert (then.recipe.main, then.recipe.project, then.checked) == ("main.c", "", ())


@pytest.mark.parametrize(
    ("files", "advice"),
    [
        ({"v1.py": PLAYS, "v2.py": PLAYS}, "any of v1.py, v2.py .* 'run: v1.py'"),
        ({"src/bot.ts": ""}, "bot.ts is TypeScript; hand in the JavaScript"),
        ({"bot.rb": ""}, "contest's `languages`"),
    ],
)
def test_a_folder_with_no_one_main_file_says_what_to_add(files, advice):
    with pytest.raises(BuildError, match=advice):
        source_of(files)


def test_a_file_that_is_not_scanned_is_not_ruled_out(monkeypatch):
    files = {"a.py": PLAYS, "main.py": "print('Hi')"}
    assert source_of(files).choice.file == "a.py"
    monkeypatch.setattr("referee.bots.languages.interface._MOST_SCANNED_FILES", 1)
    assert source_of(files).choice.file == "main.py"
