"""The client's files."""

import re

import httpx


def test_only_this_builds_addresses_are_kept_for_good(server):
    with httpx.Client(base_url=server.url) as client:
        base = re.search(r"/v/\w+/", client.get("/").text)[0]
        for name in ("main.js", "style.css", "icon-192.png", "games/nimble/index.js", "languages/de.js"):
            kept = [client.get(at + name).headers["cache-control"] for at in (base, "/v/older/", "/static/")]
            assert kept == ["public, max-age=31536000, immutable", "no-cache", "no-cache"], name
        zipped = client.get(f"{base}style.css")
        assert (zipped.headers["content-encoding"], "@import" in zipped.text) == ("gzip", False)
        assert client.get(f"{base}style.css", headers={"accept-encoding": "identity"}).text == zipped.text
        assert client.get(f"{base}games/nimble/%2e%2e/%2e%2e/%2e%2e/x").status_code == 404
