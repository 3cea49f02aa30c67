"""The page of characters and fights, as a player uses it in a browser."""

import json

from tests.support.screens import sample_texts

PAGE = "hex/table.html"
WITH_TABLE = """async ([site, written]) => {
  const done = (request) => new Promise((end) => request.onsuccess = request.oncomplete = () => end(request.result));
  const opening = indexedDB.open(`tableside:${site}`);
  opening.onupgradeneeded = () => opening.result.createObjectStore("documents");
  const database = await done(opening);
  const table = database.transaction("documents", "readwrite").objectStore("documents");
  for (const [key, text] of Object.entries(written)) table.put(text, key);
  const [keys, texts] = await Promise.all([table.getAllKeys(), table.getAll(), table.transaction].map(done));
  database.close();
  return Object.fromEntries(keys.map((key, place) => [key, texts[place]]));
}"""


class Table:
    def __init__(self, page, root):
        self.page, self.root = page, root
        self.site = "Tableside" if root.startswith("file:") else "/" + root.split("/", 3)[3]
        self.screen = page.locator(".screens")
        self.message = self.screen.locator(".toast p")

    def settled(self):
        self.page.locator(".screens[data-state=live]").wait_for()
        return self

    def open(self, query=""):
        self.page.goto(f"{self.root}{PAGE}{query}")
        return self.settled()

    def seeded(self, texts=None, query=""):
        """The sample file's documents, unless others are given, are in storage before the page opens."""
        self.page.goto(f"{self.root}assets/icon.svg")
        self.stored(sample_texts() if texts is None else texts)
        return self.open(query)

    def stored(self, written=None):
        return self.page.evaluate(WITH_TABLE, [self.site, written or {}])

    def documents(self):
        """What is stored, less the steps of undo."""
        return {key: text for key, text in self.stored().items() if not key.startswith("history/")}

    def saved(self, identity="mina"):
        return json.loads(self.stored()[f"hex.character/{identity}"])

    def control(self, name):
        roles = [self.screen.get_by_role(role, name=name, exact=isinstance(name, str)) for role in ("button", "link")]
        return roles[0].or_(roles[1]).or_(self.screen.locator("summary").get_by_text(name, exact=True)).first

    def tap(self, *names):
        for name in names:
            self.control(name).click()
            self.settled()
        return self

    def type(self, label, text):
        self.screen.get_by_label(label, exact=True).first.fill(text)
        return self.settled()

    def downloaded(self, name):
        with self.page.expect_download() as download:
            self.control(name).click()
        return download.value.path().read_text(encoding="utf-8")

    def choose_file(self, content, name="saved.json"):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        self.screen.locator("input[type=file]").set_input_files(file)
        return self

    def upload(self, text):
        self.choose_file(text.encode()).message.get_by_text("mported").wait_for()
        return self.settled()

    def notice(self, name):
        return self.screen.locator(f"[data-notice={name}]")
