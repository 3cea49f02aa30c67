"""Checks on a page as it is drawn: axe-core's, and ours of the controls' sizes."""

from functools import cache
from pathlib import Path

from macros.publish.packages import packages
from tests.support.sites import CHECKOUT

RUN = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .filter(({ impact }) => impact === "serious" || impact === "critical")
  .map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 160)} ${nodes[0].failureSummary}`)"""


@cache
def _axe():
    return (packages(CHECKOUT / "tests/npm") / "axe-core/axe.min.js").read_text("utf-8")


def serious_violations(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(_axe())
    return page.evaluate(RUN)


def control_faults(page, width):
    """Resizes the window to `width`, and lists each control that is too small, cut off or unlabelled there."""
    page.set_viewport_size({"width": width, "height": 768})
    check = Path(__file__).with_name("controls.js").read_text("utf-8")
    return [f"at {width} px, {fault}" for fault in page.evaluate(check, width)]
