import re
import signal
import subprocess
from contextlib import contextmanager
from threading import Timer

from tests.support.sites import COMMAND


@contextmanager
def serving(project, *options):
    """`tableside serve` on a free port. Yields its address."""
    command = [*COMMAND, "serve", "--port", "0", *options]
    with subprocess.Popen(command, cwd=project, stdout=subprocess.PIPE, text=True) as server:
        # After a failed build it waits for an edit, and would never give an address.
        giving_up = Timer(180, server.terminate)
        giving_up.start()
        line = server.stdout.readline()
        giving_up.cancel()
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+/", line)[0]
        finally:
            server.send_signal(signal.SIGTERM)
