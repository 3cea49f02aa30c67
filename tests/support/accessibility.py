"""Checks on a page as it is drawn: axe-core's, and ours of the controls' sizes."""

from functools import cache
from pathlib import Path

from macros.publish.packages import packages
from tests.support.sites import CHECKOUT

# Each rule has one impact, so the lesser rules need not run.
RUN = """async () => {
  const lesser = axe._audit.rules.filter(({ impact }) => impact === "minor" || impact === "moderate");
  const rules = Object.fromEntries(lesser.map(({ id }) => [id, { enabled: false }]));
  const { violations } = await axe.run({ rules, resultTypes: ["violations"], selectors: false, preload: false });
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 160)} ${nodes[0].failureSummary}`);
}"""


@cache
def _axe():
    return (packages(CHECKOUT / "tests/npm") / "axe-core/axe.min.js").read_text("utf-8")


def serious_violations(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(_axe())
    return page.evaluate(RUN)


def control_faults(page, width):
    """Resizes the window to `width`, and lists each control that is too small, cut off, covered or nameless there."""
    page.set_viewport_size({"width": width, "height": 768})
    check = Path(__file__).with_name("controls.js").read_text("utf-8")
    return [f"at {width} px, {fault}" for fault in page.evaluate(check, width)]
