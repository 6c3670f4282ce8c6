import json

import pytest

from tablehost.kit import Rejected
from tests.support.checks import refusal

NEWER = {
    "name": "Jördis",
    "character": "Barbarin",
    "attackDice": 3,
    "defenseDice": 2,
    "bodyStrength": 5,
    "intelligence": 2,
    "equippedWeapon": ["breitschwert", "frostbeil"],
    "equippedArmor": ["schild"],
    "equippedSpecialItems": ["ring-des-feuers", "ring-der-rueckkehr"],
    "usedSpecialItems": ["ring-der-rueckkehr"],
    "itemQuantities": {"gegengift": 3},
    "itemChargesUsed": {"ring-des-feuers": 1},
    "druideShapeShifted": False,
    "gold": {"beutel": 120},
    "kills": [
        {"id": "b", "matchDay": "2026-03-02", "timestamp": 1700000000000, "monster": "Ork"},
        {"id": "b", "matchDay": "2026-03-01", "timestamp": 1800000000000},
    ],
}


def test_a_file_round_trips_with_unknown_keys_ids_and_its_kills_as_saved(load):
    hero, (warning,) = load(NEWER)
    assert (hero.file, hero.numbers) == (NEWER, (5, 3, 5, 2))
    assert "frostbeil" in warning
    assert [day["day"] for day in hero["match_days"]] == ["2026-03-02", "2026-03-01"]


def test_a_potion_that_is_only_counted_can_be_drunk(load):
    hero, _ = load(NEWER)
    hero.do("hero.use", item="gegengift")
    assert hero.file["itemQuantities"] == {"gegengift": 2}


def test_an_older_file_gets_defaults_and_one_of_each_potion(load):
    hero, warnings = load(
        {"name": "Alt", "character": "Elf", "intelligence": None, "equippedSpecialItems": ["heiltrank"]}
    )
    assert (hero.numbers, hero["items"][0]["quantity"], warnings) == ((2, 2, 6, 4), 1, [])
    assert hero.file.keys() == NEWER.keys() - {"gold"}


def test_misplaced_and_forbidden_gear_is_kept_with_a_warning(load):
    hero, warnings = load({"name": "Quirin", "character": "Zauberer", "equippedWeapon": ["schild", "dolch"]})
    assert (hero.file["equippedWeapon"], hero.file["equippedArmor"]) == (["dolch"], ["schild"])
    assert "schild" in warnings[0] and "dolch" in warnings[1]
    hero.do("hero.unequip", item="dolch")
    assert hero.refused("hero.equip", item="dolch") == "restricted"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings_and_numbers_as_text_read_like_the_clean_file(load, encoding):
    quoted = json.loads(json.dumps(NEWER), parse_int=str) | {"gold": NEWER["gold"]}
    assert load(json.dumps(quoted, ensure_ascii=False).encode(encoding))[0].file == NEWER


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ('{"name": "Ab', "Zeile 1, Spalte 13: Die Datei endet zu früh"),
        ({"name": "Goblin", "hp": 7}, "Bei „character“ fehlt die Klasse"),
        ({"character": "Ninja"}, "„Ninja“ gibt es nicht"),
        (
            {"character": "Elf", "bodyStrength": "viel"},
            'Bei bodyStrength: Erwartet war eine Zahl, gefunden wurde "viel"',
        ),
        ({"character": "Elf", "itemQuantities": {"heiltrank": -1}}, "eine Zahl von 0 bis 99"),
        ({"character": "Elf", "tablehost": {"activePotions": ["helm"]}}, "ein Trank, der auf einen Wurf"),
        ({"character": "Elf", "kills": [3]}, "Bei kills[0]: Erwartet war ein Objekt"),
    ],
)
def test_a_bad_file_is_explained_in_german_and_changes_nothing(sim, data, cause):
    with pytest.raises(Rejected) as caught:
        sim.import_file(sim.gm, "held.json", data)
    message = sim.game.translate(caught.value)
    assert message.startswith("held.json: ") and cause in message
    assert sim.view(sim.gm)["heroes"] == {}


def test_an_odd_match_day_and_a_missing_name_are_reported(load):
    kills = [{"id": "a", "matchDay": "04.08.2026", "timestamp": 1700000000000}]
    hero, (day, name) = load({"character": "Elf", "kills": kills})
    assert (hero["name"], hero.file["kills"]) == ("Elf", kills)
    assert "04.08.2026" in day and "keinen Namen" in name


def test_a_file_holds_a_drunk_potion_and_a_die_lost_at_the_cap(new, load):
    hero = new("Barbar", "breitschwert", "staerketrank")
    hero.do("hero.use", item="staerketrank")
    hero.do("hero.adjust", stat="attack", change=-1)
    loaded, warnings = load(hero.file)
    assert (loaded["active"], loaded["attack_dice"], warnings) == (["staerketrank"], 5, [])
    assert loaded.file == hero.file


def party(sim):
    return sorted((hero["name"], hero["total_kills"]) for hero in sim.view(sim.gm)["heroes"].values())


def test_loading_a_saved_pass_asks_then_replaces_it_and_can_be_undone(sim, new):
    hero = new("Elf")
    hero.do("kill.add")
    saved = hero.file
    hero.do("kill.add")
    hero.do("hero.body", change=-2)
    with refusal("namesake", "Ragna"):
        sim.import_file(hero.owner, "held.json", saved, namesake="ask")
    sim.import_file(sim.gm, "held.json", saved, namesake="replace")
    assert (party(sim), hero.file, hero["owner"]) == ([("Ragna", 1)], saved, hero.owner)
    hero.do("hero.undo")
    assert (party(sim), hero["body"]) == ([("Ragna", 2)], 4)


def test_a_namesake_that_is_kept_or_belongs_to_another_gets_a_number(sim, new):
    hero = new("Elf")
    sim.import_file(hero.owner, "held.json", hero.file, namesake="keep")
    sim.import_file(sim.join(), "held.json", hero.file, namesake="replace")
    assert party(sim) == [("Ragna", 0), ("Ragna 2", 0), ("Ragna 3", 0)]


def test_whoever_replaces_a_free_hero_plays_them(sim, new):
    hero, other = new("Elf"), sim.join()
    hero.do("hero.release")
    sim.import_file(other, "held.json", hero.file, namesake="replace")
    assert (party(sim), hero["owner"]) == ([("Ragna", 0)], other)
