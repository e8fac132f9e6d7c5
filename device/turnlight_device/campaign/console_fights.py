"""Starting a campaign's fights from the console, and bringing its people into them."""

from functools import partial

from turnlight_device.campaign.console_review import review_first
from turnlight_device.campaign.model import Campaign, is_dead, named, who_key
from turnlight_device.campaign.mustering import campaign_for, muster
from turnlight_device.campaign.store import Campaigns
from turnlight_device.controls.arrivals import bring_in
from turnlight_device.controls.desk import Desk, Entry
from turnlight_device.controls.pages import Listing
from turnlight_device.controls.starting import against, foes_page, nameless_party
from turnlight_device.inputs import Call
from turnlight_display.screen import Item
from turnlight_rules.corrections import Add
from turnlight_rules.encounter import Encounter
from turnlight_rules.errors import Refused

_MONSTERS = "monsters"


async def start(desk: Desk, encounter: Encounter) -> None:
    campaigns = Campaigns(desk.data)
    if campaign := campaign_for(campaigns, encounter, adopt=True):
        await review_first(desk, campaign.name)
    else:
        _warn_if_broken(desk, campaigns)
    desk.game.start(muster(campaigns, encounter))


async def quick_campaign_fight(desk: Desk) -> bool:
    """False if no campaign is chosen. Its rules and its party need no asking."""
    campaigns = Campaigns(desk.data)
    if (campaign := campaigns.chosen()) is None:
        _warn_if_broken(desk, campaigns)
        return False
    present = campaign.present()
    party = [] if present else await nameless_party(desk)
    if party is None:
        return True
    page = foes_page(len(party + present))
    page.keys["c"] = ("Monsters", _MONSTERS)
    if (how := await page) is None:
        return True
    encounter = against(party, page.value, how) | {"campaign": campaign.name}
    if how == _MONSTERS:
        encounter |= {"name": "Quick fight", "combatant": party}
    await start(desk, encounter)
    if how == _MONSTERS:
        # A new fight closes every dialog, so this one opens after it.
        desk.post(Call(lambda: desk.open(reinforce(desk, campaign))))
    return True


def _warn_if_broken(desk: Desk, campaigns: Campaigns) -> None:
    if campaigns.choice() != "" and campaigns.problems() and not campaigns.chosen():
        desk.tell("A campaign's file won't open, so this fight is outside it")


def arrivals(desk: Desk) -> list[Entry]:
    """For MENU's Add: absentees, monsters that the table has met, and a peek at the rest."""
    try:
        campaign = Campaigns(desk.data).load(desk.game.now.fight.scene.campaign)
    except Refused as why:
        return [(Item("Monsters", "won't open"), partial(desk.refuse, why))]
    everyone = {who_key(who.name) for who in desk.game.now.fight.combatants}
    entries: list[Entry] = [(Item("Monsters", "in a peek"), partial(reinforce, desk, campaign))]
    entries += [
        (Item(one["name"], "of the party"), partial(desk.game.correct, Add({"name": one["name"]})))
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
        desk.peek = None


def _usually(campaign: Campaign, monster: dict[str, object]) -> str:
    everyone = campaign.table(monster).fight.combatants
    facts = [f"×{len(everyone)}"] * (len(everyone) > 1) + ["mob"] * everyone[0].mob
    return ", ".join(facts + ["hidden"] * everyone[0].hidden)
