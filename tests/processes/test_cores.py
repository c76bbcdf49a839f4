import os
import subprocess
import sys

import pytest
from support import need

from referee.engine.processes.cores import core_quota

V2 = "cgroup2 cgroup2 rw"
V1 = "cgroup cgroup rw,cpu,cpuacct"


def v1(group, quota):
    return {f"{group}/cpu.cfs_quota_us": quota, f"{group}/cpu.cfs_period_us": 100000}


@pytest.mark.parametrize(
    ("membership", "root", "kind", "files", "cores"),
    [
        ("0::/", "/", V2, {"cpu.max": "250000 100000"}, 2),
        ("0::/a/b", "/", V2, {"a/b/cpu.max": "max 100000", "a/cpu.max": "300000 100000"}, 3),
        ("0::/a/b", "/", V2, {"a/b/cpu.max": "20000 100000", "a/cpu.max": "300000 100000"}, 1),
        ("0::/a", "/", V2, {"a/cpu.max": "max 100000", "b/cpu.max": "100000 100000"}, None),
        ("3:cpuset:/c\n2:cpu,cpuacct:/a/b", "/", V1, v1("a", 400000) | v1("a/b", -1), 4),
        ("2:cpu,cpuacct:/docker/x/job", "/docker/x", V1, v1(".", 800000) | v1("job", 200000), 2),
        ("2:cpu,cpuacct:/", "/docker/x", V1, v1(".", 500000), 5),
        ("2:cpu,cpuacct:/", "/", V1, v1(".", -1), None),
    ],
)
def test_the_strictest_quota_counts(tmp_path, membership, root, kind, files, cores):
    point = tmp_path / "control groups"
    for name, text in files.items():
        (point / name).parent.mkdir(parents=True, exist_ok=True)
        (point / name).write_text(f"{text}\n")
    escaped = str(point).replace(" ", "\\040")
    (tmp_path / "cgroup").write_text(f"{membership}\n")
    (tmp_path / "mountinfo").write_text(
        f"1 0 8:1 / / rw - ext4 /dev/sda rw\n2 1 0:3 {root} {escaped} rw shared:1 - {kind}\n"
    )
    assert core_quota(tmp_path) == cores


def test_a_claim_is_seen_from_a_container_until_its_process_ends():
    container = ["unshare", "--map-root-user", "--net", "--pid", "--ipc", "--fork", "--mount-proc"]
    need(subprocess.run([*container, "true"]).returncode == 0, "user namespaces")
    core = 10_000 + os.getpid()  # no real one
    script = f"from referee.engine.processes.cores import claim; print(claim({core}, 0)); input()"
    words = [*container, sys.executable, "-u", "-c", script]

    def claimed():
        return subprocess.run(words, input="\n", capture_output=True, text=True).stdout

    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as first:
        assert first.stdout.readline() == "True\n"
        assert claimed() == "False\n"
        first.communicate("\n")
    assert claimed() == "True\n"
