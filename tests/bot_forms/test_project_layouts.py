"""Projects with no bot.yaml, as each language's users lay them out. Each one prints 7."""

import io
import json
import re
import shutil
import subprocess
import zipfile

import pytest
from authoring import built, need_language, said_by, write, write_folder
from support import need

from referee.bots.build import open_sandbox
from referee.bots.syntax import check_syntax
from referee.bots.toolchains import MissingToolchain
from referee.errors import BuildError

C_MAIN = '#include <stdio.h>\n%s\nint main(void) { printf("%%d", n()); }'
C_SEVEN = "int n(void) { return 7; }\n"
CARGO = '[package]\nname = "my-owl"\nversion = "0.1.0"\nedition = "%s"\n'
JAVA_MAIN = "%s public class Bot { public static void main(String[] a) throws Exception { %s; } }"


def notebook(*cells):
    code = [{"cell_type": "code", "source": cell.splitlines(True)} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "# Mine"}, *code]})


SCRIPTS = {
    "python: a package alone": {
        "owl/__init__.py": "SIX = 6",
        "owl/__main__.py": "from . import SIX\nfrom owl.random import ONE\nprint(SIX + ONE)",
        "owl/random.py": "import random\nONE = random.randint(1, 1)",
    },
    "python: a script of pyproject.toml": {
        "pyproject.toml": '[project.scripts]\nplay = "night.cli:main"',
        "src/night/__init__.py": "",
        "src/night/cli.py": "from night.deep.n import N\ndef main():\n    print(N)",
        "src/night/deep/n.py": "N = 7\ndef unused(): pass",
        "tests/test_cli.py": "import pytest",
    },
    "python: relative imports in src": {
        "setup.py": "",
        "src/night/__init__.py": "",
        "src/night/ai/__init__.py": "",
        "src/night/ai/main.py": "from ..n import N\nprint(N)",
        "src/night/n.py": "N = 7",
    },
    "python: main.py above src": {"main.py": "import night\n", "src/night/__init__.py": "print(7)"},
    "python: src as a package": {"src/main.py": "from src.n import N\nprint(N)", "src/n.py": "N=7"},
    "python: imports that may fail": {
        "main.py": "try:\n  import absent\nexcept ImportError:\n  print(7)\nif 0:\n  import broken",
        "broken.py": "def (",
    },
    "python: a path of its own": {
        "main.py": "import sys\nsys.path.append('lib')\nimport n",
        "lib/n.py": "print(7)",
    },
    "notebook: magics and a module": {
        "Untitled.ipynb": notebook("%matplotlib inline\n!ls\nimport n", "%%time\nprint(15\n% n.N)"),
        "n.py": "N = 8\ndef unused(): pass",
    },
    "javascript: package.json and node_modules": {
        "package.json": '{"type": "module", "scripts": {"start": "node app/play.js"}}',
        "eslint.config.js": "export default []",
        "app/play.js": "import six from 'six'; import {n} from './one.js'\nconsole.log(six + n)",
        "app/one.js": "export const n = 1",
        "node_modules/six/index.js": "module.exports = 6",
    },
    "javascript: modules with no package.json": {
        "bot.js": "import { n } from './n.js'\nconsole.log(await n)",
        "n.js": "export const n = 7",
    },
    "javascript: compiled into dist": {
        "src/index.ts": "",
        "dist/index.js": "try {\n  require('absent')\n} catch {}\nconsole.log(7)\nreturn",
    },
}
COMPILED = {
    "c: a macro from the Makefile": {
        "Makefile": "test_n: bin/owl\n\tcp $< $@\nbin/owl: a.c\n\t$(CC) -DLEVEL=7 a.c -o $@",
        "a.c": C_MAIN % "#ifndef LEVEL\n#define LEVEL 0\n#endif\n#define n() LEVEL",
    },
    "c: a Makefile for another machine": {
        "Makefile": "owl:\n\tno-such-cc -DLEVEL main.c",
        "main.c": (C_MAIN % f"// LEVEL\n{C_SEVEN}").encode("utf-16"),
    },
    "c: CMake makes a header": {
        "CMakeLists.txt": "cmake_minimum_required(VERSION 3.10)\nproject(owl C)\n"
        'file(WRITE ${CMAKE_BINARY_DIR}/n.h "#define n() 7")\n'
        "include_directories(${CMAKE_BINARY_DIR})\nadd_executable(owl app/play.c)",
        "app/play.c": C_MAIN % '#include "n.h"',
        "cmake-build-debug/CMakeFiles/id.c": "int main(void) {}",
    },
    "cpp: a C helper, tests and deep headers": {
        "main.cpp": C_MAIN % '#include "n.h"',
        "lib/n/include/n.h": 'extern "C" int n(void);',
        "lib/n/n.c": C_SEVEN + "#ifdef TEST\nint main(void) {}\n#endif",
        "tests/check.cpp": "#include <absent.h>\nTEST(n)",
    },
    "rust: a library, a feature and a crate for tests": {
        "Cargo.toml": CARGO % 2018 + '[features]\ndefault=["on"]\non=[]\n[dev-dependencies]\nx="1"',
        "build.rs": "fn main() {}",
        "src/lib.rs": '#[cfg(feature = "on")] pub const N: u8 = 7;',
        "src/bin/play.rs": 'fn main() { print!("{}", my_owl::N); }',
    },
    "rust: an old edition and an unused crate": {
        "Cargo.toml": CARGO % 2015 + '[dependencies]\nno-such-crate = "1"',
        "src/main.rs": 'fn main() { let async = 7; print!("{}", async); }',
    },
    "go: cmd, build tags and a newer Go": {
        "go.mod": "module owl\n\ngo 1.99.1\n\ntoolchain go1.99.2\n",
        "n.go": "package owl\nconst N = 6",
        "cmd/bot/main.go": 'package main\nimport "owl"\nfunc main() { println(owl.N + one) }',
        "cmd/bot/one.go": "//go:build !debug\n\npackage main\nconst one = 1",
        "cmd/bot/zero.go": "//go:build debug\n\npackage main\nconst one = 0",
    },
    "java: Gradle, with resources": {
        "build.gradle.kts": 'application { mainClass.set("com.example.Bot") }',
        "gradlew": "#!/bin/sh\nexit 1",
        "app/src/main/java/module-info.java": "module owl {}",
        "app/src/main/java/com/example/Bot.java": (
            JAVA_MAIN
            % (
                "package com.example;",
                'System.out.print(Bot.class.getResource("/n").openStream().read())',
            )
        ).encode("utf-8-sig"),
        "app/src/main/resources/n": "\x07",
        "app/src/test/java/com/example/BotTest.java": "import org.junit.Test; class BotTest {}",
    },
    "java: a package tree alone": {
        "com/x/Bot.java": JAVA_MAIN % ("package com.x;", "System.out.print(com.x.ai.N.n())"),
        "com/x/ai/N.java": "package com.x.ai; // é\npublic class N { public static int n() throws"
        ' Exception { return N.class.getResourceAsStream("n").read(); } }'.encode("cp1252"),
        "com/x/ai/n": "\x07",
    },
}


def need_tools(layout):
    need_language(layout.partition(":")[0])
    for word, program in (("Makefile", "make"), ("CMake", "cmake"), ("rust", "cargo")):
        need(word not in layout or shutil.which(program), program)


@pytest.mark.parametrize("layout", SCRIPTS)
def test_a_project_of_scripts_runs(layout, sandbox):
    need_tools(layout)
    assert said_by(write_folder("entry", SCRIPTS[layout]), sandbox) == "7"


@pytest.mark.parametrize("layout", COMPILED)
def test_a_compiled_project_runs_in_the_sandbox(layout):
    need_tools(layout)
    assert said_by(write_folder("entry", COMPILED[layout]), sandbox=True) == "7"


def test_a_jar_is_a_bot_or_a_library():
    need_language("java")
    write(
        "Kit.java",
        "public class Kit { public static void main(String[] a) { System.out.print(7); } }",
    )
    subprocess.run(["javac", "Kit.java"], check=True)

    def jar(main):
        with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
            archive.writestr("META-INF/MANIFEST.MF", f"Main-Class: {main}\n")
            archive.write("Kit.class")
        return data.getvalue()

    assert said_by(write("owl.jar", jar("Kit")), sandbox=True) == "7"
    files = {"src/Bot.java": JAVA_MAIN % ("", "Kit.main(a)"), "lib/kit.jar": jar("Kit")}
    assert said_by(write_folder("entry", files)) == "7"
    with pytest.raises(BuildError, match=r"bad\.jar does not start; it needs a Main-Class"):
        built(write("bad.jar", jar("Absent")))


def test_a_commonjs_bot_runs_inside_a_project_of_modules():
    need_language("javascript")
    write("package.json", '{"type": "module"}')
    files = {"bot.js": "console.log(require('./n'))", "n.js": "module.exports = 7"}
    assert said_by(write_folder("entry", files)) == said_by("entry/bot.js") == "7"


FAILURES = {
    "python: a helper's syntax": (
        {"main.py": "def go():\n  import ai.n\ngo()", "ai/n.py": "\ndef (", "ai/__init__.py": ""},
        "ai/n.py does not compile: line 2",
    ),
    "python: a command's syntax": (
        {"bot.yaml": "run: python3 -u a.py", "a.py": "def ("},
        "a.py does not compile: line 1",
    ),
    "python: a package": (
        {"main.py": "import no_such.x"},
        r"imports no_such, .* `--python` \(in a contest file, with `python`\)",
    ),
    "notebook: syntax": ({"a.ipynb": notebook("x = 1", "\ndef (")}, "cell 3, line 1: SyntaxError"),
    "notebook: damage": ({"a.ipynb": "[1"}, "not a notebook; .* export it"),
    "shell: syntax": (
        {"main.sh": ". ./lib.sh\n", "lib.sh": "if then"},
        "lib.sh has a syntax error",
    ),
    "javascript: a helper's syntax": (
        {"main.js": "const n = require('./n')", "n.js": "\nfunction ( {"},
        "n.js does not compile: line 2: SyntaxError",
    ),
    "javascript: a module's syntax": (
        {"main.mjs": "import './n.mjs'", "n.mjs": "export const n = 1\nlet ("},
        "n.mjs does not compile: line 2: SyntaxError",
    ),
    "javascript: package.json": ({"a.js": "", "package.json": "{,"}, "package.json is not JSON"),
    "javascript: a package": ({"a.js": "require('no-such')"}, "imports no-such, .* node_modules"),
    "c: a library": ({"a.c": "#include <no/such.h>"}, "needs 'no/such.h'.* put its source"),
    "c: too many files": (
        {"main.c": "", **{f"{'x' * 240}{number}.c": "" for number in range(500)}},
        "too many source files",
    ),
    "c: an error under a Makefile": (
        {"Makefile": "a: a.c", "a.c": "int main(void) {\n return x; }"},
        "a.c:2:.*error",
    ),
    "rust: a crate": (
        {
            "Cargo.toml": CARGO % 2021 + '[dependencies]\nno_such = "1"',
            "src/main.rs": "use no_such::x; fn main() {}",
        },
        "needs 'no_such'.*`cargo vendor`",
    ),
    "go: a module": (
        {
            "go.mod": "module owl\ngo 1.18\nrequire example.com/x v1.0.0",
            "main.go": 'package main\nimport _ "example.com/x"\nfunc main() {}',
        },
        "needs 'example.com/x'.*go mod vendor",
    ),
    "java: a jar": ({"Bot.java": JAVA_MAIN % ("import org.x.Y;", "")}, "needs 'org.x'.* lib/"),
}


@pytest.mark.parametrize("failure", FAILURES)
def test_a_project_that_cannot_play_fails_to_build_with_a_reason(failure):
    need_tools(failure)
    files, cause = FAILURES[failure]
    with pytest.raises(BuildError) as caught:
        built(write_folder("entry", files))
    assert not isinstance(caught.value, MissingToolchain)
    assert re.search(cause, caught.value.cause), str(caught.value)


def test_a_check_that_takes_too_long_fails_the_build(sandbox, monkeypatch):
    monkeypatch.setattr("referee.bots.syntax.CHECK_SECONDS", 1)
    words = ["/bin/sh", "-c", "echo referee: checking; exec sleep 600"]
    with pytest.raises(BuildError, match="cannot be parsed in 1 s"):
        check_syntax(
            words, write("bot/a").parent.absolute(), open_sandbox() if sandbox else None, []
        )
