"""HeroQuest: the heroes' sheets on every phone at the table."""

from tablehost.games.heroquest import changes, files, gear, heroes, kills, rolls, story, views
from tablehost.games.heroquest.data import GEAR
from tablehost.games.heroquest.model import HEROES, new_hero
from tablehost.games.heroquest.model import KILLS as KILLS
from tablehost.games.heroquest.wording import LANGUAGE
from tablehost.kit import Act, Game, replace, unchanged

PARTY = (
    ("Ragna", "Barbar", ("breitschwert", "helm", "heiltrank", "staerketrank")),
    ("Torvin", "Zwerg", ("handbeil", "schild", "heiltrank-gewuerfelt", "ring-des-feuers")),
    ("Ysmay", "Druide", ("stab", "gegengift", "kampfestrank")),
    ("Quirin", "Zauberer", ("stab-des-zauberers", "mantel-des-zauberers", "ring-der-magie", "heiltrank")),
)


def demo(act: Act) -> None:
    for name, hero_class, belongings in PARTY:
        hero = replace(new_hero(act, name, hero_class), owner=None)
        for id in belongings:
            hero = gear.with_gear(hero, GEAR[id])
        act.put(HEROES, hero)


GAME = Game(
    name="heroquest",
    version=2,
    upgrades={1: unchanged},
    title="HeroQuest",
    blurb="The character sheet for your phone: gear, potions, combat dice and kills, offline too.",
    notice="A fan tool, not affiliated with or endorsed by the publisher of HeroQuest. "
    "Its hero files are those of the app FL0R1AN84/hero-quest.",
    language=LANGUAGE,
    quick_start=("My sheet", "blank"),
    modules=(
        views.MODULE,
        heroes.MODULE,
        gear.MODULE,
        rolls.MODULE,
        kills.MODULE,
        changes.MODULE,
        story.MODULE,
    ),
    read_file=files.read_file,
    export=files.export,
    templates={"demo": demo},
)
