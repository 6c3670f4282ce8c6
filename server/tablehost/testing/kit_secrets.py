"""The secrets that any game made from the kit can keep, for twin tables."""

from contextlib import suppress
from random import Random

from tablehost.kit import Rejected
from tablehost.testing.sim import Sim
from tablehost.testing.twins import Twin

DARK_ROW = 0
"""This row of the shown scene stays under fog, so that monsters can wait there."""


def create_monster(sim: Sim, **fields: object) -> str:
    """Armor is a word in some games and a number in others."""
    monster = {"kind": "npc", "actions": [{"name": "Bite", "formula": "1d6"}], **fields}
    for armor in ("none", 10):
        with suppress(Rejected):
            return str(sim.do(sim.gm, "creature.create", armor=armor, **monster)["creature"])
    return str(sim.do(sim.gm, "creature.create", **monster)["creature"])


def whispers(sim: Twin, random: Random) -> None:
    sim.do(sim.other, "chat.say", text="psst", to=[sim.gm])
    sim.do(random.choice([sim.gm, sim.other]), "dice.roll", formula="3d6", secret=True)
    text, share = (
        "> For Bram alone\n\n| d2 | Omen |\n| - | - |\n| 1-2 | Crows |",
        random.choice(["gm", "chosen"]),
    )
    plot = sim.do(sim.gm, "note.save", title="Plot", text=text, folder="Ends", share=share, to=[sim.other])[
        "note"
    ]
    sim.do(sim.gm, "note.reveal", note=plot, passage=0, to=[sim.other])
    sim.do(sim.gm, "note.roll", note=plot, table=0)
    sim.do(sim.gm, "invites.renew")
    sim.join("spectator")


def hidden_monster(sim: Twin, random: Random) -> str:
    """It fights itself, walks about, and takes a place in the turn order."""
    creature = create_monster(sim, name="Ogre", max_hp=30, hidden=True)
    view = sim.screens[sim.gm].view
    if "action.use" in sim.game.by_name:
        action = view["creatures"][creature]["actions"][0]["id"]
        sim.do(sim.gm, "action.use", creature=creature, action=action, targets=[creature])
    sim.do(sim.gm, "creature.edit", creature=creature, set={"hp": random.randint(0, 30)})
    for token in [id for id, one in view.get("tokens", {}).items() if one["creature"] == creature]:
        sim.do(sim.gm, "token.move", moves=[{"token": token, "to": [random.randrange(10) for _ in "xy"]}])
    if view["table"].get("order", {}).get("turns"):
        sim.do(sim.gm, "combat.add", creatures=[creature])
        sim.do(sim.gm, "combat.move", creature=creature, to=random.randrange(5))
        # It leaves before its turn comes: that would cost the GM a click which the other twin lacks.
        sim.do(sim.gm, "combat.remove", creatures=[creature])
    return creature


def unseen_ground(sim: Twin, random: Random) -> None:
    """A scene is prepared, and its monster goes on to prowl in the fog of the shown one."""
    crypt = sim.do(sim.gm, "scene.create", name="Crypt", picture=sim.picture(sim.gm))["scene"]
    sim.do(sim.gm, "fog.paint", scene=crypt, cover=True, cells=[[random.randrange(10), 3]])
    if "pin.place" in sim.game.by_name:
        room = sim.do(sim.gm, "note.save", title="Tomb")["note"]
        sim.do(
            sim.gm,
            "pin.place",
            note=room,
            scene=sim.view(sim.gm)["table"]["stage"]["scene"] or crypt,
            at=[2, 2],
        )
    ghoul = create_monster(sim, name="Ghoul", max_hp=11, scene=crypt)
    view = sim.screens[sim.gm].view
    scene = view["scenes"].get(view["table"]["stage"]["scene"])
    if scene:
        sim.do(sim.gm, "token.place", creatures=[ghoul], scene=scene["id"], at=[0, DARK_ROW])
        for token in [id for id, one in view["tokens"].items() if one["creature"] == ghoul]:
            to = [random.randrange(scene["cols"]), DARK_ROW]
            sim.do(sim.gm, "token.move", moves=[{"token": token, "to": to}])
