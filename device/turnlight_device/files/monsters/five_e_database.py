"""A monster in the layout of the 5e-database project, which Open5e's nearly shares."""

import re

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
    "special_abilities": printed.TRAITS,
    "actions": printed.ACTIONS,
    "bonus_actions": printed.BONUS,
    "reactions": printed.REACTIONS,
    "legendary_actions": printed.LEGENDARY,
}
_FRACTIONS = {"0.125": "1/8", "0.25": "1/4", "0.5": "1/2"}


def fits(fields: Fields) -> bool:
    return "hit_points" in fields or "armor_class" in fields


def stat_block(fields: Fields) -> StatBlock:
    def said(key: str) -> str:
        return words(fields.get(key))

    def listed(key: str, between: str = "; ") -> str:
        return joined(map(_name, items(fields.get(key))), between)

    trained = [table(one) for one in items(fields.get("proficiencies"))]
    scores = [f"{_name(one.get('proficiency'))} {bonus(one.get('value'))}" for one in trained]
    scores += [
        f"Saving Throw: {one[:3]} {bonus(said(f'{one}_save'))}"
        for one in printed.ABILITIES
        if said(f"{one}_save")
    ]
    rank = _FRACTIONS.get(said("challenge_rating"), said("challenge_rating"))
    return StatBlock(
        said("name"),
        kind=joined(
            [remarked(f"{said('size')} {said('type')}", said("subtype")), said("alignment")]
        ),
        rank=rank and f"CR {rank}",
        ac=remarked(_armour(items(fields.get("armor_class"))), said("armor_desc")),
        hp=remarked(said("hit_points"), said("hit_points_roll") or _hit_dice(fields)),
        scores=[figure(fields.get(ability)) for ability in printed.ABILITIES],
        resists=listed("damage_resistances"),
        vulnerable=listed("damage_vulnerabilities"),
        immune=joined([listed("damage_immunities"), listed("condition_immunities", ", ")], "; "),
        facts={
            "Speed": said("speed"),
            "Saves": joined(one[14:].title() for one in scores if one.startswith("Saving")),
            "Skills": joined(one[7:] for one in scores if one.startswith("Skill"))
            or said("skills"),
            "Senses": said("senses").replace("_", " "),
            "Languages": said("languages"),
        },
        features={
            heading: [_feature(table(one)) for one in items(fields.get(key)) if one]
            for key, heading in _SECTIONS.items()
        },
    )


def _name(value: object) -> str:
    return words(value.get("name") if isinstance(value, dict) else value)


def _armour(ways: list[object]) -> str:
    """What it wears counts; what a spell or a condition makes of that is only told."""
    worn = [way for way in ways[1:] if table(way).get("type") == "armor"]
    told = []
    for way in [*worn, *(way for way in ways if way not in worn)]:
        fields = table(way)
        why = joined(
            _name(one) for key in ("armor", "spell", "condition") for one in items(fields.get(key))
        )
        natural = "natural armor" if fields.get("type") == "natural" else ""
        told.append(remarked(fields.get("value", way), why.casefold() or natural))
    return joined(told)


def _hit_dice(fields: Fields) -> str:
    """Older files leave the Constitution out."""
    dice, score = words(fields.get("hit_dice")), figure(fields.get("constitution"))
    if score and (bare := re.fullmatch(r"(\d{1,3})d\d+", dice)):
        return f"{dice}{int(bare[1]) * printed.modifier(score):+}".removesuffix("+0")
    return dice


def _feature(fields: Fields) -> Feature:
    """Its words are trusted first, and its figures fill in only where they say nothing."""
    usage, text = table(fields.get("usage")), words(fields.get("desc"))
    kind, least = usage.get("type"), figure(usage.get("min_value"))
    limit = ""
    if kind == "recharge on roll":
        limit = f"Recharge {least or 5}-6".replace("6-6", "6")
    elif kind == "per day":
        limit = f"{words(usage.get('times'))}/Day"
    elif kind == "recharge after rest":
        short = "short" in items(usage.get("rest_types"))
        limit = f"Recharges after a {'Short or Long' if short else 'Long'} Rest"
    name = words(fields.get("name")) + (f" ({limit})" if limit else "")
    return Feature(name, text if re.search(r"\d", text) else joined([text, _figures(fields)], " "))


def _figures(fields: Fields) -> str:
    rolls = (table(one) for one in items(fields.get("damage")))
    damage = joined(
        (
            joined(
                [words(one["damage_dice"]), _name(one.get("damage_type")).casefold(), "damage"], " "
            )
            for one in rolls
            if one.get("damage_dice")
        ),
        " plus ",
    )
    if figure(fields.get("attack_bonus")) is not None and damage:
        return f"{bonus(fields['attack_bonus'])} to hit. Hit: {damage}."
    if not (save := table(fields.get("dc"))):
        return ""
    half = ", or half as much on a success" if save.get("success_type") == "half" else ""
    needed = f"DC {words(save.get('dc_value'))} {_name(save.get('dc_type')).title()} saving throw"
    return f"{needed}, or {damage}{half}." if damage else f"{needed}."
