"""Someone who taps whatever a screen offers, types anything, and brings damaged documents."""

import json
from html.parser import HTMLParser

from tests.support.screens import CASES, Tab, backup, sample_texts, stat_block

MARKUP = '"><marquee onstart=x>'
_NUMBERS = ["0", "1", "2", "3", "7", "-1", "-20", "20", "50", "100", "200", "999", "", "1.5", "9" * 50, "٣"]
_TEXTS = [
    *("", " ", MARKUP, "Brawl", "science:", ":", "Art: Music", "a\tb", "\ud800", "\0", "x" * 100, "ß" * 100, "None"),
    *("Thug x2 6/5/3/5/3", f"{MARKUP} 200/200/200/200/200", "Gnat 0/-9/0/-9/0", "Ape: atk 9N def 1 stun 0 hp 1"),
    *(stat_block("glued"), stat_block("table"), stat_block("compact").replace("DOCK", MARKUP)),
]
_VALUES = [None, True, -999, -200, -20, -1, 0, 1, 20, 50, 100, 200, 999, 10**9, 10**30, 1.5, [], {}, [{}], {"x": 1}]


class Offers(HTMLParser):
    """Each link, button and form, with the controls that it would send."""

    def __init__(self, html):
        super().__init__()
        self.links, self.actions, self.controls, self.name = [], [], {}, None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        found = dict(attrs)
        assert tag != "marquee"
        assert "onstart" not in found
        if tag == "form":
            self.controls = {}
        if tag == "a" and found["href"].startswith("?"):
            self.links.append(found["href"])
        if found.get("data-action", "").startswith("[") and tag != "input":
            self.actions.append((*json.loads(found["data-action"]), self.controls, "data-live" in found))
        kind, value = found.get("type"), found.get("value") or ""
        self.name = found.get("name", self.name)
        if kind == "checkbox":
            self.controls[self.name] = ["true", "false"]
        elif kind == "radio" or tag == "option":
            self.controls.setdefault(self.name, []).append(value)
        elif "name" in found and tag != "select":
            self.controls[self.name] = [value] * 12 + _NUMBERS if "data-low" in found else [*_TEXTS]

    def handle_endtag(self, tag):
        if tag == "form":
            self.controls = {}


def saved_texts():
    return sample_texts() | {"hex.fight/": (CASES / "saved/fight-version-1.json").read_text(encoding="utf-8")}


def damaged(text, source):
    data = part = json.loads(text)
    while part:
        key = source.choice(list(part)) if isinstance(part, dict) else source.randrange(len(part))
        if isinstance(part[key], dict | list) and part[key] and source.random() < 0.9:
            part = part[key]
            continue
        if source.random() < 0.1:
            del part[key]
        else:
            part[key] = source.choice(_TEXTS[:13] if isinstance(part[key], str) else _VALUES)
        break
    return json.dumps(data)


def tap(tab, source):
    offers = Offers(tab.reply["html"])
    if not offers.actions or source.random() < 0.12:
        return tab.follow_link(source.choice(offers.links))
    chosen = source.choice(sorted({name for name, *_ in offers.actions}))
    name, values, controls, is_live = source.choice([each for each in offers.actions if each[0] == chosen])
    typed = {field: source.choice(options) for field, options in controls.items()}
    changed = source.choice(list(typed)) if is_live and typed else ""
    return tab.ask(action={"name": name, "values": typed | values, "changed": changed})


def unreadable(tab):
    game = tab.session.library.games[tab.game]
    return {key for name in game.screens for kind in game.screen(name).keeps for key in tab.session.store.faults(kind)}


def wander(source, steps, harm=0.0):
    """Two tabs on one store. Unless `harm` damages a document, none may become unreadable."""
    stored = saved_texts()
    views = ("fight", "fight", "sheet", "build", "experience", "roster", "party", "share")
    tabs = [Tab(stored).open(source.choice(views), id="mina") for _ in range(2)]
    for _ in range(steps):
        tab = tabs[source.random() < 0.2]
        if stored and source.random() < harm:
            key = source.choice(sorted(stored))
            if source.random() < 0.3:
                tab.do("import", text=backup({key: json.loads(damaged(stored[key], source))}))
            else:
                stored[key] = damaged(stored[key], source)
        tap(tab, source)
        if not harm:
            assert not unreadable(Tab(stored).open("roster"))
