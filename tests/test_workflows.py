"""The GitHub workflows, checked by actionlint's WebAssembly build, which runs on any processor."""

import json

import pytest
import yaml

from macros.publish.packages import packages, run_deno
from tests.support.sites import CHECKOUT

WORKFLOWS = [
    CHECKOUT / ".github/workflows/pages.yml",
    CHECKOUT / ".github/workflows/test.yml",
    CHECKOUT / "macros/project/starter_files/github/workflows/pages.yml",
]
LINT = """
const { createLinter } = await import(Deno.args[0]);
const lint = await createLinter();
console.log(JSON.stringify(lint(Deno.args[1], "pages.yml").map(({ message }) => message)));
Deno.exit();
"""


def complaints(workflow, folder):
    linter = packages(CHECKOUT / "tests/npm") / "actionlint"
    (folder / "lint.js").write_text(LINT)
    done = run_deno(
        "run", f"--allow-read={linter.parent}", "lint.js", (linter / "node.mjs").as_uri(), workflow, folder=folder
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.mark.parametrize("file", WORKFLOWS, ids=["tableside", "test", "starter"])
def test_a_workflow_passes_actionlint_and_a_broken_one_would_not(file, tmp_path):
    workflow = file.read_text("utf-8")
    assert complaints(workflow, tmp_path) == []
    assert complaints(workflow.replace("runs-on", "runs-in"), tmp_path)


def test_tableside_is_published_only_after_its_tests_pass_on_three_systems():
    publish, test = (yaml.safe_load(file.read_text("utf-8"))["jobs"] for file in WORKFLOWS[:2])
    assert publish["test"]["uses"] == "./.github/workflows/test.yml"
    assert (publish["build"]["needs"], publish["deploy"]["needs"]) == ("test", "build")
    runs = test["test"]["strategy"]["matrix"]["include"]
    assert {run["system"].partition("-")[0] for run in runs} == {"ubuntu", "windows", "macos"}
    assert all((CHECKOUT / path).exists() for run in runs for path in run["tests"].split())
