"""Late arrivals, with no typing."""

from functools import partial

from turnlight_device.campaign.model import Campaign, is_dead, named
from turnlight_device.campaign.store import Campaigns
from turnlight_device.controls.desk import Desk, MenuEntry
from turnlight_device.controls.pages import Dialling, Listing
from turnlight_device.files.found import Fields
from turnlight_device.files.monsters.monster import LINK
from turnlight_device.menus.bestiary import choose_monster, has_monsters
from turnlight_device.names import who_key
from turnlight_device.operations.playing import add_combatant
from turnlight_device.operations.sheets import free_seat
from turnlight_display.screen import Item
from turnlight_rules import limits
from turnlight_rules.effects import CONCENTRATING
from turnlight_rules.errors import Refused
from turnlight_rules.fields import field_key, read
from turnlight_rules.roster import CommonFields

_OF_THE_MOMENT = ("count", "mob", "hidden", "surprised", "tags", "seat")
_MOB, _HIDDEN = "mob", "hidden"
_HOW = ("name", "count", _MOB, _HIDDEN)


async def add_someone(desk: Desk) -> None:
    def offer(kinds: list[tuple[Item, Fields]]) -> list[MenuEntry]:
        return [(item, partial(bring_in, desk, fields)) for item, fields in kinds]

    entries = offer([(Item("Foe", "just a name"), {"name": "Foe"}), *_more_of_the_same(desk)])
    if desk.game.now.fight.scene.campaign:
        entries += _from_the_campaign(desk)
    if has_monsters(desk):
        entries.append((Item("Bestiary", "in a peek"), partial(_from_the_bestiary, desk)))
    entries += offer([(Item("Ally", "played from the console"), {"name": "Ally", "side": "pc"})])
    if seat := free_seat(desk.view.combatants):
        player = {"name": f"Player {seat}", "seat": seat}
        entries += offer([(Item("Player", f"on seat {seat}"), player)])
    if desk.game.brisk:
        entries.append((Item("Summons", "with an owner"), partial(_summon, desk)))
    if desk.game.brisk and desk.view.system.has_events:
        entries.append((Item("Event", "a lair, a bomb"), partial(_event, desk)))
    if (chosen := await Listing("Who arrives?", entries)) and (flow := chosen()):
        await flow


async def _summon(desk: Desk) -> None:
    view = desk.view
    actor = next(
        (who.id for who in view.people if who.turn == view.system.active(view.fight)), None
    )
    if owner := await desk.someone("Whose?", start=actor):
        page = Dialling(f"For how many {view.system.duration_unit}s?", 10, 1, 999, title="Summons")
        page.keys |= {"b": ("No end", 0), "c": ("Concentration", CONCENTRATING)}
        if (how := await page) is not None:
            fields: Fields = {"name": f"{owner.name[:60]}’s summons", "owner": owner.name}
            if how:
                fields |= {"lasts": page.value, "needs": how if how == CONCENTRATING else ""}
            if has_monsters(desk) and (name := await choose_monster(desk, "No sheet")):
                fields["name"] = name
            add_combatant(desk.game, fields)


async def _from_the_bestiary(desk: Desk) -> None:
    if await desk.gm_peek():
        try:
            if name := await choose_monster(desk):
                await bring_in(desk, {"name": name})
        finally:
            desk.close_peek()


async def _event(desk: Desk) -> None:
    initiative = await Dialling("At what initiative?", 20, -99, 999, title="Event")
    if not isinstance(initiative, int):
        return
    now = desk.view.system.round(desk.view.fight) or 1
    page = Dialling("In which round?", now + 1, now, 999, title="Event")
    page.keys["b"] = ("Every round", 0)
    if isinstance(due := await page, int):
        fields: Fields = {"name": f"Round {due} event" if due else "Lair", "event": True}
        add_combatant(
            desk.game, fields | {"initiative": initiative, "rounds": [due] if due else []}
        )


async def bring_in(desk: Desk, fields: Fields) -> None:
    """Ask how many, and how. The fields' own count, mob and hidden are where that starts."""
    if "seat" not in fields:
        usual = read(CommonFields, {key: fields[key] for key in _HOW if key in fields})
        page = Dialling(f"{fields['name']}: how many?", usual.count, 1, limits.COMBATANTS)
        page.keys["b"] = ("One by one" if usual.mob else "As a mob", _MOB)
        page.keys["c"] = ("In sight" if usual.hidden else "Hidden", _HIDDEN)
        if (how := await page) is None:
            return
        mob, hidden = usual.mob != (how == _MOB), usual.hidden != (how == _HIDDEN)
        fields = fields | {"count": page.value, _MOB: mob, _HIDDEN: hidden}
    add_combatant(desk.game, fields)


def _more_of_the_same(desk: Desk) -> list[tuple[Item, Fields]]:
    """Each kind of foe that the encounter began with, once the table has seen one."""
    seen = {name for who in desk.view.people if not who.pc for name in (who.name, who.kin)}
    entries = desk.game.encounter().get("combatant", [])
    kinds: dict[str, Fields] = {}
    for entry in entries if isinstance(entries, list) else [entries]:
        fields = {field_key(key): value for key, value in entry.items()}
        if fields.get("name") in seen - {"Foe"}:
            kinds[fields["name"]] = {k: v for k, v in fields.items() if k not in _OF_THE_MOMENT}
    met = (getattr(who.sheet, LINK, "") for who in desk.view.people if not who.pc)
    later = [name for name in dict.fromkeys(met) if name and name in seen and name not in kinds]
    return [(Item(name, "as in the encounter"), fields) for name, fields in kinds.items()] + [
        (Item(name, "more of them"), {"name": name}) for name in later
    ]


def _from_the_campaign(desk: Desk) -> list[MenuEntry]:
    """Absentees, monsters that the table has met, and a peek at the rest."""
    try:
        campaign = Campaigns(desk.data).load(desk.game.now.fight.scene.campaign)
    except Refused as why:
        return [(Item("Monsters", "won't open"), partial(desk.refuse, why))]
    everyone = {who_key(who.name) for who in desk.game.now.fight.combatants}
    entries: list[MenuEntry] = [(Item("Monsters", "in a peek"), partial(reinforce, desk, campaign))]
    entries += [
        (
            Item(one["name"], "of the party"),
            partial(add_combatant, desk.game, {"name": one["name"]}),
        )
        for one in campaign.party
        if who_key(one["name"]) not in everyone and not is_dead(one)
    ]
    listed = desk.game.encounter().get("combatant", [])
    for name in dict.fromkeys(who.kin or who.name for who in desk.view.combatants):
        if (monster := named(campaign.monsters, name)) and not named(listed, name):
            met = {key: value for key, value in monster.items() if key != "hidden"}
            entries.append((Item(monster["name"], "more of them"), partial(bring_in, desk, met)))
    return entries


async def reinforce(desk: Desk, campaign: Campaign) -> None:
    """On offer with no monsters too, or the menu would tell the table that there are some."""
    if not await desk.gm_peek():
        return
    try:
        monsters = sorted(campaign.monsters, key=lambda one: who_key(one["name"]))
        entries = [(Item(one["name"], _usually(campaign, one)), one) for one in monsters]
        if monster := await Listing("Who arrives?", entries):
            await bring_in(desk, monster)
    finally:
        desk.close_peek()


def _usually(campaign: Campaign, monster: dict[str, object]) -> str:
    everyone = campaign.table(monster).fight.combatants
    facts = ([f"×{len(everyone)}"] if len(everyone) > 1 else []) + (
        ["mob"] if everyone[0].mob else []
    )
    return ", ".join(facts + (["hidden"] if everyone[0].hidden else []))
