"""Driving a game's sheet as a reader would, by the words on its controls."""

import json
import re
from pathlib import Path

from calculators.core.library import Library
from calculators.core.loading import games_in
from calculators.view.asking import answer_form
from calculators.view.screens import sheet_in
from tests.support.screens import Drawing, Tab

GAMES = Path(__file__).parent / "games"


def delvers():
    return Library(games_in(GAMES, "tests.support.games"))


class SheetTab(Tab):
    def _named(self, wanted):
        """The attributes of each `wanted` element, by its label or else its text."""
        found = {}
        for opening, inner in re.findall(rf"(<{wanted}\b[^>]*>)(.*?)</{wanted}>", self.reply["html"], re.DOTALL):
            drawing = Drawing(opening + inner)
            attributes = drawing.elements[0][1]
            found.setdefault(attributes.get("aria-label") or " ".join("".join(drawing.words).split()), attributes)
        return found

    def _find(self, element, name):
        named = self._named(element)
        return named.get(name) or next(each for words, each in named.items() if words.startswith(name))

    def tap(self, name, **typed):
        """A button, by the start of its name. `typed` is what its form holds."""
        action, values = json.loads(self._find("button", name)["data-action"])
        return self.do(action, **values, **typed)

    def visit(self, name):
        """A link, by the start of its name."""
        return self.follow_link(self._find("a", name)["href"])

    def fill(self, label, text):
        """Types into a field, and sends its form."""
        label = self._named("label").get(label, {}).get("for") or self._named("span")[label]["id"]
        form_id, _, name = label.rpartition("-")
        form = next(each for tag, each in self.elements if tag == "form" and each.get("id") == form_id)
        action, values = json.loads(form["data-action"])
        return self.do(action, changed=name if "data-live" in form else "", **{name: str(text)}, **values)

    @property
    def calculator(self):
        return next(each for _, each in self.elements if "data-calculator" in each)

    def calculate(self, act="", **inputs):
        """Asks the calculator on the screen, and passes on what its dice did, as the page does."""
        form = self.calculator
        dice = getattr(self, "dice", {}).get(form["id"])
        request = {"calculator": form["data-calculator"], "setup": form["data-setup"], "root": "", "dice": dice}
        reply = answer_form(self.session.library, request | {"inputs": inputs, "act": act})
        self.dice = {form["id"]: reply.get("dice", dice)}
        if "roll" in reply:
            action, values = json.loads(form["data-on-roll"])
            self.do(action, **values, **reply["roll"])
        return reply

    def saved(self, identity=None):
        """The character that the address names."""
        kind = sheet_in(self.session.library.games[self.game]).kind
        return kind.parse(self.stored[kind.key(identity or self.query["id"])])
