"""A stored run resumes only while its bots hash as they did. These digests are the release's."""

from collections import namedtuple

import pytest
from authoring import write, write_folder, write_zip

from referee.bots.finding.finder import Finder
from referee.bots.source import Recipe, Source
from referee.bots.spec import load, resolve
from referee.runs.edition import edition_of

FILES = {
    "py/a.py": "import helper\nfrom kit.deep import thing\n",
    "py/helper.py": "",
    "py/kit/__init__.py": "",
    "py/kit/deep.py": "from . import near\n",
    "py/kit/near.py": "",
    "py/unused.py": "",
    "py/book.txt": "openings",
    "js/a.js": "require('./b'); import c from './c.mjs'\n",
    "js/b.js": "require('../shared/data')\n",
    "js/c.mjs": "",
    "shared/data.json": "{}",
    "shared/top.h": "",
    "sh/a.sh": "main() { :; }\n",
    "sh/b.sh": "",
    "c/a.c": '#include "b.h"\nint main() {}\n',
    "c/b.h": '#include "../shared/top.h"\n',
    "c/b.c": "",
    "cpp/a.CC": "#include <b.hpp>\nauto main() -> int {}\n",
    "cpp/b.hpp": "",
    "cpp/b.cpp": "",
    "rs/a.rs": 'mod b; fn main() { include_str!("book.txt"); }\n',
    "rs/b/mod.rs": "",
    "rs/book.txt": "",
    "go/a.go": "func main() {}\n",
    "go/b.go": "",
    "go/a_test.go": "",
    "java/A.java": "class A { static void main() { new B(); } }\n",
    "java/B.java": "class B {}\n",
    "java/Unused.java": "",
    "called/a.py": "main()\n",
    "called/b.py": "",
    "nested/inner/src/main.rs": "",
    "nested/inner/Cargo.toml": "",
    "nested/README.md": "",
    "built/bot.yaml": "name: Owl\nbuild: [cc -o owl owl.c, strip owl]\nrun: ./owl --depth 3\n",
    "built/owl.c": "",
    "script/bot.yaml": 'run: b.py --name "Zoë\'s"\n',
    "script/a.py": "",
    "script/b.py": "",
    "shell/bot.yaml": "run: cd lib && python b.py\n",
    "shell/lib/b.py": "",
}
# Each bot's digests: where it lies, to be moved, and alone.
RELEASED = {
    "py/a.py": "e072fe2a7c62 e072fe2a7c62 23f6be0cc1cf",
    "js/a.js": "c387748424f9 c387748424f9 fc94321e4aab",
    "js/c.mjs": "976010e319bd 976010e319bd 976010e319bd",
    "sh/a.sh": "766435e219f5 766435e219f5 766435e219f5",
    "c/a.c": "ede7c0bcf31e ede7c0bcf31e 5ffe3f1b9fb8",
    "cpp/a.CC": "a21f1258a02b a21f1258a02b 94196b2b8fbe",
    "rs/a.rs": "0b4569e81e82 0b4569e81e82 12b3a59899e7",
    "go/a.go": "623f68d76828 623f68d76828 623f68d76828",
    "java/A.java": "9c9ba2cb80c2 9c9ba2cb80c2 dcd309d0560f",
    "program/owl": "c35dfc29c3c2 c35dfc29c3c2 c35dfc29c3c2",
    "sh": "6fb7039b63e9 6fb7039b63e9 6fb7039b63e9",
    "c": "f9d85e3e87b4 f9d85e3e87b4 f9d85e3e87b4",
    "cpp": "cf3f858145db cf3f858145db cf3f858145db",
    "rs": "0b4569e81e82 0b4569e81e82 0b4569e81e82",
    "go": "3ee51204614b 3ee51204614b 3ee51204614b",
    "java": "92290becef8d 92290becef8d 92290becef8d",
    "called": "c9aea2f72dd1 c9aea2f72dd1 c9aea2f72dd1",
    "nested": "e2d42ed3ac10 e2d42ed3ac10 e2d42ed3ac10",
    "program": "c35dfc29c3c2 c35dfc29c3c2 c35dfc29c3c2",
    "built": "a86f01040c8f a86f01040c8f a86f01040c8f",
    "script": "f37444f50a3e f37444f50a3e f37444f50a3e",
    "shell": "2382100e1199 2382100e1199 2382100e1199",
    "owl.zip": "0a5952ab41e6 0a5952ab41e6 0a5952ab41e6",
    "python3 -u py/a.py --book=py/book.txt": "47c2482b286f 6359f081e37a f360bbbff843",
    "py/a.py py/book.txt": "b0d80a84309e 439d55eafe51 0ff3d3aeb089",
    "c/a.c --depth 3": "4f3b8f370957 4f3b8f370957 41e8ec57b3dc",
    "sh sh/a.sh": "0f8968245018 ff1af258dc69 ff1af258dc69",
    "./program/owl -x": "4bde0df0a81b 4105d3fba555 4105d3fba555",
    "python -m owl": "3a00a269139f 3a00a269139f 3a00a269139f",
}


def write_bots():
    write_folder(".", FILES)
    write("program/owl", "#!/bin/sh\n", 0o755)
    write_zip("owl.zip", {"owl/main.py": "", "owl/data/book.txt": "", "__MACOSX/._main.py": ""})


def digests(spec):
    entry = resolve(spec, "dominoes")
    finder = edition_of("referee-run/1").finder(Finder())
    ways = ((finder, False), (finder.for_moving(), False), (finder, True))
    sources = [load(entry, finder=each, alone=alone) for each, alone in ways]
    return " ".join(source.digest[:12] for source in sources)


def test_every_form_of_bot_hashes_as_released():
    write_bots()
    assert {spec: digests(spec) for spec in RELEASED} == RELEASED


def test_a_sample_hashes_as_released(monkeypatch):
    monkeypatch.setattr("referee.bots.spec.sample_files", lambda _: {"owl": write("a.py")})
    assert digests("owl") == "de65f2166373 de65f2166373 de65f2166373"


@pytest.mark.parametrize(("runtime", "same"), [("", True), ("pypy", False)])
def test_a_new_field_counts_only_when_it_is_set(runtime, same):
    later = namedtuple("Later", [*Recipe._fields, "runtime"], defaults=[*Recipe(), ""])
    recipe = Recipe("python", "a.py")
    before, after = (Source("a", each, {}).digest for each in (recipe, later(*recipe, runtime)))
    assert (before == after) is same


@pytest.mark.parametrize(
    ("encoding", "digest"),
    [("utf-8-sig", "dad0df891c6b"), ("utf-16", "ae4003f70752"), ("cp1252", "60abff2b024e")],
)
def test_source_saved_on_windows_hashes_as_released(encoding, digest):
    write_folder("py", {"a.py": "import helper  # é\n".encode(encoding), "helper.py": ""})
    finder = edition_of("referee-run/2").finder(Finder())
    assert load(resolve("py/a.py", "dominoes"), finder=finder).digest[:12] == digest
