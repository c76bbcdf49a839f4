"""Follows "Add a language" in docs/extending.md, in a copy of referee."""

import os
import re
import shutil
from pathlib import Path

from authoring import write
from support import ROOT, run, run_json

STARTER = """\
# {introduction}
$| = 1;
while (<STDIN>) {
    my ($key, @words) = split;
    print "ready\\n" if $key eq "start";
    $move = $words[0] if $key eq "legal";
    print "move $move\\n" if $key eq "go";
}
"""


def test_a_language_is_one_file_and_one_line(monkeypatch):
    recipe = (ROOT / "docs" / "extending.md").read_text().partition("## Add a language")[2]
    package = Path(shutil.copytree(ROOT / "referee", "copy/referee"))
    Path("copy/sample_bots").symlink_to(ROOT / "sample_bots")
    write(package / "bots/languages/perl.py", re.search("```python\n(.*?)```", recipe, re.S)[1])
    table = package / "bots/languages/__init__.py"
    line = re.search('`("perl": .*?)`', recipe)[1]
    table.write_text(table.read_text().replace("LANGUAGES = {", "LANGUAGES = {" + line))
    write(package / "bots/starters/templates/bot.pl", STARTER)
    monkeypatch.setenv("PYTHONPATH", os.path.abspath("copy"))

    assert "perl" in run("new", "--help").stdout
    run("new", "perl", "owl", "--game", "dominoes")
    log = run_json("play", "dominoes", "owl", "owl/bot.pl")
    assert log["result"]["reason"] != "forfeit"
    assert {turn["seat"] for turn in log["turns"] if "move" in turn} == {0, 1}
