import os
import subprocess
import sys

import pytest

from probkernel.practice import KINDS, sheet
from probkernel.practice.cli import main

COMMAND = [sys.executable, "-c", "from probkernel.practice.cli import main; main()", "sheet"]


@pytest.mark.parametrize(
    ("arguments", "call"),
    [
        ("", (1,)),
        ("--seed 7 --solutions", (7, None, True)),
        ("--topics Ridge, gram --topics bayes --seed 0", (0, ["ridge", "gram", "bayes"])),
    ],
)
def test_the_command_prints_the_sheet(arguments, call, capsys):
    main(["sheet", *arguments.split()])
    assert capsys.readouterr() == (sheet(*call), "")


@pytest.mark.parametrize("arguments", [["--help"], ["sheet", "--help"]])
def test_help_lists_the_topics(arguments, capsys):
    with pytest.raises(SystemExit, match="0"):
        main(arguments)
    assert set(KINDS) <= set(capsys.readouterr().out.split())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "sheet"),
        ("sheets", "invalid choice"),
        ("sheet --seed seven", "'seven' is not a whole number"),
        ("sheet --seed -1", "seed is -1"),
        ("sheet --topics bayes,lasso", "'lasso' is not a topic"),
        ("sheet --output no-such-folder/sheet.md", "cannot write no-such-folder"),
        ("sheet --answers", "--answers"),
    ],
)
def test_an_error_is_one_line(arguments, cause, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(arguments.split())
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err


def test_output_is_utf_8_whatever_the_locale_and_hash_seed():
    env = os.environ | {"LC_ALL": "C", "PYTHONIOENCODING": "utf-16", "PYTHONHASHSEED": "5"}
    done = subprocess.run([*COMMAND, "--solutions"], env=env, capture_output=True, check=True)
    assert done.stdout == sheet(1, solutions=True).encode("utf-8")


def test_output_goes_to_a_file_in_utf_8_and_a_bad_request_leaves_it_alone(tmp_path, capsys):
    file = tmp_path / "key für 7.md"
    main(["sheet", "--seed", "7", "--solutions", "--output", str(file)])
    assert capsys.readouterr() == ("", "")
    with pytest.raises(SystemExit):
        main(["sheet", "--topics", "lasso", "--output", str(file)])
    assert file.read_text(encoding="utf-8") == sheet(7, solutions=True)


def test_a_closed_pipe_is_no_error():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, "--topics", "joint"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")
