"""A creature of Improved Initiative's library."""

from turnlight_device.files.found import Fields
from turnlight_device.files.monsters import stat_block as printed
from turnlight_device.files.monsters.stat_block import (
    Feature,
    StatBlock,
    bonus,
    figure,
    items,
    joined,
    remarked,
    table,
    words,
)

_SECTIONS = {
    "traits": printed.TRAITS,
    "actions": printed.ACTIONS,
    "bonusactions": printed.BONUS,
    "reactions": printed.REACTIONS,
    "legendaryactions": printed.LEGENDARY,
    "mythicactions": printed.MYTHIC,
}


def fits(fields: Fields) -> bool:
    return "value" in table(fields.get("hp")) or "initiativemodifier" in fields


def stat_block(fields: Fields) -> StatBlock:
    def said(key: str) -> str:
        return words(fields.get(key))

    def noted(key: str) -> str:
        written = table(fields.get(key))
        return remarked(written.get("value"), written.get("notes")) if written else said(key)

    def modifiers(key: str) -> str:
        each = map(table, items(fields.get(key)))
        return joined(f"{words(one.get('name'))} {bonus(one.get('modifier'))}" for one in each)

    scores = [figure(table(fields.get("abilities")).get(one[:3])) for one in printed.ABILITIES]
    dexterity = 10 if scores[1] is None else scores[1]
    return StatBlock(
        said("name"),
        kind=said("type"),
        rank=said("challenge") and f"CR {said('challenge')}",
        ac=noted("ac"),
        hp=noted("hp"),
        initiative=printed.modifier(dexterity) + (figure(fields.get("initiativemodifier")) or 0),
        scores=scores,
        resists=said("damageresistances"),
        vulnerable=said("damagevulnerabilities"),
        immune=joined([said("damageimmunities"), said("conditionimmunities")], "; "),
        facts={
            "Speed": said("speed"),
            "Saves": modifiers("saves"),
            "Skills": modifiers("skills"),
            "Senses": said("senses"),
            "Languages": said("languages"),
        },
        features={
            heading: [_feature(table(one)) for one in items(fields.get(key))]
            for key, heading in _SECTIONS.items()
        },
    )


def _feature(fields: Fields) -> Feature:
    return Feature(remarked(fields.get("name"), fields.get("usage")), words(fields.get("content")))
