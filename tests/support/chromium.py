"""Finds a Chromium for the tests. Run as a module, it installs one if there is none."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1366, "height": 768}}
# The headless shell has no handler for WebAssembly's traps, so without the bounds checks a trap would crash the tab.
BARE_ENGINE = "--js-flags=--no-wasm-tier-up --no-wasm-dynamic-tiering --wasm-enforce-bounds-checks"


def on_path():
    return shutil.which("chromium") or shutil.which("chromium-browser")


@contextmanager
def chromium(*, is_bare=False):
    """A bare one suits many short visits. It does not optimise WebAssembly, and if it can it opens no windows."""
    shell = shutil.which("chromium-headless-shell") if is_bare else None
    flags = [BARE_ENGINE] if is_bare else []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shell or on_path(), args=["--disable-quic", *flags])
        yield browser
        browser.close()


def live(page, name=None):
    """The calculator's form, once Python has answered what it holds."""
    form = page.locator(f'form[data-calculator="{name}"]' if name else "form[data-calculator]").first
    form.and_(page.locator("[data-state=live]")).wait_for()
    return form


def value(form, name):
    return form.locator(f'data[data-name="{name}"]')


def install():
    if on_path() or subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"]).returncode == 0:
        return
    if not (Path("/etc/debian_version").exists() and os.geteuid() == 0):
        sys.exit("The tests need Chromium. Install it so that `chromium` is on PATH.")
    subprocess.run(["apt-get", "update", "-q"], check=True)
    subprocess.run(["apt-get", "install", "-qy", "chromium", "chromium-headless-shell"], check=True)


if __name__ == "__main__":
    install()
