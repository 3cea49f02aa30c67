"""`tableside serve`: a local site that follows its sources."""

import json
import multiprocessing
import signal
import sys
import time
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from multiprocessing.connection import Connection
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from calculators.core.errors import TablesideError
from macros.project import MACROS, PACKAGED, Project
from macros.publish.watching import changes


def serve(project: Project, port: int) -> None:
    """Runs until it is stopped."""
    # So that being stopped cleans up as Ctrl+C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with TemporaryDirectory(prefix="tableside-") as folder:
        site = Path(folder) / "site"
        try:
            server = _Server(("127.0.0.1", port), partial(_Handler, directory=str(site)))
        except (OSError, OverflowError) as error:
            raise TablesideError(f"cannot serve on port {port} ({error}). Choose another with --port.") from None
        with server:
            Thread(target=server.serve_forever, daemon=True).start()
            _follow(project, site, server)


def _follow(project: Project, site: Path, server: "_Server") -> None:
    builder = _Builder()
    code = (MACROS, MACROS.parent / "calculators", PACKAGED / "mkdocs.yml", project.own_games)
    said: set[str] = set()
    try:
        for changed in changes(project):
            if builder.has_crashed or any(Path(path).is_relative_to(place) for path in changed for place in code):
                builder.stop()
                builder = _Builder()
            problem, notes = builder.build(project, site)
            server.problem = problem
            if problem:
                print(f"{problem}\nWaiting for that to be mended.", file=sys.stderr, flush=True)
                continue
            server.built_at = time.monotonic()
            sys.stderr.writelines(f"{note}\n" for note in notes if note not in said)
            said = set(notes)
            print(f"Serving http://127.0.0.1:{server.server_port}/ (Ctrl+C stops it)", flush=True)
    finally:
        builder.stop()


class _Builder:
    """Builds in a process of its own, which is replaced when code changes, so that no stale Python survives."""

    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_build_on_request, args=(far_end,))
        self._process.start()
        far_end.close()
        self.has_crashed = False

    def build(self, project: Project, site: Path) -> tuple[str, list[str]]:
        """Why the build failed, or else the lines that it has to say."""
        try:
            self._pipe.send((project, site))
            outcome: tuple[str, list[str]] = self._pipe.recv()
        except (EOFError, OSError):
            self.has_crashed = True
            return "The build crashed. The terminal shows why.", []
        return outcome

    def stop(self) -> None:
        self._process.terminate()
        self._process.join()


def _build_on_request(pipe: Connection) -> None:
    with suppress(KeyboardInterrupt, EOFError):
        from macros.publish.building import build, show_progress
        from macros.publish.frames import FrameMemory

        show_progress()
        memory: FrameMemory = {}
        while True:
            project, site = pipe.recv()
            try:
                report = build(project, site, serving=True, memory=memory)
            except (TablesideError, OSError) as error:
                pipe.send((str(error), []))
            else:
                pipe.send(("", list(report.lines())))


class _Server(ThreadingHTTPServer):
    # On Windows this option would let two servers share a port, and either might answer.
    allow_reuse_address = sys.platform != "win32"
    built_at: float | None = None
    problem = ""


class _Handler(SimpleHTTPRequestHandler):
    server: _Server
    # Windows takes these from its registry, which is often wrong.
    extensions_map = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}  # noqa: RUF012

    def do_GET(self) -> None:
        with suppress(ConnectionError):
            built_at, problem = self.server.built_at, self.server.problem
            if built_at is None:
                self._send(problem or "Building…", "text/plain", HTTPStatus.SERVICE_UNAVAILABLE)
            elif self.path == "/build-status":
                status = {"siteAgeMs": 1000 * (time.monotonic() - built_at), "problem": problem}
                self._send(json.dumps(status), "application/json")
            else:
                super().do_GET()

    def translate_path(self, path: str) -> str:
        """`/combat` finds combat.html, as it does on most hosts."""
        file = super().translate_path(path)
        return f"{file}.html" if Path(f"{file}.html").is_file() and not Path(file).is_file() else file

    def send_error(self, code: int, message: str | None = None, explain: str | None = None) -> None:
        with suppress(OSError):
            if code == HTTPStatus.NOT_FOUND:
                return self._send(
                    Path(self.directory, "404.html").read_text("utf-8"), "text/html", HTTPStatus.NOT_FOUND
                )
        return super().send_error(code, message, explain)

    def _send(self, text: str, kind: str, status: HTTPStatus = HTTPStatus.OK) -> None:
        self.send_response(status)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        if status == HTTPStatus.SERVICE_UNAVAILABLE:
            self.send_header("Refresh", "1")
        self.end_headers()
        self.wfile.write(text.encode())

    def end_headers(self) -> None:
        # Two builds within a second share a Last-Modified, so revalidating would keep the older.
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, format: str, *args: object) -> None:
        """The terminal is for build messages."""
