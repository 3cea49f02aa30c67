"""Building sites and serving them, for tests and benchmarks."""

import subprocess
import sys
from contextlib import contextmanager, suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

CHECKOUT = Path(__file__).parent.parent.parent
COMMAND = [sys.executable, str(CHECKOUT / "site_build.py")]


def tableside(*words, cwd=CHECKOUT, **options):
    return subprocess.run([*COMMAND, *map(str, words)], cwd=cwd, capture_output=True, encoding="utf-8", **options)


def build_site(site, project=CHECKOUT):
    done = tableside("build", "--strict", "--site-dir", site, cwd=project)
    assert done.returncode == 0, done.stderr
    return site


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


class PlainHost(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        self.server.requests.append(path)
        for prefix, folder in self.server.folders.items():
            if path.startswith(prefix):
                self.directory = str(folder)
                return super().translate_path("/" + path.removeprefix(prefix))
        return ""

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, *_):
        pass


@contextmanager
def hosting(folders, handler=PlainHost):
    """A plain static host on loopback. `folders` maps sub-paths, such as "/club/rules/", to sites, and may change."""
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.folders, server.requests = folders, []
        server.origin = f"http://127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
