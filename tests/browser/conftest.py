import os

import pytest
from playwright.sync_api import expect

from tests.support.chromium import PHONE, chromium
from tests.support.sites import hosting

SUB_PATH = "/club/rules/"
PATIENCE_MS = int(os.environ.get("TABLESIDE_TEST_PATIENCE_MS", 60_000))

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def browser():
    with chromium(is_bare=True) as browser:
        yield browser


@pytest.fixture(scope="session")
def address(site):
    """The site over HTTP, under a sub-path."""
    with hosting({SUB_PATH: site}) as server:
        yield server.origin + SUB_PATH


@pytest.fixture
def new_context(browser):
    """Makes phones with empty storage. A script error on any page fails the test."""
    contexts, errors = [], []

    def make(**options):
        # Keeping the whole site for each test is slow, so the offline tests ask for service workers themselves.
        context = browser.new_context(**PHONE | {"service_workers": "block"} | options)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda event: errors.append(event.error))
        contexts.append(context)
        return context

    yield make
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def page(new_context):
    return new_context().new_page()


@pytest.fixture(params=["http", "file"])
def root(request, address, site):
    """The top of the site, on a host and in a folder."""
    return address if request.param == "http" else site.as_uri() + "/"
