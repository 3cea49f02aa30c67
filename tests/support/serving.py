import re
import signal
import subprocess
from contextlib import contextmanager

from tests.support.sites import COMMAND


@contextmanager
def serving(project, *options):
    """`tableside serve` on a free port. Yields its address."""
    command = [*COMMAND, "serve", "--port", "0", *options]
    with subprocess.Popen(command, cwd=project, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
        finally:
            server.send_signal(signal.SIGTERM)
