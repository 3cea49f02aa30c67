"""The Pages workflows, checked by actionlint's WebAssembly build, which runs on any processor."""

import json

import pytest

from macros.publish.packages import packages, run_deno
from tests.support.sites import CHECKOUT

WORKFLOWS = [
    CHECKOUT / ".github/workflows/pages.yml",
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


@pytest.mark.parametrize("file", WORKFLOWS, ids=["tableside", "starter"])
def test_a_workflow_passes_actionlint_and_a_broken_one_would_not(file, tmp_path):
    workflow = file.read_text("utf-8")
    assert complaints(workflow, tmp_path) == []
    assert complaints(workflow.replace("runs-on", "runs-in"), tmp_path)
