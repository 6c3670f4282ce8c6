import pytest
from playwright.async_api import async_playwright

from bench.chromium import launch
from tests.support.browser import Browsers


@pytest.fixture(scope="session")
async def chromium():
    """The headless shell is the same engine without windows, which cost more to open than our pages."""
    async with (
        async_playwright() as playwright,
        await launch(playwright, "chromium-headless-shell") as browser,
    ):
        yield browser


@pytest.fixture
async def browsers(chromium):
    """Fresh profiles in the shared Chromium. Any console error or uncaught exception fails the test."""
    pages = Browsers(chromium)
    yield pages
    for context in chromium.contexts:
        await context.close()
    assert not pages.errors


@pytest.fixture
def german(browsers):
    """Every browser of the test asks for German."""
    browsers.locale = "de-DE"
