import pytest
from playwright.async_api import async_playwright

from bench.chromium import launch
from tests.support.browser import Browsers


@pytest.fixture
async def browsers():
    """Chromium. Any console error or uncaught exception on any page fails the test."""
    async with async_playwright() as playwright:
        pages = Browsers(await launch(playwright))
        yield pages
        await pages.browser.close()
    assert not pages.errors
