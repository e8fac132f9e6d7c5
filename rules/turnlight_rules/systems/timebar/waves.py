"""Waves, the passions that they give back, and the Endurance that buys them."""

from turnlight_rules.prompts import Option
from turnlight_rules.systems.timebar.sheet import Effect, Passion
from turnlight_rules.systems.timebar.state import WINDED, Combatant, Fight, Table, track
from turnlight_rules.systems.timebar.wounds import LINGERING, wound
from turnlight_rules.table import BACK_OUT
from turnlight_rules.tags import tag, untag

_NAMED: dict[str, Effect] = {
    "secondwind": "second wind",
    "halfstep": "half step",
    "doubletap": "double tap",
}
_DOES: dict[Effect | None, str] = {
    "attack": "advantage on an attack",
    "defence": "advantage on a defence",
    "initiative": "advantage on initiative",
    "cover": "attack more freely from cover",
    "second wind": "a new wave",
}


def effect(passion: Passion) -> Effect | None:
    return passion.effect or _NAMED.get("".join(filter(str.isalpha, passion.name.casefold())))


def unavailable(fight: Fight, who: Combatant, passion: Passion) -> str:
    own = track(fight, who)
    if not own.wave:
        return "no wave has begun"
    return "used up in this wave" if 0 < passion.uses <= own.ticks.count(passion.name) else ""


def find(fight: Fight, who: Combatant, wanted: Effect) -> Passion | None:
    """One with this effect that they can use now."""
    fitting = (one for one in who.sheet.passions if effect(one) == wanted)
    return next((one for one in fitting if not unavailable(fight, who, one)), None)


def tick(table: Table, who: Combatant, passion: Passion) -> None:
    own, does = track(table, who), effect(passion)
    if passion.uses:
        own.ticks.append(passion.name)
    table.say(f"{who} uses {passion.name}")
    if does == "second wind":
        # It mustn't give itself back, or waves would be free for ever.
        winds = {one.name for one in who.sheet.passions if effect(one) == does}
        spent = [name for name in own.ticks if name in winds]
        _new_wave(table, who)
        own.ticks = spent
    elif does in ("attack", "defence", "initiative", "cover"):
        own.primed.append(does)


async def use_passion(table: Table, who: Combatant, done: Option = BACK_OUT) -> None:
    passions = {str(n): passion for n, passion in enumerate(who.sheet.passions, 1)}
    options = [
        Option(key, one.name, _DOES.get(effect(one), ""), unavailable(table.fight, who, one))
        for key, one in passions.items()
    ]
    key = await table.pick(who, "Which passion?", options, done=done, id="passion")
    if key in passions:
        tick(table, who, passions[key])


async def offer(table: Table, who: Combatant, wanted: Effect) -> bool:
    """Bring up a passion at the moment that it is made for; true if it is used."""
    passion = find(table.fight, who, wanted)
    if passion is None or table.scene.level == "turns" or wanted in track(table, who).primed:
        return False
    text = f"Use {who.private(passion.name, 'a passion')}?"
    if not await table.confirm(who, text, id=f"use_passion.{wanted}"):
        return False
    tick(table, who, passion)
    return True


def count_initiative(table: Table, who: Combatant) -> None:
    """After an initiative roll or a bind, a wave may begin."""
    own = track(table, who)
    own.rolled, own.may_restart = True, own.wave > 0


def begin_first(table: Table, who: Combatant) -> None:
    own = track(table, who)
    if not own.wave and (own.rolled or table.house.first_wave == "offense"):
        own.wave = 1
        if who.sheet.passions:
            table.say(who.private(f"{who}'s first wave begins"), detail=True)


def cannot_restart(fight: Fight, who: Combatant) -> str:
    if not track(fight, who).may_restart:
        return "only after an initiative roll"
    return "winded" if who.sheet.winded else ""


async def restart(table: Table, who: Combatant) -> None:
    if await spend_endurance(table, who):
        track(table, who).may_restart = False
        _new_wave(table, who)


def _new_wave(table: Table, who: Combatant) -> None:
    own = track(table, who)
    table.say(f"{who} starts a new wave")
    for worn in list(who.tags):
        condition = table.house.condition(worn.name)
        if condition and condition.damage:
            news = f"{who} takes {condition.damage} from {worn.name}"
            wound(table, who, condition.damage, LINGERING, news)
        if (worn.name in own.wave_tags or (condition and condition.wave)) and untag(who, worn.name):
            table.system.tag_ended(table, who, worn.name)
    own.wave, own.ticks, own.primed, own.wave_tags = own.wave + 1, [], [], []


async def last_a_wave(table: Table, who: Combatant) -> None:
    """Say that one of their tags, such as a spell's, ends with the wave."""
    own = track(table, who)
    options = [Option(f"tag {worn.name}", worn.name) for worn in who.tags]
    text = "Which tag ends with the wave?"
    key = await table.pick(who, text, options, done=BACK_OUT, id="wave_tag")
    own.wave_tags.append(key.removeprefix("tag "))
    table.say(f"{who}: {own.wave_tags[-1]} lasts for this wave")


async def spend_endurance(table: Table, who: Combatant) -> bool:
    """False if the sheet turns out to have none. One known to be winded was overruled."""
    unknown = who.sheet.endurance is None
    left = await table.stat(who, "endurance", 4)
    settle_endurance(table, who)
    if unknown and not left:
        return False
    who.sheet.endurance = max(0, left - 1)
    table.say(who.private(f"{who} spends 1 Endurance: {who.sheet.endurance} left"), detail=True)
    settle_endurance(table, who)
    return True


def settle_endurance(table: Table, who: Combatant) -> None:
    sheet = who.sheet
    if sheet.endurance is None:
        sheet.endurance = sheet.max_endurance
    if sheet.endurance is not None:
        sheet.max_endurance = max(sheet.endurance, sheet.max_endurance or 0)
    if not sheet.winded:
        untag(who, WINDED)
    elif not who.has(WINDED):
        tag(who, WINDED)
        table.say(f"{who} is winded")
