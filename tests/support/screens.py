"""A page's script in miniature, for driving screens without a browser."""

import itertools
import json
from base64 import b64encode
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import parse_qsl

from calculators.games.hex.characters.model import CHARACTER
from calculators.view.screens.session import Session
from tests.support.questions import LIBRARY

CASES = Path(__file__).parent.parent / "cases"
SAMPLE = CASES / "saved" / "version-1.json"
_CLOCK = itertools.count(1)


def stat_block(name):
    return (CASES / "statblocks" / f"{name}.txt").read_text(encoding="utf-8")


def sample_documents():
    return json.loads(SAMPLE.read_text(encoding="utf-8"))["documents"]


def sample_texts():
    return {key: json.dumps(data) for key, data in sample_documents().items()}


def backup(documents, version=1):
    return json.dumps({"format": "tableside", "version": version, "documents": documents})


def own_documents(stored):
    """What a backup of `stored` would hold."""
    return {key: json.loads(text) for key, text in stored.items() if not key.startswith("history/")}


class Drawing(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.elements, self.words = [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.elements.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.words.append(data)


class Tab:
    """Tabs that are given the same `stored` share it, as a browser's do."""

    def __init__(self, stored=None, library=LIBRARY, game="hex"):
        self.stored = {} if stored is None else stored
        self.session, self.game = Session(library), game
        self.sent, self.token, self.query, self.fragment, self.scratch = {}, None, {}, "", {}
        self.opened = self.run = next(_CLOCK)

    def reload(self):
        self.session, self.token, self.sent, self.scratch = Session(self.session.library), None, {}, {}
        self.run = next(_CLOCK)
        return self.ask()

    def ask(self, **request):
        changed = {key: None for key in self.sent if key not in self.stored}
        changed |= {key: text for key, text in self.stored.items() if self.sent.get(key) != text}
        place = {"game": self.game, "query": self.query, "fragment": self.fragment, "scratch": self.scratch}
        tab = {"id": str(self.opened), "opened": self.opened, "run": str(self.run), "now": next(_CLOCK)}
        request = json.loads(json.dumps({"token": self.token, "changed": changed, "tab": tab, **place, **request}))
        self.reply = reply = json.loads(json.dumps(self.session.answer(request)))
        self.sent, self.token, self.scratch = dict(self.stored), reply["token"], reply["scratch"]
        for key, text in reply["writes"].items():
            self.stored.pop(key, None) if text is None else self.stored.update({key: text})
        if go := reply.get("go"):
            self.query, self.fragment = go["query"], go["fragment"]
        return self

    def open(self, view="", fragment="", **query):
        self.query, self.fragment, self.scratch = {"view": view, **query}, fragment, {}
        return self.ask()

    def follow_link(self, address):
        return self.open(**dict(parse_qsl(address.removeprefix("?"))))

    def do(self, action, /, changed="", **values):
        return self.ask(action={"name": action, "values": values, "changed": changed})

    def upload(self, content, name="saved.json", action="import"):
        file = {"name": name, "base64": b64encode(content).decode()}
        return self.ask(action={"name": action, "values": {}, "file": file})

    def filled_in(self):
        """Draws again for as long as the screen asks to."""
        while self.reply.get("again"):
            self.ask(idle=True)
        return self

    def edit(self, action, field, value, /, **values):
        return self.do(action, changed=field, **{field: value}, **values)

    @property
    def elements(self):
        return Drawing(self.reply["html"]).elements

    @property
    def text(self):
        return " ".join(" ".join(Drawing(self.reply["html"]).words).split())

    @property
    def said(self):
        return self.reply["problem"]["message"] if self.reply["problem"] else self.reply["message"]

    def character(self, identity):
        return CHARACTER.opened(json.loads(self.stored[CHARACTER.key(identity)]))

    def names(self):
        return sorted(json.loads(text)["name"] for key, text in self.stored.items() if key.startswith(CHARACTER.key()))
