"""What every hero can do, written in the same blocks as any feature."""

from tablehost.games.nimble.rules.content import Feature, Rule

BASIC = "basic"
UNARMED = f"{BASIC}.unarmed-strike"
ASSESS = f"{BASIC}.assess"


def _insight(name: str, text: str, aim: str, *rules: Rule) -> tuple[Rule, ...]:
    return (
        {"type": "extraAction", "name": name, "text": text, "actions": 0, "listed": False},
        {"type": "offerOnCard", "trigger": "onAssessed", "aim": aim},
        *rules,
    )


_GIVES = {"type": "gain", "what": "condition"}

BASICS = Feature(
    "A hero's own actions",
    rules=(
        {
            "type": "extraAction",
            "name": "Unarmed Strike",
            "text": "A punch or a kick. It crits only for a hero who is trained in it.",
            "effect": "damage",
            "formula": "1d4+@strength",
            "damageType": "bludgeoning",
        },
        {
            "type": "extraAction",
            "name": "Assess",
            "text": "Size things up. A skill check of 12 or more gives an answer, an opening or a warning.",
        },
        {"type": "skillCheck", "dc": "12"},
        *_insight("Ask a question", "The GM gives an honest answer.", "self"),
        *_insight(
            "Spot an opening",
            "The next attack on the target has +1 on its primary die.",
            "choose",
            _GIVES | {"identifier": "Opening", "to": "targets", "boost": "opening"},
        ),
        *_insight(
            "See it coming",
            "For a round, attacks on this hero have −1 on their primary die.",
            "self",
            _GIVES | {"identifier": "Wary", "boost": "wary", "rounds": 2},
        ),
    ),
)
