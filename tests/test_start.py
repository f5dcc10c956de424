"""The command copies the lessons safely, and passes options on."""

import shutil
import subprocess
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

from bayeslessons.start.command import copy_lessons, parse
from bayeslessons.start.server import leave_slides
from tools.lab import COMMAND, server

SOURCE = sorted((Path(__file__).parents[1] / "notebooks").glob("*.ipynb"))


def test_a_new_folder_gets_every_lesson(tmp_path):
    folder = tmp_path / "a b" / "Übungen"
    copy_lessons(folder)
    assert [(p.name, p.read_bytes()) for p in sorted(folder.iterdir())] == [
        (p.name, p.read_bytes()) for p in SOURCE
    ]


def test_a_second_run_adds_what_is_missing_and_keeps_the_rest(tmp_path):
    copy_lessons(tmp_path)
    mine, lost = tmp_path / SOURCE[1].name, tmp_path / SOURCE[2].name
    mine.write_text("my work")
    lost.unlink()
    assert [path.name for path in copy_lessons(tmp_path)] == [lost.name]
    assert mine.read_text() == "my work"
    assert lost.read_bytes() == SOURCE[2].read_bytes()


def test_a_copy_that_is_cut_short_leaves_nothing(tmp_path, monkeypatch):
    def full_disk(source, target):
        target.write_text("{")
        raise OSError("No space left")

    monkeypatch.setattr(shutil, "copyfile", full_disk)
    with pytest.raises(OSError, match="No space"):
        copy_lessons(tmp_path)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("typed", "folder", "options"),
    [
        ("", "my-lessons", []),
        ("--port 9000", "my-lessons", ["--port=9000"]),
        ("--no-browser work", "work", ["--no-browser"]),
        ("work --allow-root --port=9000", "work", ["--allow-root", "--port=9000"]),
        ("--browser firefox", "my-lessons", ["--browser=firefox"]),
        ("--debug work", "work", ["--debug"]),
    ],
)
def test_options_go_to_jupyterlab_and_never_become_the_folder(typed, folder, options):
    assert parse(typed.split()) == (Path(folder).absolute(), options)


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (["--help"], 0, "never overwritten"),
        (["--version"], 0, "bayeslessons 0."),
        (["my", "lessons"], 2, "put quotes"),
        (["taken"], 1, "Name another folder"),
    ],
)
def test_the_command_answers_without_starting(arguments, code, words, tmp_path):
    (tmp_path / "taken").write_text("a file")
    run = subprocess.run([COMMAND, *arguments], cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == code
    assert words in run.stdout + run.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["taken"]


def test_slide_mode_is_not_carried_into_the_next_start(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTERLAB_SETTINGS_DIR", str(tmp_path))
    settings = tmp_path / "@deathbeds/jupyterlab-deck/plugin.jupyterlab-settings"
    settings.parent.mkdir(parents=True)
    settings.write_text('{"active": true, "stylePresets": {}}')
    leave_slides()
    assert settings.read_text() == '{"active": false, "stylePresets": {}}'


def test_the_server_is_local_and_wants_its_token(tmp_path):
    with server(tmp_path) as address:
        assert address["hostname"] == "localhost"
        assert Path(address["root_dir"]).samefile(tmp_path / "my-lessons")
        with pytest.raises(HTTPError, match="403"):
            urlopen(f"{address['url']}api/contents")
        with urlopen(f"{address['url']}api/contents?token={address['token']}") as reply:
            assert b"12_your_own_data.ipynb" in reply.read()
