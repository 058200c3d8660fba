"""The package, installed on its own outside the checkout, runs every example in the book."""

import json
import re
import shutil
import subprocess
import sys
import zipfile

from booktools import ROOT
from booktools.checks.blocks import trimmed
from booktools.page.source import PageSource

RUN_ALL = """
import importlib.util, json, runpy, sys
assert importlib.util.find_spec("booktools") is None
execute = runpy.run_path(sys.argv[1])["execute"]
results = map(execute, json.load(sys.stdin))
print(json.dumps([repr(r.error) if r.error else r.output for r in results]))
"""


def call(*command, cwd, stdin=None):
    result = subprocess.run(command, cwd=cwd, input=stdin, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stderr
    return result.stdout


def uv(*arguments, cwd):
    call(sys.executable, "-m", "uv", *arguments, cwd=cwd)


def wheel(folder):
    call(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder, cwd=ROOT)
    (file,) = folder.glob("*.whl")
    with zipfile.ZipFile(file) as archive:
        assert all(name.startswith("probkernel") for name in archive.namelist())
    return file


def git_url(folder):
    """A repository of the working tree, so that uncommitted changes are tested too."""
    repository = folder / "repository"
    shutil.copytree(ROOT / "src", repository / "src")
    for name in ["pyproject.toml", "README.md", "LICENSE"]:
        shutil.copy(ROOT / name, repository)
    author = ["-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"]
    for arguments in [["init"], ["add", "."], [*author, "commit", "-m", "Test"]]:
        call("git", *arguments, cwd=repository)
    return f"git+{repository.as_uri()}"


def installed(source, folder):
    """The name and hash of each file, with the metadata that lists dependencies and commands."""
    uv("pip", "install", "--no-deps", "--target", folder, source, cwd=folder.parent)
    (record,) = folder.glob("*.dist-info/RECORD")
    kept = r"(?m)^(?:probkernel/|bin/|.*/METADATA|.*/entry_points).*"
    return set(re.findall(kept, record.read_text(encoding="utf-8")))


def test_a_git_url_installs_what_the_wheel_does(tmp_path):
    files = installed(wheel(tmp_path), tmp_path / "from-wheel")
    assert len(files) > len(list(ROOT.glob("src/probkernel/**/*.py")))
    assert installed(git_url(tmp_path), tmp_path / "from-git") == files


def test_every_example_runs(tmp_path):
    uv("venv", "--python", sys.executable, cwd=tmp_path)
    uv("pip", "install", "--python", ".venv", wheel(tmp_path), cwd=tmp_path)
    scripts = tmp_path / ".venv" / ("Scripts" if sys.platform == "win32" else "bin")
    pages = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
    blocks = [
        block for page in pages for block in PageSource(page.read_text(encoding="utf-8")).blocks
    ]
    codes = json.dumps([block.code for block in blocks])
    runner = ROOT / "src" / "booktools" / "page" / "execution.py"

    printed = json.loads(call(scripts / "python", "-c", RUN_ALL, runner, cwd=tmp_path, stdin=codes))
    for block, output in zip(blocks, printed, strict=True):
        assert trimmed(output) == trimmed(block.output.text if block.output else ""), block.code
    assert "$" in call(scripts / "probkernel", "sheet", "--seed", "7", cwd=tmp_path)


def test_the_pages_name_the_wheel_that_the_site_holds(site):
    pages = "".join(page.read_text(encoding="utf-8") for page in (ROOT / "docs").rglob("*.md"))
    assert set(re.findall(r"[\w.-]+\.whl", pages)) == {file.name for file in site.glob("*.whl")}


def test_importing_the_package_loads_numpy_only():
    code = "import sys, probkernel; print(*sys.modules)"
    loaded = set(call(sys.executable, "-c", code, cwd=ROOT).split())
    assert "numpy" in loaded
    assert not loaded & {"scipy", "matplotlib", "sklearn", "pandas", "probkernel.practice"}
