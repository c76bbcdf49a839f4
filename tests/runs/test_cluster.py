"""A real scheduler and real worker processes on 127.0.0.1, each in a folder of its own."""

import datetime
import json
import os
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from support import (
    ROOT,
    Started,
    bot,
    games_in,
    leftovers,
    need,
    need_sandbox,
    run,
    start,
    wait_for,
)

import referee
from referee.errors import RunError
from referee.runs.workers import dask_link

SETTINGS = {
    "DASK_DISTRIBUTED__SCHEDULER__HTTP__ROUTES": "[]",
    "DASK_DISTRIBUTED__WORKER__HTTP__ROUTES": "[]",
}
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
MATCH = ("match", "dominoes", "heavy", "random", "--seed", "cluster")
C_BOT = ROOT / "benchmarks" / "instant.c"


class Cluster:
    def __init__(self, folder, stack, protocol):
        self.folder, self.stack, self.workers = folder, stack, []
        file = folder / "scheduler.json"
        flags = ["--port", "0", "--protocol", protocol, "--scheduler-file", str(file)]
        self.scheduler = self._start("scheduler", "scheduler", flags, {})
        wait_for(lambda: file.exists() and file.read_text().endswith("}"))
        self.address = json.loads(file.read_text())["address"]

    def add_workers(self, *environments):
        """One for each environment, started side by side."""
        flags = [self.address, "--nthreads", "1", "--no-nanny"]
        said = []
        for environment in environments:
            name = f"worker{len(self.workers)}"
            cache = {"REFEREE_CACHE": str(self.folder / name / "cache")}
            self.workers.append(self._start(name, "worker", flags, environment | cache))
            said.append(self.folder / name / "said.txt")
        wait_for(lambda: all("Registered to" in file.read_text() for file in said))

    def _start(self, name, role, flags, environment):
        (self.folder / name).mkdir(parents=True)
        with open(self.folder / name / "said.txt", "w") as said:
            command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *flags, *LOOPBACK]
            environment = os.environ | SETTINGS | environment
            process = Started(command, cwd=self.folder / name, env=environment, stderr=said)
        return self.stack.enter_context(process)


@contextmanager
def cluster_of(workers, protocol="tcp"):
    with ExitStack() as stack:
        cluster = Cluster(Path("cluster").absolute(), stack, protocol)
        cluster.add_workers(*[{}] * workers)
        yield cluster
    wait_for(lambda: not leftovers())


def use_tls(monkeypatch):
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "test")])
    now, day = datetime.datetime.now(datetime.UTC), datetime.timedelta(days=1)
    certificate = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    Path("cert.pem").write_bytes(certificate.sign(key, hashes.SHA256()).public_bytes(pem))
    Path("key.pem").write_bytes(key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain))
    prefix = "DASK_DISTRIBUTED__COMM__"
    monkeypatch.setenv(f"{prefix}REQUIRE_ENCRYPTION", "True")
    monkeypatch.setenv(f"{prefix}TLS__CA_FILE", os.path.abspath("cert.pem"))
    for role in ("SCHEDULER", "WORKER", "CLIENT"):
        monkeypatch.setenv(f"{prefix}TLS__{role}__CERT", os.path.abspath("cert.pem"))
        monkeypatch.setenv(f"{prefix}TLS__{role}__KEY", os.path.abspath("key.pem"))


def bots_running():
    return [command for command in leftovers().values() if "/builds/" in command]


def test_losing_a_worker_and_then_the_organiser_changes_nothing():
    words = (*MATCH, "--games", 120, "--fresh")
    referee.match("dominoes", ["heavy", "random"], seed="cluster", games=120, out="here")
    with cluster_of(2) as cluster:
        words += ("--out", "there", "--cluster", cluster.address)

        def played():
            return len(list(Path("there").glob("games/*")))

        with start(*words) as organiser:
            wait_for(lambda: played() >= 8)
            cluster.workers[0].kill()
            so_far = played()
            wait_for(lambda: played() > so_far + 8)
            organiser.kill()
        wait_for(lambda: not bots_running())
        run(*words)
    assert games_in("there") == games_in("here")
    assert len(Path("there/results.jsonl").read_text().splitlines()) == 120
    run("verify", "there")


def test_a_worker_holds_a_game_to_the_organisers_limit(monkeypatch):
    Path("own.py").write_text(
        "from referee.games.dominoes import Dominoes\nclass Own(Dominoes):\n    name = 'own'\n"
        "    def start(self, *_):\n        while True: pass\n"
    )
    with cluster_of(1) as cluster:
        monkeypatch.setenv("REFEREE_RULE_TIME", "700ms")
        done = run("match", "own.py", "random", "random", "--cluster", cluster.address, expect=1)
    assert "the game own did not return within 700 ms" in done.stderr
    assert "own.py, line 5" in done.stderr


def test_a_sandboxed_contest_on_a_file_game_over_tls(monkeypatch):
    need_sandbox()
    need(shutil.which("gcc"), "gcc")
    use_tls(monkeypatch)
    Path("own.py").write_text(
        "from referee.games.dominoes import Dominoes\nclass Own(Dominoes):\n    name = 'own'\n"
    )
    Path("contest.yaml").write_text(
        f"game: own.py\nseed: long enough to be unguessable 5d1c\nbots: [random, {C_BOT}]\n"
        "stages: [{name: all, format: round-robin, games: 12}]"
    )
    run("tournament", "contest.yaml", "--out", "here")
    with cluster_of(2, "tls") as cluster:
        assert cluster.address.startswith("tls://127.0.0.1:")
        run("tournament", "contest.yaml", "--out", "there", "--cluster", cluster.address)
    assert games_in("there") == games_in("here")
    for worker in ("worker0", "worker1"):
        assert len(list(Path("cluster", worker).glob("cache/shipped/*/own.py"))) == 1
        assert len(list(Path("cluster", worker).glob("cache/builds/*/bot/instant.c"))) == 1


def test_unfit_workers_are_reported_and_cost_no_game(tmp_path):
    need_sandbox()
    need(shutil.which("gcc"), "gcc")
    (tmp_path / "old/referee").mkdir(parents=True)
    (tmp_path / "old/referee/__init__.py").write_text("__version__ = '0.0.1'")
    (tmp_path / "only-bwrap").mkdir()
    (tmp_path / "only-bwrap/bwrap").symlink_to(shutil.which("bwrap"))
    (tmp_path / "other").mkdir()
    (tmp_path / "other/sitecustomize.py").write_text(
        "import distributed.versions as v; info = v.get_system_info() | {'python': '3.9.1'}\n"
        "v.get_system_info = lambda: info"
    )
    with cluster_of(0) as cluster:
        cluster.add_workers(
            {"PYTHONPATH": str(tmp_path / "other")},
            {"PYTHONPATH": str(tmp_path / "old")},
            {"PATH": str(tmp_path / "nothing")},
            {"PATH": str(tmp_path / "only-bwrap")},
        )
        words = ("match", "dominoes", C_BOT, "random", "--games", 20, "--sandbox", "--out", "out")
        words += ("--cluster", cluster.address)
        said = run(*words, expect=1).stderr
        for reason in ("it has referee 0.0.1", "needs bwrap", "gcc is not installed", "To resume"):
            assert reason in said
        assert "it has Python 3.9, and this run needs" in said
        assert not games_in("out")
        cluster.add_workers({})
        done = run(*words)
    assert "is left out" in done.stderr
    assert "Forfeits      none" in done.stdout
    assert len(games_in("out")) == 20


def test_losing_the_scheduler_stops_the_run_and_its_bots():
    with cluster_of(1) as cluster:
        words = (*MATCH, "--games", 10**6, "--out", "out", "--cluster", cluster.address)
        with start(*words) as organiser:
            wait_for(Path("out/games/000001.yaml").exists)
            cluster.scheduler.kill()
            said = organiser.stderr.read()
            assert organiser.wait() == 1
        assert "lost the connection" in said
        assert "Traceback" not in said
        wait_for(lambda: not bots_running())


def test_a_local_cluster_stops_an_sprt_at_the_same_game_whatever_the_tls_settings(monkeypatch):
    use_tls(monkeypatch)
    here = referee.match("dendoku", ["greedy", "random"], seed="c", sprt=(0, 50), out="here")
    done = run(
        *("match", "dendoku", "greedy", "random", "--seed", "c", "--sprt", "0,50"),
        *("--out", "there", "--cluster", "local", "--json"),
    )
    assert done.stderr == "Playing in there\n"
    assert json.loads(done.stdout)["sprt"] == here.to_json()["sprt"]
    assert games_in("there") == games_in("here")
    assert not leftovers()


def test_a_local_match_of_scripts_with_imports_resumes_on_a_cluster():
    bots = [bot("thinks", 0), ROOT / "tests/bots/honest.py"]
    referee.match("dominoes", bots, games=2, out="out")
    result = referee.match("dominoes", bots, games=6, out="out", cluster="local")
    assert (result.games, result.forfeit_kinds) == (6, [])
    run("verify", "out")


def test_without_the_extra_the_error_says_what_to_install():
    hidden = "import sys; sys.modules['distributed'] = None; from referee.cli import main; main()"
    command = [sys.executable, "-c", hidden, *MATCH, "--cluster", "local"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 2
    assert 'pip install ".[cluster]"' in done.stderr


@pytest.mark.parametrize("address", ["tcp://127.0.0.1:no-port", "pigeon://127.0.0.1:1"])
def test_a_bad_address(address):
    assert "tcp://HOST:PORT" in run(*MATCH, "--cluster", address, expect=2).stderr


def test_an_address_where_nothing_answers(monkeypatch):
    client = dask_link.Client
    monkeypatch.setattr(dask_link, "Client", lambda *a, **k: client(*a, **k | {"timeout": 0.5}))
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{reserved.getsockname()[1]}"
        with pytest.raises(RunError, match="cannot reach"):
            referee.match("dominoes", ["heavy", "random"], cluster=address)
