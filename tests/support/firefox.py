"""The system's Firefox over WebDriver BiDi. Playwright drives only a build of its own."""

import json
import shutil
from contextlib import asynccontextmanager
from itertools import count

from websockets.asyncio.client import connect

from bench.processes import Process, free_port, program

# Everything but loopback goes to a proxy that is not there, so Firefox reaches nothing else.
PREFERENCES = {
    "network.proxy.type": 1,
    "network.proxy.socks": "127.0.0.1",
    "network.proxy.socks_remote_dns": True,
}
UNTIL = """new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error(document.body.innerText)), 20000);
    const look = () => { const found = %s; found ? resolve(JSON.stringify(found)) : setTimeout(look, 30); };
    look();
})"""


class FirefoxProcess(Process):
    def command(self):
        preferences = PREFERENCES | {"network.proxy.socks_port": free_port()}
        lines = (
            f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in preferences.items()
        )
        (self.folder / "user.js").write_text("".join(lines))
        self.env["HOME"] = str(self.folder)
        browser = shutil.which("firefox") or program("firefox-esr")
        return [browser, "--headless", "--profile", str(self.folder), f"--remote-debugging-port={self.port}"]

    def ready(self):
        return "WebDriver BiDi listening" in self.log


class Firefox:
    def __init__(self, socket):
        self.socket, self.ids, self.errors, self.tab = socket, count(), [], None

    async def call(self, method, **params):
        await self.socket.send(json.dumps({"id": (id := next(self.ids)), "method": method, "params": params}))
        while (answer := json.loads(await self.socket.recv())).get("id") != id:
            if answer.get("params", {}).get("level") == "error":
                self.errors.append(answer["params"]["text"])
        assert answer["type"] == "success", answer
        return answer["result"]

    async def goto(self, url):
        self.tab = (await self.call("browsingContext.create", type="tab"))["context"]
        await self.call("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    async def until(self, expression):
        """The expression's value, once it is true."""
        target = {"context": self.tab}
        done = await self.call(
            "script.evaluate", expression=UNTIL % expression, target=target, awaitPromise=True
        )
        assert done["type"] == "success", (expression, done["exceptionDetails"]["text"], self.errors)
        return json.loads(done["result"]["value"])

    async def click(self, selector):
        box = await self.until(f"document.querySelector({json.dumps(selector)})?.getBoundingClientRect()")
        move = {"type": "pointerMove", "x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        await self._perform(
            "pointer", [move, *({"type": f"pointer{way}", "button": 0} for way in ("Down", "Up"))]
        )

    async def type(self, text):
        await self._perform(
            "key", [{"type": f"key{way}", "value": key} for key in text for way in ("Down", "Up")]
        )

    async def _perform(self, kind, actions):
        source = {"type": kind, "id": kind, "actions": actions}
        await self.call("input.performActions", context=self.tab, actions=[source])


@asynccontextmanager
async def firefox(folder):
    with FirefoxProcess(folder) as process:
        async with connect(f"ws://127.0.0.1:{process.port}/session", proxy=None, max_size=None) as socket:
            browser = Firefox(socket)
            await browser.call("session.new", capabilities={})
            await browser.call("session.subscribe", events=["log.entryAdded"])
            yield browser
