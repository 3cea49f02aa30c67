import json
import os
import shutil
import subprocess
import sys

from macros.publish.offline import publish_offline
from macros.publish.offline.app import write_manifest
from macros.publish.offline.inventory import APP
from tests.support.sites import CHECKOUT, write_files

PROJECT = {
    "tableside.toml": 'title = "Us"',
    "docs/café notes.md": "# Notes",
    "games/own/rules.toml": "",
    "games/own/roll.py": "from calculators import Result, calculator\n\n"
    "@calculator('Own')\ndef own(rules, *, n: int = 1):\n    return Result({'n': n in {1, 2, 'three', 'four'}})\n",
}
LATE_BUILD = """
import sys, time
now = time.time
time.time = lambda: now() + {seconds}
sys.path.insert(0, {checkout!r})
import site_build
sys.exit(site_build.main(["build", "--zip", "rules.zip"]))
"""


def built(project, days_late, zone):
    write_files(project, PROJECT)
    seconds = days_late * 24 * 60 * 60
    for source in project.rglob("*"):
        os.utime(source, (seconds, seconds))
    settings = {"PYTHONHASHSEED": str(days_late), "TZ": zone, "SOURCE_DATE_EPOCH": str(10**9 + seconds)}
    script = LATE_BUILD.format(seconds=seconds, checkout=str(CHECKOUT))
    subprocess.run([sys.executable, "-c", script], cwd=project, env=os.environ | settings, check=True)
    files = (project / "rules.zip", *(project / "site").rglob("*"))
    return {file.relative_to(project).as_posix(): file.read_bytes() for file in files if file.is_file()}


def test_equal_input_builds_equal_bytes_whatever_the_clock_seed_or_folder(tmp_path):
    one = built(tmp_path / "one", 1, "UTC")
    other = built(tmp_path / "deeper/là bas", 3, "NZST-12")
    assert [path for path in one | other if one.get(path) != other.get(path)] == []
    assert one["rules.zip"] == one["site/assets/site.zip"]


def test_the_title_stays_text_in_the_manifest(tmp_path):
    title = '"Us" & <b>Zoë</b> \\ {{ co }}'
    (tmp_path / APP).mkdir(parents=True)
    write_manifest(tmp_path, title)
    assert json.loads((tmp_path / APP / "manifest.json").read_bytes())["name"] == title


def test_publishing_over_the_last_site_gives_the_same_one(site, tmp_path):
    again = shutil.copytree(site, tmp_path / "site")
    start = again / "assets/runtime/start.js"
    start.write_bytes(start.read_bytes().rpartition(b"globalThis.tablesideOffline")[0])
    publish_offline(again, "Tableside", serving=False)
    for path in ("service-worker.js", "assets/site.zip"):
        assert (again / path).read_bytes() == (site / path).read_bytes()
