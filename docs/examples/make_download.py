"""Makes a Moodle download of 30 made-up students, as untidy as a real one.

python make_download.py submissions.zip [roster.csv]
"""

import csv
import io
import json
import sys
import tarfile
import unicodedata
import zipfile

REPORT = b"%PDF-1.4\n%%EOF\n"


def python_bot(number, start="", choice="legal[{} % len(legal)]"):
    """It plays any game, by always taking the same place in the list of legal moves."""
    return f"""import sys
{start}
for line in sys.stdin:
    word, *rest = line.split()
    if word == "start":
        print("ready", flush=True)
    elif word == "legal":
        legal = rest
    elif word == "go":
        print("move", {choice.format(number)}, flush=True)
"""


def with_helper(number):
    return {
        "bot.py": python_bot(number, "import strategy", "strategy.choose(legal)"),
        "strategy.py": f"def choose(legal):\n    return legal[{number} % len(legal)]\n",
    }


def reading(number, file):
    return python_bot(number, f"place = int(open({file!r}).read())", "legal[place % len(legal)]")


def notebook(code):
    cells = [
        {"cell_type": "markdown", "source": ["# My bot"]},
        {"cell_type": "code", "source": code.splitlines(keepends=True), "outputs": []},
    ]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 5})


def under(folder, files):
    return {folder + name: content for name, content in files.items()}


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def tarred(files, compression="gz"):
    with tarfile.open(fileobj=(data := io.BytesIO()), mode=f"w:{compression}") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(text.encode()))
    return data.getvalue()


def students():
    """Each one's name and files. The last six cannot play."""
    from_a_mac = {
        "bot/main.py": reading(4, "données.txt"),
        unicodedata.normalize("NFD", "bot/données.txt"): "4",
        "bot/.DS_Store": "",
        "__MACOSX/bot/._main.py": b"\0\5\26\7",
    }
    with_venv = {"env/pyvenv.cfg": "home = /usr/bin", "env/lib/six.py": "", ".git/HEAD": ""}
    with_tests = {"test_bot.py": "import strategy\n", "README.md": "# My bot"}
    from_windows = {"Bot\\bot.py": python_bot(6).replace("\n", "\r\n"), "Bot\\Thumbs.db": ""}
    from_wsl = {"bot.py": python_bot(13), "bot.py:Zone.Identifier": "[ZoneTransfer]"}
    with_manifest = {"bot.yaml": "run: python b.py", "a.py": "", "b.py": python_bot(15)}
    return [
        ("Ada Okafor", {"bot.py": python_bot(0)}),
        ("Ben Carter", {"my bot (final).py": python_bot(1), "report.pdf": REPORT}),
        ("Chloé Martin", with_helper(2)),
        ("Dmitri Volkov", {"project.zip": zipped(with_helper(3)), "Report.docx": REPORT}),
        ("Émile Roux", {"Archive.zip": zipped(from_a_mac)}),
        ("Farah Haddad", {"bot.tar.gz": tarred(under("./bot/", with_helper(5)))}),
        ("Gus O'Brien", {"Bot.ZIP": zipped(from_windows)}),
        ("Hana Novák", {"final.zip": zipped({"final/v2.zip": zipped(with_helper(7))})}),
        ("Ivan Petrov", {"dropbox.zip": zipped({"/": "", "bot.py": python_bot(8)})}),
        ("José García", {"hw.zip": zipped(under("hw/", with_helper(9) | with_venv))}),
        ("Kai Müller", {"bot.ipynb": notebook(python_bot(10))}),
        ("Lena Berg", {"bot.py": "print(", "bot (1).py": python_bot(11)}),
        ("Mia Rossi", {"repo-main.zip": zipped(under("repo-main/", with_helper(12) | with_tests))}),
        ("Noor Khan", {"wsl.zip": zipped(from_wsl)}),
        ("Omar Saleh", {"player.py": reading(14, "weights.txt"), "weights.txt": "14"}),
        ("Pia Lund", {"bot.tgz": tarred(with_manifest)}),
        ("Quinn Reyes", {"bot.py": python_bot(0)}),  # the same as Ada Okafor's
        ("Wei Wang", {"bot.py": "\ufeff" + python_bot(17)}),
        ("Wei Wang", {"code.zip": zipped(with_helper(18)), "docs.zip": zipped({"a.pdf": REPORT})}),
        ("山田 花子", {"ボット.py": python_bot(19)}),
        ("김민준", {"bot.py": python_bot(20)}),
        ("Ольга Иванова", {"бот.zip": zipped(under("бот/", with_helper(21)))}),
        ("ليلى حسن", {"bot.rar": zipped(with_helper(22))}),  # a zip, renamed
        ("Sam Taylor", {"src.zip": zipped(under("project/src/", with_helper(23)))}),
        ("Tara Singh", {"report.pdf": REPORT}),
        ("Uma Patel", {"bot.rar": b"Rar!\x1a\x07\x01\x00"}),
        ("Victor Lee", {"bot.zip": zipped(with_helper(26))[:-40]}),
        ("Xavier Dubois", {"bot.py": python_bot(27).replace("sys.stdin:", "sys.stdin")}),
        ("Yara Costa", {"first.py": python_bot(28), "second.py": python_bot(29)}),
        ("Zoe Adams", {}),
    ]


def download():
    files = {}
    for number, (name, own) in enumerate(students(), 48100):
        start = f"{name}_{number}_assignsubmission_"
        files |= under(f"{start}file/", own)
        if number % 7 == 0 or not own:
            files[f"{start}onlinetext/onlinetext.html"] = "<p>Sorry that it is late.</p>"
    return zipped(files)


def roster():
    """Moodle's grading worksheet with aliases added. The last two handed in nothing."""
    names = [name for name, _ in students()] + ["Ines Moreau", "Jon Weber"]
    animals = ["Otter", "Lynx", "Heron", "Marten", "Ibex", "Gecko", "Puffin", "Tapir"]
    aliases = [f"{word} {animal}" for word in ("Bold", "Calm", "Keen", "Sly") for animal in animals]
    statuses = dict.fromkeys(names[-2:], "No submission")
    statuses["Hana Novák"] = "Submitted for grading - 2 hours 5 mins late"
    yield "Identifier", "Full name", "Email address", "Status", "alias"
    for number, (name, alias) in enumerate(zip(names, aliases, strict=True), 48100):
        status = statuses.get(name, "Submitted for grading")
        yield f"Participant {number}", name, f"s{number}@example.org", status, alias


if __name__ == "__main__":
    with open(sys.argv[1], "wb") as file:
        file.write(download())
    for path in sys.argv[2:]:
        with open(path, "w", encoding="utf-8-sig", newline="") as file:
            csv.writer(file).writerows(roster())
