"""Where each released module's names live now. All paths are inside `tablehost`.

An entry is a module to look in, `Old=module:new` for a name that changed, or `Class.old=new` for an
argument and attribute that did.
"""

MOVED: dict[str, tuple[str, ...]] = {
    "kit.act": ("kit.engine.act", "kit.engine.rolls"),
    "kit.cards": ("kit.common.cards",),
    "kit.chat": ("kit.common.chat", "COMMANDS=kit.common.chat:MODULE.commands"),
    "kit.combat.commands": (
        "kit.combat.views",
        "COLLECTIONS=kit.combat.module:MODULE.collections",
        "COMMANDS=kit.combat.module:MODULE.commands",
    ),
    "kit.combat.turns": ("kit.combat.order", "kit.combat.record", "kit.combat.advancing"),
    "kit.command": ("kit.engine.command", "kit.engine.validation"),
    "kit.computer": ("kit.common.computer", "tables.computer"),
    "kit.creatures.commands": ("names=compat.shims:names",),
    "kit.creatures.sight": ("kit.creatures.visibility", "kit.sight.keeping"),
    "kit.dice": ("kit.dice.rolling", "kit.engine.rolls"),
    "kit.encounter": ("compat.encounter", "EncounterSettings=kit.combat.module:TurnSettings"),
    "kit.events": ("kit.engine.events",),
    "kit.files": ("kit.content.files", "kit.content.loose"),
    "kit.formula": ("kit.dice.formula",),
    "kit.frontage": ("kit.common.routes", "Frontage=kit.common.routes:Routes"),
    "kit.game": ("kit.engine.command", "Game.frontage=routes"),
    "kit.german": ("compat.german",),
    "kit.importing": ("kit.content.importing",),
    "kit.library": ("kit.content.library", "COMMANDS=kit.content.library:MODULE.commands"),
    "kit.limits": ("kit.engine.limits",),
    "kit.map.aim": ("kit.creatures.aim", "kit.map.geometry"),
    "kit.map.model": ("kit.map.geometry", "kit.creatures.model"),
    "kit.map.tokens": ("kit.creatures.tokens", "kit.map.model"),
    "kit.notes": (
        "kit.campaign.notes",
        "COLLECTIONS=kit.campaign.notes:MODULE.collections",
        "COMMANDS=kit.campaign.notes:MODULE.commands",
    ),
    "kit.pictures": ("kit.content.pictures",),
    "kit.rewind": ("kit.common.rewind", "COLLECTIONS=kit.common.rewind:MODULE.collections"),
    "kit.richtext": ("kit.content.richtext",),
    "kit.roster": (
        "kit.common.roster",
        "TOKENS=kit.common.roster:MEMBER_TOKENS",
        "COLLECTIONS=kit.common.roster:MODULE.collections",
        "COMMANDS=kit.common.roster:MODULE.commands",
    ),
    "kit.settings": ("kit.common.settings", "Change=kit.common.settings:ChangeSettings"),
    "kit.state": ("kit.engine.state",),
    "kit.timers": ("kit.common.timers",),
    "kit.unbounded": ("kit.engine.shapes",),
    "kit.viewer": ("kit.engine.viewer",),
    "pauses": ("gc_schedule",),
    "settings": ("Settings=settings:ServerSettings",),
    "tables.hall": ("tables.registry", "Hall=tables.registry:Registry"),
    "tables.room": ("Audience=tables.room:SameView",),
    "tables.veils": ("tables.fogged_pictures",),
    "upkeep": ("maintenance",),
    "web.frontage": ("open_demos=compat.shims:open_demos", "web.game_routes"),
    "web.site": ("Site.hall=registry",),
    # Nimble
    "games.nimble.library.entries": ("games.nimble.rules.validation",),
    "games.nimble.library.homebrew": ("kit.campaign.random_tables",),
    "games.nimble.rules.content": ("kit.campaign.random_tables",),
    "games.nimble.library.lenient": ("typed=compat.shims:typed", "kit.content.loose"),
    "games.nimble.rules.words": ("line=games.nimble.rules.words:dotted",),
    "games.nimble.rules.sheet": ("kit.creatures.gear",),
    "games.nimble.play.upkeep": ("games.nimble.play.syncing",),
    # Shadowdark
    "games.shadowdark.arrivals": ("games.shadowdark.editing", "games.shadowdark.updates"),
    "games.shadowdark.formats.files": ("games.shadowdark.files",),
    # HeroQuest, the skirmish and travel
}
