"""Each course platform's "download all": zipped, unpacked, and through a glob."""

import os
import runpy
import unicodedata
from datetime import datetime
from pathlib import Path

import pytest
from authoring import write_folder, write_zip
from contest_kit import write_contest
from support import ROOT, need_sandbox, run

from referee.contest import read_contest
from referee.contest.record import ContestRecord
from referee.errors import InputError
from referee.runs.entries import find_entries
from referee.runs.entry_lines import BotLine

MAKER = runpy.run_path(str(ROOT / "docs/examples/make_download.py"))
zipped = MAKER["zipped"]
BOT, OLD, HELPER = "import helper\ninput()\n", "input() # old\n", "depth = 2\n"
BOTH = {"bot.py": BOT, "helper.py": HELPER}
BLACKBOARD = "HW_1_a_lima_attempt_2024-09-2"
RECEIPT = f"""Name: Ana Lima (a_lima)
Files:
\tOriginal filename: bot.py
\tFilename: {BLACKBOARD}1-09-00-00_b0t.py
"""
METADATA = """---
submission_71:
  :submitters:
  - :name: "Ana Lima"
    :sid: '007'
    :email: ana@example.com
  :created_at: 2024-09-21 09:00:00.000000000 Z
  :results:
    output: !binary |-
      /w==
"""
# Ana's name and first id there, and a download in which her bot is BOTH.
DOWNLOADS = {
    "moodle": ("Ana Lima", "48", {
        "Ana Lima_48_assignsubmission_file_/bot.zip": zipped(MAKER["under"]("a/", BOTH)),
        "Ana Lima_48_assignsubmission_file_/report.pdf": "",
        "Ana Lima_48_assignsubmission_onlinetext_/onlinetext.html": "",
    }),
    "moodle-flat": ("Ana Lima", "48", {
        "Ana Lima_48_assignsubmission_file_bot.py": BOT,
        "Ana Lima_48_assignsubmission_file_helper.py": HELPER,
    }),
    "canvas": ("limaana", "12", {
        "limaana_LATE_12_998_bot.py": OLD,
        "limaana_LATE_12_1001_bot-1.py": BOT,
        "limaana_LATE_12_1002_helper-3.py": HELPER,
        "limaana_LATE_12_text.html": "",
    }),
    "canvas-anonymous": ("anon_x7Qp2", "anon_x7Qp2", {"anon_x7Qp2_998_a.zip": zipped(BOTH)}),
    "blackboard": ("Ana Lima", "a_lima", {
        f"{BLACKBOARD}0-09-00-00_bot.py": OLD,
        f"{BLACKBOARD}0-09-00-00_helper.py": HELPER,
        f"{BLACKBOARD}1-09-00-00.txt": RECEIPT,
        f"{BLACKBOARD}1-09-00-00_b0t.py": BOT,
        f"{BLACKBOARD}2-09-00-00_report.pdf": "",
    }),
    "brightspace": ("Ana Lima-Paz", "12", {
        "12-34 - Ana Lima-Paz - Sep 30, 2024 1135 PM/first.py": OLD,
        "12-34 - Ana Lima-Paz - Oct 1, 2024 1205 AM/bot.py": BOT,
        "12-34 - Ana Lima-Paz - Oct 1, 2024 1205 AM/helper.py": "",
        "12-34 - Ana Lima-Paz - Oct 1, 2024 905 AM/helper.py": HELPER,
        "index.html": "",
    }),
    "brightspace-flat": ("Ana Lima", "12", {
        "12-34 - Ana Lima - 30 août 2024 2335 - old.zip": zipped({"old.py": OLD}),
        "12-34 - Ana Lima - 2 sept. 2024 0900 - my - bot.zip": zipped(BOTH),
    }),
    "gradescope": ("Ana Lima", "71", {
        "submission_metadata.yml": METADATA,
        **MAKER["under"]("submission_71/", BOTH),
    }),
    "sakai": ("Lima, Ana", "al7", {
        "Lima, Ana(al7)/timestamp.txt": "20240921090000123",
        "Lima, Ana(al7)/Feedback Attachment(s)/main.py": OLD,
        **MAKER["under"]("Lima, Ana(al7)/Submission attachment(s)/", BOTH),
        "grades.csv": "",
    }),
    "sakai-flat": ("Lima, Ana", "al7", {
        **MAKER["under"]("Lima, Ana(al7)_Submission attachment(s)_", BOTH),
        "Lima, Ana(al7)_comments.txt": "",
    }),
    "ilias": ("Lima Ana", "al7", {
        "Lima_Ana_al7_4021/bot.py": OLD,
        "Lima_Ana_al7_4021/Late Submission - bot (2).py": BOT,
        "Lima_Ana_al7_4021/helper.py": HELPER,
    }),
    "github": ("ana-lima", "ana-lima", MAKER["under"]("hw-1-ana-lima/", BOTH)),
}  # fmt: skip


def found(*specs, **arguments):
    return find_entries([BotLine(spec) for spec in specs], "dominoes", **arguments)


def contents(entries, name):
    return {file: path.read_text() for file, path in entries.sources[name].files.items()}


@pytest.mark.parametrize("spec", ["all.zip", "*.zip", "hw-1-submissions", "hw-1-submissions/*"])
@pytest.mark.parametrize("platform", DOWNLOADS)
def test_a_student_has_their_name_and_their_latest_files(platform, spec):
    name, id, files = DOWNLOADS[platform]
    write_folder("hw-1-submissions", files)
    write_zip("all.zip", MAKER["under"]("hw-1-submissions/", files))
    entries = found(spec)
    assert (list(entries.draws), entries.failures) == ([name], {})
    assert contents(entries, name) == BOTH
    assert entries.students[name].ids[0] == id


def test_what_the_platform_says_is_kept():
    def student(platform):
        name, _, files = DOWNLOADS[platform]
        return found(write_zip("all.zip", files)).students[name]

    assert student("canvas").late
    assert student("ilias").late
    assert not student("moodle").late
    assert student("gradescope").ids == ("71", "007", "ana@example.com")
    assert student("gradescope").time == student("sakai").time == datetime(2024, 9, 21, 9)
    assert student("brightspace").time == datetime(2024, 10, 1, 9, 5)


def test_a_team_is_one_entrant():
    files = {"Team 9/Lima_Ana_al7_41/bot.py": BOT, "Team 9/Paz_Rui_rp2_42/helper.py": HELPER}
    entries = found(write_zip("all.zip", MAKER["under"]("Sheet 1/Abgaben/", files)))
    assert contents(entries, "Team 9") == BOTH
    assert [member.name for member in entries.students["Team 9"].team] == ["Lima Ana", "Paz Rui"]


def test_a_number_that_the_student_gave_a_file_stays():
    code = "input(open('book-2.txt'), f'level-{n}.txt')"
    files = {"bot-1.py": code, "book-2.txt": "", "level-1.txt": "", "level-2.txt": ""}
    write_folder("all", {f"ana_12_{900 + i}_{name}": files[name] for i, name in enumerate(files)})
    assert set(contents(found("all"), "ana")) == {"bot.py", *list(files)[1:]}


def test_an_archive_beside_a_program_is_opened_unless_it_is_data_or_another_bot():
    code = "input(open('book.zip'))"
    project = zipped({"p/bot.py": OLD, "p/helper.py": HELPER})
    files = {"bot.py": OLD, "bot (1).py": code, "book.zip": "data", "project.zip": project}
    files["starter.zip"] = zipped({"main.py": OLD})
    write_folder("all", MAKER["under"]("Ana_1_assignsubmission_file_", files))
    bot = found("all").sources["Ana"]
    assert set(bot.files) == {"bot.py", "helper.py", "book.zip", "starter.zip"}
    assert bot.main_file.read_text() == code


def test_a_deep_glob_ends_despite_loops_and_a_huge_file_is_not_read():
    write_folder("all", {"a/src/one.py": OLD, "b/two.py": OLD, "huge.py": ""})
    os.truncate("all/huge.py", 1 << 40)
    os.symlink(".", "all/a/here")
    os.symlink("..", "all/a/up")
    entries = found("all/**/*.py")
    assert (list(entries.sources), list(entries.failures)) == (["one", "two"], ["huge"])


def test_a_bot_whose_files_look_like_a_download_is_one_bot():
    write_folder("owl", {"main.py": OLD, "net_1_100_a.py": "", "net_2_200_a.txt": ""})
    assert list(found("owl").sources) == ["owl"]


def test_an_entry_cannot_bring_in_a_crowd():
    write_folder("entries", {"c.py": OLD})
    write_zip("entries/b.zip", {f"X_{n}_assignsubmission_file/bot.py": OLD for n in range(3)})
    assert list(found("entries/*").draws) == ["b", "c"]


def test_a_file_that_was_named_by_another_platform_does_not_decide_which_this_is():
    names = ["ana_1_901_Ana_7_assignsubmission_file_bot.py", "rui_2_902_bot.py"]
    assert list(found(write_zip("all.zip", dict.fromkeys(names, OLD))).sources) == ["ana", "rui"]


def test_entries_of_no_platform_are_taken_from_a_zip_by_a_glob():
    write_zip("all.zip", {"Class/ana.py": OLD, "Class/rui.zip": zipped(BOTH), "Class/a.pdf": ""})
    assert list(found("all.zip/*").sources) == ["ana", "rui"]
    Path("all.zip").write_text("cut off")
    with pytest.raises(InputError, match=r"all\.zip is not a zip"):
        found("all.zip/*")


def test_one_students_damage_or_links_cost_only_that_student():
    folders = [f"{name}_1_assignsubmission_file" for name in ("Ana", "Rui", "Eva", "Leo")]
    write_folder("all", {f"{folder}/bot.py": f"input('{folder}')" for folder in folders})
    os.symlink(f"../{folders[0]}/bot.py", f"all/{folders[1]}/copy.py")
    os.mkfifo(f"all/{folders[2]}/pipe.py")
    os.symlink("loop.py", f"all/{folders[2]}/loop.py")
    os.truncate(f"all/{folders[3]}/bot.py", 1 << 40)
    entries = found("all")
    assert set(entries.sources) == {"Ana", "Eva"}
    assert "leads outside" in str(entries.failures["Rui"])
    assert "256 MB" in str(entries.failures["Leo"])


def test_names_that_differ_only_in_unicode_form_are_one_name():
    write_folder("all", {f"{unicodedata.normalize(form, 'é')}.py": form for form in ("NFC", "NFD")})
    assert list(found("all/*").draws) == ["é", "é-2"]


def test_a_run_of_the_first_edition_keeps_its_entrants():
    apart = unicodedata.normalize("NFD", "é")
    write_folder("all", {"ana_12_998_bot-1.py": OLD, f"{apart}.py": OLD, "t.tar.gz": ""})
    write_zip("all/z.zip", {"bot.py": OLD, f"{apart}.txt": "", "report.pdf": ""})
    write_zip("all/nested.zip", {"a.zip": zipped(BOTH)})
    os.symlink(f"{apart}.py", "all/link.py")
    entries = found("all/*", stored=ContestRecord.read(Path(__file__).parent / "stored_run"))
    assert set(entries.sources) == {"ana_12_998_bot-1", apart, "link", "z"}
    assert set(entries.failures) == {"t.tar", "nested"}
    assert set(contents(entries, "z")) == {"bot.py", f"{apart}.txt", "report.pdf"}


def test_a_class_of_thirty_goes_from_the_zip_to_standings():
    need_sandbox()
    Path("submissions.zip").write_bytes(MAKER["download"]())
    stages = [{"format": "swiss", "rounds": 1, "games": 2}]
    write_contest(bots="submissions.zip", stages=stages, sandbox=None)
    said = run("tournament", "contest.yaml", "--out", "out").stderr
    assert "'Ada Okafor' and 'Quinn Reyes' have the same content" in said
    result = read_contest("out")
    assert (len(result.standings), result.forfeits) == (24, [])
    assert {"Wei Wang (48117)", "Wei Wang (48118)", "山田 花子"} <= set(result.record.playing)
    reasons = {e.name: e.left_out + result.build_output(e.name) for e in result.left_out}
    advice = {
        "Tara Singh": "only 'report.pdf'; upload",
        "Uma Patel": "hand in a zip",
        "Victor Lee": "hand it in again",
        "Xavier Dubois": "SyntaxError",
        "Yara Costa": "bot.yaml",
        "Zoe Adams": "no files; upload",
    }
    assert reasons.keys() == advice.keys()
    for name, words in advice.items():
        assert words in reasons[name]
    assert Path("out/standings.csv").read_bytes().startswith(b"\xef\xbb\xbfrank,")
    run("verify", "out")
