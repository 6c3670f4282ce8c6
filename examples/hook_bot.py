"""A bot that follows a table through its hooks and comments in the chat.

python examples/hook_bot.py 'http://localhost:8000/t/TABLE#INVITE'
"""

import asyncio
import sys
from contextlib import suppress

from tablehost_client import Rejected, join
from tablehost_protocol import Json

HOOKS = ("useItem", "combatStart", "turnChange", "combatEnd")


def remark(hook: Json) -> str | None:
    card = hook["data"].get("card", {})
    if hook["name"] == "useItem" and card.get("outcome") == "crit":
        return f"The crowd roars: a crit for {card['total']}!"
    return {"combatStart": "Steel is drawn.", "combatEnd": "The dust settles."}.get(hook["name"])


async def follow(link: str) -> None:
    url, _, rest = link.partition("/t/")
    table, _, invite = rest.partition("#")
    async with await join(url, table, invite, "Herald") as member, member.connect(HOOKS) as live:
        print(f"Following {live.view['table']['info']['name']}", flush=True)
        while True:
            hook = await live.hooks.get()
            print(f"{hook['name']} at {hook['seq']}", flush=True)
            if text := remark(hook):
                await live.do("chat.say", text=text)


if __name__ == "__main__":
    if len(sys.argv) != 2 or "/t/" not in sys.argv[1]:
        sys.exit("Give a player's invite link, in quotes.")
    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(follow(sys.argv[1]))
    except Rejected as refusal:
        sys.exit(refusal.message)
