"""The check that every screen must pass can fail."""

import pytest

from tests.support.browser import inspect


@pytest.mark.parametrize(
    ("markup", "finding"),
    [
        ("<button></button>", "button-name"),
        ('<p style="color: #ddd">Faint</p>', "color-contrast"),
        ('<p style="width: 2000px">Wide</p>', "scrolls sideways"),
        ("<p>Hit points: NaN</p>", "NaN"),
    ],
)
async def test_a_flawed_screen_fails_its_inspection(browsers, markup, finding):
    page = await browsers.open("about:blank", dark=False)
    await page.set_content(f'<html lang="en"><title>Flawed</title>{markup}</html>')

    with pytest.raises(AssertionError, match=finding):
        await inspect(page, "flawed")
