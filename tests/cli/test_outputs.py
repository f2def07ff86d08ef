import errno
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import typer.main

from xling.cli import app

SAMPLE = Path(__file__).parents[2] / "texts/sample"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(SAMPLE, tmp_path / "work"))
    Path("posts.csv").write_text("text\nA happy day\nA sad day\n")
    return Path.cwd()


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def xling(*arguments, **options):
    # Under a limit on the size of files, Python would leave bytecode cut short; hence -B.
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    return subprocess.run([sys.executable, "-B", "-m", "xling", *arguments], check=False, **options)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("fidelity ru.txt en.txt --flags o.csv --save o.csv", "two outputs"),
        ("fidelity ru.txt en.txt --flags o/tables/flags.csv --save o", "two outputs"),
        ("score en.txt --report o.html --save ../work/o.html", "two outputs"),
        ("audit anew warriner --consensus o.csv --mismatches o.csv", "two outputs"),
        ("study --out o --save o", "two outputs"),
        ("score posts.csv --column text --report o.html --save posts.csv", "an input"),
        ("score . --column text --report o.html --save posts.csv", "an input"),
        ("pairs --exclude posts.csv --report o.html --save posts.csv", "an input"),
    ],
)
def test_clashing_outputs_are_refused_before_anything_is_written(folder, run, line, cause):
    before, result = contents(folder), run(*line.split())
    assert result.status == 2 and cause in result.err
    assert contents(folder) == before


def test_a_redirected_stream_is_never_overwritten(folder):
    before = contents(folder)
    with Path("posts.csv").open() as file:
        result = xling("score", "-", "--save", "posts.csv", stdin=file)
    assert result.returncode == 2 and b"standard input" in result.stderr
    with Path("posts.csv").open("a") as file:
        result = xling("score", "en.txt", "--save", "posts.csv", stdout=file)
    assert result.returncode == 2 and b"standard output" in result.stderr
    assert contents(folder) == before


@pytest.mark.parametrize("name", ["o.csv", "o.xlsx", "o.json"])
def test_a_failed_write_names_its_file_and_keeps_the_old_one(folder, name):
    resource = pytest.importorskip("resource")
    Path(name).write_text("old")
    before = contents(folder)
    result = xling(
        "dictionaries", "--save", name, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (99, 99))
    )
    assert result.returncode == 2
    assert result.stderr.decode() == f"xling: {name}: could not be written (File too large).\n"
    assert contents(folder) == before


@pytest.mark.parametrize(
    ("error", "message"), [(MemoryError, "ran out of memory"), (KeyError, "fault in xling")]
)
def test_a_failure_never_has_the_status_of_a_finding(folder, run, monkeypatch, error, message):
    def fail(*arguments, **options):
        raise error

    monkeypatch.setattr("xling.fidelity", fail)
    result = run("fidelity", "ru.txt", "en.txt", "--fail-above", 3)
    assert result.status == 3 and message in result.err
    assert ("Traceback" in result.err) == (error is KeyError)


def test_messages_are_utf8_whatever_the_platform_prefers(folder):
    result = xling("score", "нет.txt", env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert "нет.txt" in result.stderr.decode("utf-8")


def commands(command, *path):
    yield path, command
    for name, inner in getattr(command, "commands", {}).items():
        yield from commands(inner, *path, name)


def test_a_workbook_of_flags_that_cannot_be_written_is_named(run, folder, monkeypatch):
    def full(*arguments, **options):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("xlsxwriter.workbook.ZipFile", full)
    result = run("fidelity", "ru.txt", "en-altered.txt", "--quick", "--flags", "flags.xlsx")
    assert result.status == 2 and "flags.xlsx: could not be written" in result.err


def test_help_shows_every_option_whole_and_no_python_type(run):
    for path, command in commands(typer.main.get_command(app)):
        text = run(*path, "--help").out
        assert not re.search(r"<\w|\[\[|\.\.\.\]\.\.\.|\{\w", text), text
        options = {name for item in command.params for name in item.opts if name.startswith("-")}
        assert options <= set(re.findall(r"--?[\w-]+", text)), path
