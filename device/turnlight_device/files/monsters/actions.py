"""What one action does, read from its words: in the fifth edition's two styles, or Pathfinder's."""

import re

from turnlight_device.files.found import Fields
from turnlight_device.files.monsters.stat_block import Feature, dice_in, joined
from turnlight_rules import limits

PHYSICAL = ("bludgeoning", "piercing", "slashing")
TYPES = (
    *PHYSICAL,
    *("acid", "cold", "fire", "force", "lightning", "necrotic", "poison", "psychic", "radiant"),
    *("thunder", "electricity", "sonic", "mental", "void", "vitality", "spirit", "bleed"),
    *("negative", "positive", "good", "evil", "lawful", "chaotic"),
)
_ABILITY = (
    "(Str(?:ength)?|Dex(?:terity)?|Con(?:stitution)?|Int(?:elligence)?|Wis(?:dom)?|Cha(?:risma)?"
    "|Fort(?:itude)?|Ref(?:lex)?|Will)"
)
_SAVE = re.compile(
    rf"DC (\d\d?) (basic )?{_ABILITY}\b(?= or | sav| check sav|\))"
    rf"|{_ABILITY} sav(?:ing throw|e)[:, (]++DC (\d\d?)",
    re.IGNORECASE,
)
_TO_HIT = re.compile(r"([-+−–] ?\d\d?) to hit|attack(?: roll)?: ?([-+−–]?\d\d?)\b", re.IGNORECASE)
_STRIKE = re.compile(r"(?:melee|ranged)(?: strike)?\b(.*)", re.IGNORECASE)
_ACTION_MARK = re.compile(r"\[(?:\d|reaction|[a-z-]*action[a-z]?)\]|[⬻⬺⬽⬲⭓]")
_ROLL = r"\d{1,3} ?d\d{1,3}(?: ?[-+−–] ?\d{1,4})?"
_AMOUNT = rf"\d{{1,4}} ?\((?P<dice>{_ROLL})\)|(?P<bare>{_ROLL}|\d{{1,4}})(?: ?\([^()]{{1,20}}\))?"
_KIND = rf"(?P<type>{'|'.join(TYPES)})\b(?: or \w+)?(?: damage)?|damage"
_DAMAGE = re.compile(rf"(?<![\w+])(?:{_AMOUNT}) (?:{_KIND})", re.IGNORECASE)
_ALSO = re.compile(r",? ?(?:plus |and |\+ )?|, or [^.]{0,90}?, plus ")
_ONLY_IF = re.compile(r" (?:if|when|while|against|to an?)\b")
_LATER = re.compile(r"(?:start|end) of (?:each|its|the \w+'s (?:next )?turn)|for every|[Ww]hile ")
_HALF = re.compile(r"half (?:as much|the|that|damage)", re.IGNORECASE)
_CONDITION = re.compile(
    r"\b(blinded|charmed|deafened|frightened|grappled|incapacitated|paralyzed|petrified|poisoned"
    r"|prone|restrained|stunned|unconscious|cursed|diseased|swallowed|pushed|pulled|(?<=or )die)\b",
    re.IGNORECASE,
)
_SUPPOSED = re.compile(
    r"^(?:If|While|Until)\b[^,]*|^A creature reduced.*|(?:n't|\bnot|\bif|\buntil|\bwhile) [^,]*"
    r"|\bagainst (?:being )?\w+"
)
# What follows concerns a victim's later turns.
_AFTERMATH = re.compile(r"While swallowed|If the [\w ]{1,30} takes \d+ damage")
_ESCAPE = re.compile(r"escape DC (\d\d?)")
_SENTENCE = re.compile(r"(?<=[.!]) (?=[A-Z])|\n")
_CHOICE = re.compile(r"^([A-Z][\w' -]{2,30})[.:] (?=[A-Z])", re.MULTILINE)
_RECHARGE = re.compile(r"recharges? (?:on )?([1-6])\b", re.IGNORECASE)
_PER_DAY = re.compile(r"(\d\d?) ?(?:/|per |a )(day|short|long|rest)", re.IGNORECASE)
_REST = re.compile(r"recharges? after an? (short|long)", re.IGNORECASE)
_COOLS_DOWN = re.compile(r"again for \d?d\d+ rounds")
_COST = re.compile(r"\b(\d) actions", re.IGNORECASE)


def title(feature: Feature) -> str:
    """Without its remarks in brackets."""
    name = _ACTION_MARK.sub("", feature.name).partition("(")[0]
    return " ".join(name.split()).strip(".: ")[: limits.NAME_LENGTH].strip()


def limit(feature: Feature) -> Fields | None:
    """The counter that holds its uses, if they are limited."""
    name = title(feature)
    if found := _RECHARGE.search(feature.name):
        return {"name": name, "refill": "recharge", "on": int(found[1])}
    if found := _PER_DAY.search(feature.name):
        refill = "rest" if found[2].casefold() in ("day", "long") else "short rest"
        return {"name": name, "max": max(1, int(found[1])), "refill": refill}
    if found := _REST.search(feature.name):
        return {"name": name, "refill": "rest" if found[1].casefold() == "long" else "short rest"}
    if _COOLS_DOWN.search(feature.text):  # A d6 for 5 comes nearest to 1d4 rounds.
        return {"name": name, "refill": "recharge", "on": 5}
    return None


def cost(feature: Feature) -> int:
    """In legendary actions."""
    found = _COST.search(feature.name) or _COST.search(feature.text[:20])
    return max(1, int(found[1])) if found else 1


def choices(feature: Feature) -> list[Feature]:
    """The actions inside one that offers several, such as a dragon's two breaths."""
    intro, *parts = _CHOICE.split(feature.text)
    several = len(parts) >= 4 and "one of" in intro
    return list(map(Feature, parts[::2], parts[1::2])) if several else [feature]


def read_action(feature: Feature) -> Fields:
    """As one of a sheet's attacks. One that does no damage has `harms` off."""
    name, text = title(feature), _AFTERMATH.split(feature.text)[0]
    attack: Fields = {"name": name}
    if to_hit := _TO_HIT.search(text):
        attack["bonus"] = _signed(to_hit[1] or to_hit[2])
        hit = re.split(r"\bHit\b:?", text[to_hit.end() :], maxsplit=1)[-1].strip()
        attack |= _on_a_hit(hit)
    elif (strike := _STRIKE.match(name)) and (to_hit := re.search(r"[-+−–]\d\d?", text)):
        weapon = strike[1].strip() or title(Feature(text[: to_hit.start()], "")) or name
        hit = text.partition("Damage")[2].strip()
        attack = {"name": weapon, "bonus": _signed(to_hit[0])} | _on_a_hit(hit)
    elif save := _SAVE.search(text):
        attack |= {"save": _saving(save)} | _on_a_failure(text, save)
    elif unasked := _damage(_SENTENCE.split(text)[0])[0]:  # It needs neither a roll nor a save.
        attack["then"] = joined([unasked["damage"], unasked.get("type", "damage")], " ")
    return attack if "damage" in attack else attack | {"harms": False}


def _on_a_hit(text: str) -> Fields:
    save = _SAVE.search(text)
    before = text[: save.start()] if save else text
    first = _SENTENCE.split(before)[0]
    damage, more = _damage(first)
    escape = _ESCAPE.search(before)
    effects = _conditions(before if escape or not save else before.rpartition(".")[0])
    then = [*more, f"{effects or 'grappled'}, escape DC {escape[1]}" if escape else effects]
    if save:
        failure = _on_a_failure(text[save.start() :], _SAVE.search(text[save.start() :]) or save)
        hurt = joined([failure.get("damage", ""), failure.get("type", "")], " ")
        hurt += " (half on a save)" if hurt and failure.get("half", True) else ""
        then.append(joined([_saving(save), joined([hurt, failure.get("then", "")])], " or "))
    return damage | _then(then)


def _on_a_failure(text: str, save: re.Match[str]) -> Fields:
    """Only what comes at once: not the damage of later turns, nor that of a second save."""
    start = max((end.end() for end in _SENTENCE.finditer(text, 0, save.start())), default=0)
    own, *after = _SENTENCE.split(text[start:])
    sentences = [own, *(one for one in after[:4] if re.match(r"(?:On a )?[Ff]ail|Targets", one))]
    damage: Fields = {}
    more: list[str] = []
    for sentence in sentences:
        if not damage and (found := _DAMAGE.search(sentence)):
            later = _LATER.search(sentence, found.end(), found.end() + 24)
            damage, more = ({}, []) if later else _damage(sentence)
    if damage and not (save[2] or _HALF.search(text, start) or re.search(r"Reflex check", own)):
        damage["half"] = False
    outcome = " ".join([text[save.end() : start + len(own)], *sentences[1:]])
    return damage | _then([*more, _conditions(outcome)])


def _damage(sentence: str) -> tuple[Fields, list[str]]:
    """The first two rolls that always apply, and any others in words."""
    rolls: list[tuple[str, str]] = []
    end = 0
    for found in _DAMAGE.finditer(sentence):
        follows = _ALSO.fullmatch(sentence, end, found.start())
        if not rolls or (follows and not _ONLY_IF.match(sentence, found.end())):
            written = found["dice"] or found["bare"]
            rolls.append((dice_in(written) or written, (found["type"] or "").casefold()))
            end = found.end()
    fields: Fields = {}
    for (dice, type), keys in zip(
        rolls, (("damage", "type"), ("extra", "extra_type")), strict=False
    ):
        fields |= {keys[0]: dice} | ({keys[1]: type} if type else {})
    return fields, [f"and {dice} {type}".strip() for dice, type in rolls[2:]]


def _conditions(text: str) -> str:
    """Those that it gives, not those that it supposes."""
    given = " ".join(_SUPPOSED.sub("", one) for one in _SENTENCE.split(text)[:3])
    return joined(dict.fromkeys(name.casefold() for name in _CONDITION.findall(given)))


def _then(parts: list[str]) -> Fields:
    text = joined(parts, "; ")[: limits.NAME_LENGTH].strip()
    return {"then": text} if text else {}


def _saving(found: re.Match[str]) -> str:
    ability = (found[3] or found[4]).title()
    return f"DC {found[1] or found[5]} {ability[: 4 if ability[:3] in ('For', 'Wil') else 3]}"


def _signed(text: str) -> int:
    return int(re.sub("[−–]", "-", text.replace(" ", "")))
