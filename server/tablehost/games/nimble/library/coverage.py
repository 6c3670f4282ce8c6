"""How much of a folder of packs plays by itself. `scripts/nimble-coverage FOLDER` prints it."""

import argparse
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from tablehost.games.nimble.library.packs import read_document
from tablehost.games.nimble.rules import blocks as b
from tablehost.games.nimble.rules import deeds
from tablehost.games.nimble.rules.content import Feature
from tablehost.games.nimble.rules.moments import WORDING
from tablehost.games.nimble.rules.registry import blocks_of
from tablehost.games.nimble.rules.supplement import addition_for, supplemented
from tablehost.kit import Rejected
from tablehost.kit.content.loose import Loose

Status = Literal["automated", "offered", "button", "text"]


class Verdict(NamedTuple):
    status: Status
    why: str
    by_hand: str = ""


def verdict(stored: Feature) -> Verdict:
    addition, feature = addition_for(stored), supplemented(stored)
    blocks, activation = blocks_of(feature.rules), feature.activation
    upcasts = feature.spell.upcasts if feature.spell else ()
    left = [block.text for block in blocks if isinstance(block, deeds.ByHand)]
    by_hand = " ".join([*left, *{f"Upcast: {one.by_hand}." for one in upcasts if one.by_hand}])
    if addition and addition.why_text:
        return Verdict("automated" if addition.why_text.startswith("counts") else "text", addition.why_text)
    source = "pack" if feature is stored else "pack and supplement" if stored.rules else "supplement"
    if when := list(dict.fromkeys(filter(None, map(_offered, blocks)))):
        return Verdict("offered", f"{source}: {', '.join(when)}", by_hand)
    titles = ", ".join(dict.fromkeys(b.title.lower() for b in blocks if not isinstance(b, deeds.ByHand)))
    if activation.effects or any(block.acts or isinstance(block, deeds.ExtraAction) for block in blocks):
        return Verdict("button", f"{source}: {titles or 'its roll or effect'}", by_hand)
    if titles or (feature.progression and feature.progression.options):
        return Verdict("automated", f"{source}: {titles or 'a choice on levelling up'}", by_hand)
    return Verdict("text", "left to the table" if by_hand else "no rule is known for it", by_hand)


def _offered(block: b.Block) -> str:
    match block:
        case deeds.OfferOnCard():
            return WORDING[block.trigger]
        case deeds.ChangeRoll(timing="optional") | b.ConditionalBonus():
            return "before the roll"
        case b.ModifyIncomingAttack(modifier="forceReroll", automatic=False):
            return WORDING["onAttacked"]
        case b.DiceConsumer(mode="manual") if block.card_offer or block.effect_type == "damageReduction":
            return "on the card"
    return ""


def features_in(folder: Path) -> Iterator[tuple[str, Feature]]:
    """Each class feature with its class, and each spell with its school."""
    for path in sorted(folder.rglob("*.json")):
        try:
            top = Loose(msgspec.json.decode(path.read_text("utf-8-sig")))
            found = [read_document(document, []) for document in top.items() or [top]]
        except (Rejected, ValueError) as error:
            print(f"Skipped {path}: {getattr(error, 'message', error)}")
            continue
        for thing in found:
            if isinstance(thing, Feature) and thing.spell:
                yield f"spell, {thing.spell.school}", thing
            elif isinstance(thing, Feature) and thing.progression and thing.kind == "feature":
                yield thing.progression.of_class, thing


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        description="Which class features and spells play by themselves, and why."
    )
    parser.add_argument("folder", type=Path, help="a folder of Nimble packs, as JSON")
    folder = parser.parse_args(arguments).folder
    rows = sorted((place, feature.name, verdict(feature)) for place, feature in features_in(folder))
    if not rows:
        parser.error(f"{folder} holds no class features or spells")
    totals: dict[str, Counter[str]] = {"Class features": Counter(), "Spells": Counter()}
    for place, name, found in rows:
        print(
            f"{place:<17}{name:<35}{found.status:<11}{found.why}",
            *[f"By hand: {found.by_hand}"] * bool(found.by_hand),
            sep=". ",
        )
        totals["Spells" if place.startswith("spell,") else "Class features"].update(
            [found.status, "all", *["partly"] * bool(found.by_hand)]
        )
    for kind, n in totals.items():
        print(
            f"{kind}: {n['all']}. Automated {n['automated']}, offered {n['offered']}, button {n['button']}, "
            f"text {n['text']}. {n['partly']} leave a part to the table."
        )


if __name__ == "__main__":
    main()
