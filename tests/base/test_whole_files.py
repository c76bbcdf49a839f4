import os
from pathlib import Path

import pytest

from referee.base.files import new_output_folder, write_whole
from referee.errors import InputError
from referee.runs.folder.own_files import LOG, prepare_to_write


def test_writing_makes_folders_and_leaves_no_draft():
    write_whole("a/b/c.txt", "old")
    write_whole("a/b/c.txt", "żółw")
    assert os.listdir("a/b") == ["c.txt"]
    assert Path("a/b/c.txt").read_text("utf-8") == "żółw"


def test_a_full_disk_leaves_the_old_file_whole(monkeypatch):
    write_whole("log.yaml", "old")

    def full(descriptor, data):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(OSError, match=r"log\.yaml"):
        patch.setattr(os, "write", full)
        write_whole("log.yaml", "new")
    assert (os.listdir(), Path("log.yaml").read_text()) == (["log.yaml"], "old")


@pytest.mark.parametrize(
    ("path", "why"), [(".", "a folder"), ("pipe", "not an ordinary"), ("file/x", "a file has that")]
)
def test_a_place_that_cannot_be_written_is_refused_beforehand(path, why):
    os.mkfifo("pipe")
    Path("file").touch()
    with pytest.raises(InputError, match=why):
        prepare_to_write(Path(path), LOG)


def test_each_output_folder_is_new():
    folders = {new_output_folder("play") for _ in range(3)}
    assert folders == set(Path("referee-out").iterdir())
    assert len(folders) == 3
