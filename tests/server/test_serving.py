"""Seasons on a real server."""

import io
import json
import os
import shutil
import socket
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from queue import Queue
from threading import Event

import pytest
from seasons import BROKEN, OUT, ROSTER, in_seconds, links, program, serving, write_contest
from support import ROOT, leftovers, need_sandbox, run, run_json, start, wait_for

import referee
from referee.base.files import write_whole
from referee.contest.record import ContestRecord
from referee.runs.leagues.record import LeagueRecord


def tokens():
    return [row["token"] for _, row in sorted(links().items(), reverse=True)]


def text_under(folder):
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return "\n".join(path.read_text(errors="replace") for path in files)


def zipped(**files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name.replace("_", "."), content)
    return packed.getvalue()


def test_the_last_good_version_plays_and_only_its_owner_hears_of_it():
    write_contest(bots=["heavy"], seed="the-finals-secret")
    with serving() as server:
        owl, fox, yak = tokens()
        first = server.hand_in(owl, program("OWL-SECRET"), "Ana Lima.py")
        assert (first["status"], first["reason"]) == ("playing", None)
        broken = server.hand_in(owl, BROKEN)
        assert broken["status"] == "refused"
        assert "exited with status 1" in broken["reason"]
        assert "no luck" in broken["output"]
        assert server.verdict(owl, first["id"])["status"] == "playing"
        assert server.ask(f"api/submissions/{first['id']}", fox)[0] == 404
        assert server.ask(f"api/submissions/{first['id']}")[0] == 401

        archive = zipped(bot_py=program("FOX-SECRET", -1), notes_txt="")
        assert server.hand_in(fox, archive, "../../up.zip")["file"] == "up.zip"
        unreadable = server.hand_in(yak, b"no zip", "bot.zip")
        assert unreadable["status"] == "refused"
        assert os.getcwd() not in json.dumps(unreadable)
        assert server.hand_in(owl, program("OWL-SECRET", -1))["status"] == "playing"
        assert server.verdict(owl, first["id"])["status"] == "replaced"

        wait_for(lambda: min(line["games"] for line in server.playing().values()) >= 20)
        assert {name: line["version"] for name, line in server.playing().items()} == {
            "Owl": 2,
            "Fox": 1,
            "heavy": 1,
        }
        page = links()["Owl"]["path"].partition("#")[0]
        own = server.ask(page + "games/")[1]
        assert "OWL-SECRET" in own
        assert "FOX-SECRET" not in text_under(OUT / "private/pages")
        assert server.headers["Referrer-Policy"] == "no-referrer"
        assert "&lt;i&gt;no luck" in server.ask(page)[1]
        yaks = server.ask(links()["<b>Yak</b>"]["path"].partition("#")[0] + "games/")
        assert (yaks[0], "SECRET" in yaks[1]) == (200, False)
        wait_for(lambda: "Owl#1" in server.ask("ladder/")[1])
        public = server.ask("")[1] + json.dumps(server.ask("api/standings")[1])
        for path in (
            "run.yaml",
            "../run.yaml",
            "%2e%2e/%2e%2e/private/links.csv",
            "a%00",
            "a" * 999,
        ):
            assert server.ask(f"ladder/{path}")[0] == 404
        assert server.ask("final/")[0] == server.ask("private/links.csv")[0] == 404
    public += text_under(OUT / "ladder/site") + server.said
    for secret in (owl, fox, page, "SECRET", "Lima", "example.org", os.getcwd()):
        assert secret not in public
    assert LeagueRecord.read(OUT / "ladder").settings.seed != "the-finals-secret"
    assert LeagueRecord.read(OUT / "ladder").settings.sandbox
    run("verify", OUT / "ladder")
    wait_for(lambda: not leftovers())


def test_requests_past_a_limit_are_refused_and_leave_nothing():
    write_contest()
    limits = ("--upload-size", "1MB", "--uploads-per-hour", 2, "--disk-per-entrant", "3MB")
    with serving(*limits) as server:
        owl, fox, _ = tokens()
        large = os.urandom(6 << 20)
        assert server.upload("wrong", large)[0] == 401
        assert server.upload(owl, large) == (413, {"error": "An upload may be 1 MB at most."})
        assert server.upload(owl, large[: (1 << 20) + 1])[0] == 413
        kind = {"Content-Type": "multipart/form-data; boundary=edge"}
        head = b'--edge\r\nContent-Disposition: form-data; name="file"; filename="a.py"\r\n\r\n'
        assert server.ask("api/submissions", owl, iter([head, large]), kind)[0] == 413
        assert server.ask("api/submissions", owl, b"no form", kind)[0] == 400
        assert server.ask("api/submissions", owl, head + b"cut short", kind)[0] == 400
        assert server.upload(owl, b"")[0] == 400
        assert server.upload(owl, BROKEN, field="bot")[0] == 400
        assert server.upload(owl, BROKEN, "..")[0] == 400
        assert server.upload(owl, BROKEN, "x" * 300)[0] == 400
        assert server.join("Team", "")[0] == 404
        assert not list((OUT / "private/uploads").iterdir())

        with ThreadPoolExecutor(4) as pool:
            statuses = pool.map(lambda _: server.upload(owl, BROKEN)[0], range(4))
        assert sorted(statuses) == [202, 202, 429, 429]
        assert len(list((OUT / "private/uploads").iterdir())) == 2
        assert server.upload(owl, BROKEN)[0] == 429
        assert 3000 < int(server.headers["Retry-After"]) <= 3600

        # What an archive unpacks to counts, even if it holds no bot.
        assert server.hand_in(fox, zipped(a_txt=bytes(4 << 20)), "a.zip")["status"] == "refused"
        status, answer = server.upload(fox, BROKEN)
        assert (status, "3 MB in all" in answer["error"]) == (413, True)


def test_acknowledged_uploads_survive_a_kill_and_reach_the_final():
    write_contest(deadline=in_seconds(3600))
    with serving() as server:
        assert "another command" in serve_again("--port", 0).stderr
        ids = [
            server.upload(token, program(place=-(n % 2)))[1]["id"]
            for n, token in enumerate(tokens())
        ]
        server.kill()
    wait_for(lambda: not leftovers())
    (cut_short := OUT / "private/uploads" / ("0" * 16)).mkdir()

    write_contest(deadline=in_seconds(-1), withdrawn=["Fox"])
    with serving() as server:
        assert server.upload(tokens()[0], program()) == (403, {"error": "The deadline has passed."})
        verdicts = [server.verdict(token, id) for token, id in zip(tokens(), ids, strict=True)]
        assert [each["status"] for each in verdicts] == ["playing", "refused", "playing"]
        assert "organiser" in verdicts[1]["reason"]
        server.wait_until_it_says("The final has been played")
        assert server.ask("final/")[0] == 404
        best_first = list(server.playing())
    assert not cut_short.exists()
    assert ContestRecord.read(OUT / "final").playing == best_first
    run("verify", OUT / "ladder", OUT / "final")
    run(
        "tournament",
        "contest.yaml",
        "--league",
        OUT / "ladder",
        "--out",
        OUT / "final",
        "--redo",
        "finals",
    )
    with serving() as server:
        server.wait_until_it_says(ContestRecord.read(OUT / "final").digest)

    write_contest(deadline=in_seconds(3600), withdrawn=["Fox"])
    assert "the deadline cannot move" in serve_again("--port", 0).stderr


def serve_again(*flags, expect=2):
    return run("serve", "contest.yaml", "--out", OUT, *flags, expect=expect)


def test_a_server_that_is_stopped_as_it_starts_ends_cleanly():
    need_sandbox()
    write_contest()
    for _ in range(5):
        with start("serve", "contest.yaml", "--out", OUT, "--port", 0) as server:
            assert "Serving at" in server.stdout.readline()
            server.terminate()
            said = server.communicate(timeout=60)[1]
        assert server.returncode == 130
        assert "Warning" not in said
        assert "Traceback" not in said
    wait_for(lambda: not leftovers())


def test_a_page_that_is_replaced_while_it_is_asked_for_comes_whole():
    write_contest()
    page, texts = OUT / "final/site/index.html", ("a" * 100, "b" * 100_000)
    with serving() as server, ThreadPoolExecutor(1) as pool:
        page.parent.mkdir(parents=True)
        write_whole(page, texts[0])
        asking = pool.submit(lambda: {server.ask("final/") for _ in range(200)})
        while not asking.done():
            for text in texts:
                write_whole(page, text)
        assert asking.result() <= {(200, text) for text in texts}


def test_a_corrected_roster_keeps_links_and_a_link_can_be_replaced():
    write_contest()
    with serving() as server:
        before = links()
        assert server.hand_in(before["Owl"]["token"], program())["status"] == "playing"
        said = serve_again("--new-link", "bob@example.org", expect=0).stdout
        assert links()["Fox"]["path"] in said
        assert server.ask("api/entrant", before["Fox"]["token"])[0] == 401
        assert server.ask(before["Fox"]["path"].partition("#")[0])[0] == 404
        assert server.ask("api/entrant", links()["Fox"]["token"])[1]["name"] == "Fox"
        assert "unknown entrant" in serve_again("--new-link", "Nobody").stderr

    roster = Path("people.csv")
    roster.write_text(ROSTER.replace("Ana Lima,ana@example.org,Owl\n", ""))
    assert "no longer has the entrant 'Owl'" in serve_again("--port", 0).stderr
    roster.write_text(ROSTER.replace("Owl", "Hoot"))
    assert "keep that alias" in serve_again("--port", 0).stderr
    roster.write_text(ROSTER.replace("Lima", "Lim").replace("<b>Yak</b>", "Yak") + "Di Ng,,\n")
    with serving() as server:
        assert sorted(links()) == ["Entrant 1", "Fox", "Owl", "Yak"]
        assert links()["Owl"] == before["Owl"] | {"people": "Ana Lim"}
        assert links()["Yak"]["token"] == before["<b>Yak</b>"]["token"]
        assert server.hand_in(links()["Entrant 1"]["token"], program())["status"] == "playing"
        assert sorted(server.playing()) == ["Entrant 1", "Owl"]


def test_teams_join_by_a_code_and_submit_from_the_command_line():
    write_contest(roster=None, join_code="Open Sesame", bots=["heavy"])
    with serving() as server:
        status, team = server.join("  =Night   Owls ", "open sesame")
        assert (status, team["name"]) == (201, "=Night Owls")
        assert links()["'=Night Owls"]["token"] == team["token"]
        for name, status in (("=night owls", 409), ("Heavy", 409), ("a\u200b", 400), ("!", 400)):
            assert server.join(name, "Open Sesame")[0] == status
        assert server.ask("api/teams", body=b"[" * 9000)[0] == 400

        Path("mine/.git").mkdir(parents=True)
        Path("mine/.git/secret").write_text("secret")
        Path("mine/bot.py").write_bytes(program())
        Path("broken.py").write_bytes(BROKEN)
        with_token = {**os.environ, "REFEREE_TOKEN": team["token"]}
        assert run_json("submit", server.url, "mine", env=with_token)["status"] == "playing"
        [archive] = OUT.glob("private/uploads/*/mine.zip")
        assert zipfile.ZipFile(archive).namelist() == ["bot.py"]
        assert (
            "no luck" in run("submit", server.url, "broken.py", input=team["path"], expect=1).stdout
        )
        assert "token is wrong" in run("submit", server.url, "mine", input="x", expect=1).stderr
        assert "REFEREE_TOKEN" in run("submit", server.url, "mine", expect=2).stderr
        assert "no file" in run("submit", server.url, "lost", env=with_token, expect=2).stderr

        statuses = {server.join("Guessers", str(guess))[0] for guess in range(45)}
        assert statuses == {401, 429}
    gone = run("submit", server.url + team["path"][1:], "mine", expect=1).stderr
    assert "cannot reach" in gone
    assert "entrant" not in gone

    write_contest(roster=None, join_code="x", bots=[{"name": "=Night Owls", "bot": "heavy"}])
    assert "=Night Owls" in serve_again("--port", 0).stderr


def test_an_upload_that_cannot_be_checked_holds_up_the_final_until_it_is_refused():
    write_contest(bots=["heavy", "random"], deadline=in_seconds(3600))
    with serving() as server:
        id = server.upload(tokens()[0], b"import time; time.sleep(60)")[1]["id"]
        server.kill()
    (OUT / "private/uploads" / id / "bot.py").unlink()
    write_contest(bots=["heavy", "random"], deadline=in_seconds(-1))
    with serving() as server:
        server.wait_until_it_says(f"--refuse {id}")
        assert server.ask(f"api/submissions/{id}", tokens()[0])[1]["status"] == "queued"
        assert not (OUT / "final").exists()
        serve_again("--refuse", id, expect=0)
        server.wait_until_it_says("The final has been played")


def test_python_serves_a_game_that_is_a_file_and_the_final_follows_the_deadline():
    need_sandbox()
    shutil.copy(ROOT / "docs/examples/fives/fives.py", ".")
    write_contest(game="fives.py", deadline=in_seconds(3600))
    Path("bot.py").write_bytes(program())
    for has_passed in (False, True):
        stop, heard = Event(), Queue()
        with ThreadPoolExecutor(1) as pool:
            keywords = {
                "port": 0,
                "ladder_games": 1,
                "stop": stop,
                "on_start": heard.put,
                "on_message": heard.put,
            }
            served = pool.submit(referee.serve, "contest.yaml", out=OUT, **keywords)
            served.add_done_callback(lambda done, heard=heard: heard.put(done.exception()))
            try:
                url = heard.get(timeout=60)
                for token in () if has_passed else tokens()[:2]:
                    assert referee.submit(url, "bot.py", token=token).status == "playing"
                awaited = "final has been played" if has_passed else "The ladder rests"
                while awaited not in heard.get(timeout=120):
                    pass
            finally:
                stop.set()
        served.result()
        write_contest(game="fives.py", deadline=in_seconds(3))
    assert ContestRecord.read(OUT / "final").digest


@pytest.mark.parametrize(
    ("keys", "flags", "message"),
    [
        ({"sandbox": False}, (), "only run in the sandbox"),
        ({"limits": {"clock": False}}, (), "no clock"),
        ({"roster": None}, (), "who may enter"),
        ({"deadline": "2027-03-01 18:00"}, (), "its zone"),
        ({}, ("--upload-size", "1GB"), "256 MB at most"),
        ({}, ("--uploads-per-hour", 0), "more than 0"),
        ({}, ("--port", 70000), "another --host or --port"),
        ({}, ("--new-link", "Owl"), "no season"),
    ],
)
def test_what_cannot_be_served_is_refused_before_anything_is_made(keys, flags, message):
    write_contest(**keys)
    assert message in serve_again(*flags).stderr
    assert not OUT.exists()


def test_a_busy_port_and_somebody_elses_folder_are_refused():
    need_sandbox()
    write_contest()
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "in use" in serve_again("--port", taken.getsockname()[1]).stderr
    (OUT / "final/site").mkdir(parents=True)
    assert "a folder of its own" in serve_again("--port", 0).stderr


def test_serving_needs_its_extra_and_submitting_does_not(monkeypatch):
    for library in ("starlette", "uvicorn"):
        monkeypatch.setitem(sys.modules, library, None)
    monkeypatch.delitem(sys.modules, "referee.server.client", raising=False)
    with pytest.raises(referee.InputError, match="extra `server`"):
        referee.serve("contest.yaml", out=OUT)
    with pytest.raises(referee.InputError, match="not a server's address"):
        referee.submit("example.org", "bot.py", token="x")
