"""The system's Chromium under Playwright, able to reach loopback and nothing else."""

import os
import shutil

from playwright.async_api import Browser, Playwright

HOST = "table.test"
"""A made-up name for loopback. Browsers treat it like a server on the home network."""
FLAGS = [
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    *("--no-proxy-server", "--disable-gpu", "--disable-quic", "--disable-background-networking"),
    *("--disable-component-update", "--disable-sync"),
]


async def launch(playwright: Playwright, prefer: str = "chromium") -> Browser:
    names = (os.environ.get("CHROMIUM", prefer), "chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        raise RuntimeError("This needs chromium on the PATH, or its path in CHROMIUM.")
    return await playwright.chromium.launch(executable_path=path, args=FLAGS)
