"""Twin tables that differ only behind a wall send a player the same frames and the same pixels."""

import io
from random import Random

import pytest
from PIL import Image

from tablehost.kit import Rejected
from tablehost.testing.playing import seeded_ids
from tests.sight.dungeon import Dungeon
from tests.support.checks import refusal
from tests.support.pictures import opened

CELL = 64


def behind_the_wall(random):
    """Everything east of x = 6, some of it touching the wall."""

    def place():
        return [random.choice([6, 6.5 + 5 * random.random()]), 6 * random.random()]

    kinds = ["wall", "door", "window", "secret"]
    return {
        "walls": [{"points": [place(), [7 + 4 * random.random(), 3]], "kind": kind} for kind in kinds * 2],
        "lights": [{"at": [6.1 + 5 * random.random(), 6 * random.random()], "radius": 8}],
        "drawings": [{"shape": "label", "points": [[9, 1]], "text": str(random.random()), "shared": True}],
    }


@pytest.mark.parametrize("seed", range(12))
def test_the_same_frames(seed):
    def play(secret):
        with seeded_ids() as ids:
            ids.seed(seed)
            sim, public, hidden = Dungeon(picture=seed % 2, verify=False), Random(seed), Random(secret)
            watcher, answers = sim.join("spectator"), []
            sim.edit(dark=seed % 4 > 1)
            sim.wall((1.3, 1.1), (3.2, 2.9), (2.2, 4.4))
            sim.here("light.add", at=[4.2, 0.7], radius=4)
            pip = sim.hero((4, 4))
            sim.as_gm("senses.set", creatures=[pip], light=3)
            cut = hidden.randrange(1, 5)
            parts = [[[6, 0], [6, cut]], [[6, cut], [6, cut + 1]], [[6, cut + 1], [6, 6]]]
            kinds = ["wall", hidden.choice(["wall", "secret"]), "wall"]
            sim.here("map.edit", walls=[{"points": p, "kind": k} for p, k in zip(parts, kinds, strict=True)])
            ghoul = sim.monster((hidden.randrange(6, 12), 1), name=f"Ghoul {secret}")
            sim.show()
            for _ in range(8):
                sim.here("map.edit", **behind_the_wall(hidden))
                sim.move(ghoul, (hidden.randrange(6, 12), hidden.randrange(6)), by=sim.gm)
                to = public.randrange(8), public.randrange(6)
                answers.append(sim.query(sim.player, "token.path", token=f"{sim.scene}.{pip}", to=to))
                try:
                    answers.append(sim.move(pip, to))
                except Rejected as refused:
                    answers.append(refused.message)
            late = sim.join()
            return sim.view(sim.gm), [answers, sim.frames(sim.player), sim.frames(watcher), sim.replay(late)]

    (one_gm, one), (other_gm, other) = play(seed + 100), play(seed + 200)

    assert one_gm != other_gm and "ground" in str(one[1][1:])
    assert one == other


def painting(secret):
    """Noise, of which all from half a square past the wall is the secret's."""
    image = Image.frombytes("RGB", (12 * CELL, 6 * CELL), Random(0).randbytes(216 * CELL**2))
    image.paste(secret, (13 * CELL // 2, 0, *image.size))
    image.save(out := io.BytesIO(), "PNG")
    return out.getvalue()


async def crypt(party, secret, sight):
    gm = party.gm
    picture = (await gm.upload_picture(painting(secret)))["picture"]
    scene = (await gm.do("scene.create", name="Crypt", picture=picture, cell=CELL))["scene"]
    await gm.do("wall.add", scene=scene, points=[[6, 0], [6, 6]])
    await gm.do("scene.edit", scene=scene, set={"sight": sight, "entrance": [2, 2]})
    if not sight:
        await gm.do("room.forget", scene=scene, at=[9, 2])
    await gm.do("creature.create", name="Pip", kind="hero", max_hp=5)
    await gm.do("scene.show", scene=scene)
    return scene


async def addresses(party, scene):
    view = await party.player.view()
    picture = view["scenes"][scene]["picture"]
    tickets = picture["tiles"].get("tickets") or sorted(patch["ticket"] for patch in view["ground"].values())
    levels = range(picture["tiles"]["levels"])
    return [
        picture["url"],
        *(f"{picture['tiles']['url']}/{level}/{one}" for one in tickets for level in levels),
    ]


async def fetched(party, url):
    return (await party.player.request("GET", url)).content


@pytest.mark.parametrize("sight", [True, False])
async def test_the_same_pixels(server, new_party, sight):
    sent = []
    for secret in ("red", "blue"):
        party = await new_party(server, "generic")
        urls = await addresses(party, await crypt(party, secret, sight))
        sent.append([await fetched(party, url) for url in urls])

    assert sent[0] == sent[1]
    whole, tile, half = (opened(data).convert("RGB") for data in sent[0][:3])
    assert (whole.size, tile.size, half.size) == ((768, 384), (512, 384), (256, 192))
    for image in (whole, tile):
        assert image.crop((0, 0, 6 * CELL, 6 * CELL)).entropy() > 7
        assert max(high for _, high in image.crop((7 * CELL, 0, *image.size)).getextrema()) < 40
        assert (image.crop((6 * CELL + 2, 0, 6 * CELL + 12, 6 * CELL)).entropy() > 7) == sight


async def test_an_address_shows_what_it_did_and_cannot_be_made_to_show_more(server, new_party):
    party = await new_party(server, "generic")
    scene = await crypt(party, "red", sight=True)
    whole, tile, *_ = await addresses(party, scene)
    await party.gm.do("room.reveal", scene=scene)
    now, *_ = await addresses(party, scene)

    reds = [
        opened(await fetched(party, url)).convert("RGB").getpixel((700, 99))[0] > 200 for url in (whole, now)
    ]
    assert reds == [False, True]
    veil, (*_, mask, signed) = whole[:42], tile.split("/")
    for url in (veil, now[:-32] + whole[-32:], f"{veil}/0/0/0/f/{signed}", f"{veil}/0/1/0/{mask}/{signed}"):
        with refusal("not_found"):
            await fetched(party, url)
