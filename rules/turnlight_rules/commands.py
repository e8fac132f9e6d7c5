"""The command language's words for a fight. Table inputs, undo and redo belong to the device."""

import re
import tomllib
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from turnlight_rules import amending, answering
from turnlight_rules import corrections as gm
from turnlight_rules.engine import Moment
from turnlight_rules.errors import Refused
from turnlight_rules.fields import field_key, quoted
from turnlight_rules.roster import find, find_one
from turnlight_rules.state import AnyFight, Bond, Line, Until
from turnlight_rules.system import REACT

USAGE = {
    "next": "next",
    "answer": "answer VALUE",
    "act": "act ACTION [TARGET]",
    "overrule": "overrule answer VALUE | overrule act ACTION [TARGET]",
    "hurt": "hurt NAME N [KIND]",
    "heal": "heal NAME N [KIND]",
    "area": "area N NAME... [half NAME...] [double NAME...]",
    "amend": "amend NAME N",
    "set": "set NAME FIELD VALUE",
    "tag": "tag NAME TAG [N] [hurts N] [heals N] [fades] [save TEXT] [text TEXT] [hidden] "
    "[while NAME [TAG]] [for ROUNDS | until start NAME | until end NAME]",
    "untag": "untag NAME TAG",
    "add": "add NAME [FIELD=VALUE ...]",
    "remove": "remove NAME",
    "hide": "hide NAME",
    "reveal": "reveal NAME",
    "move": "move NAME after NAME | move NAME first",
    "react": "react NAME",
    "call": "call PROCEDURE",
    "level": "level turns|books|full",
    "pace": "pace brisk|steady",
    "timer": "timer SECONDS",
    "house": "house KEY VALUE",
    "end": "end",
}
_TAG_WORDS = ("for", "until", "hurts", "heals", "save", "text", "fades", "hidden", "while")
ANSWERS = ("next", "answer", "act", "overrule")


def answers(moment: Moment, words: Sequence[str]) -> list[Moment]:
    """Carry out one of ANSWERS; the moment after each answer that it gave."""
    overrule = words[0].casefold() == "overrule" and len(words) > 1
    verb, *rest = words[1:] if overrule else words
    match verb.casefold(), *rest:
        case ("next",):
            return [answering.end_turn(moment)]
        case "answer", _, *_:
            return [answering.answer(moment, " ".join(rest), overrule=overrule)]
        case "act", action, *target:
            return answering.act(moment, action, " ".join(target), overrule=overrule)
    raise _misused(words)


def amend(moment: Moment, log: Iterable[Line], words: Sequence[str]) -> gm.Correction:
    """The one command that needs the log, newest line first."""
    if len(words) != 3:
        raise _misused(words)
    past = amending.past_wounds(log)
    wound = amending.last_damage(past, find_one(moment.fight, words[1]))
    return amending.amendment(moment, past, wound.id, whole_number(words[2], words))


def correction(fight: AnyFight, words: Sequence[str]) -> gm.Correction:
    """What any other command in USAGE asks for."""

    def ids(name: str) -> list[int]:
        return [who.id for who in find(fight, name)]

    verb = words[0].casefold()
    wounds = gm.Hurt if verb == "hurt" else gm.Heal
    each: dict[str, Callable[[list[int]], gm.Correction]]
    each = {"remove": gm.Remove, "hide": gm.Hide, "reveal": gm.Reveal}
    match verb, *words[1:]:
        case "hurt" | "heal", name, amount, *kind if len(kind) < 2:
            return wounds([find_one(fight, name).id], whole_number(amount, words), *kind)
        case "area", amount, *names if names:
            return _area(fight, whole_number(amount, words), names, words)
        case "set", name, field, value:
            if field_key(field) == "name":
                return gm.Set([find_one(fight, name).id], field, value)
            return gm.Set(ids(name), field, _value(value))
        case "tag", name, tag, *duration:
            return _tag(fight, gm.AddTag(ids(name), tag), duration, words)
        case "untag", name, tag:
            return gm.RemoveTag(ids(name), tag)
        case "add", name, *pairs if all("=" in pair for pair in pairs):
            fields = (pair.split("=", 1) for pair in pairs)
            return gm.Add({field: _value(value) for field, value in fields} | {"name": name})
        case "remove" | "hide" | "reveal", name:
            return each[verb](ids(name))
        case "move", name, after, other if after.casefold() == "after":
            return gm.Move(ids(name), ids(other)[-1])
        case "move", name, first if first.casefold() == "first":
            return gm.Move(ids(name), None)
        case "react", name:
            return gm.Send(REACT, ids(name)[0])
        case "call", errand:
            return gm.Send(errand.casefold())
        case "level" | "timer" | "pace", value:
            return gm.SetScene(verb, 0 if value.casefold() == "off" else value)
        case "house", key, value:
            return gm.SetHouse(key, _value(value))
        case ("end",):
            return gm.End()
    raise _misused(words)


def whole_number(word: str, words: Sequence[str]) -> int:
    if not re.fullmatch(r"[+\-−]?[0-9]{1,18}", word):
        raise Refused(f"{words[0]}: {quoted(word)} is not a whole number (quote names with spaces)")
    return int(word.replace("−", "-"))


def _area(fight: AnyFight, amount: int, names: list[str], words: Sequence[str]) -> gm.Area:
    """A later mention wins, so `area 20 Gnoll half "Gnoll 2"` spares one of a mob."""
    shares: dict[int, str] = {}
    share, named = "full", True
    for name in names:
        if name.casefold() in ("half", "double") and named:
            share, named = name.casefold(), False
        else:
            everyone = find(fight, name)
            shares |= {who.id: share for who in everyone}
            named = True
    if not named:
        raise _misused(words)
    half, double = ([id for id in shares if shares[id] == which] for which in ("half", "double"))
    return gm.Area(list(shares), amount, half, double)


def _tag(fight: AnyFight, tag: gm.AddTag, rest: list[str], words: Sequence[str]) -> gm.AddTag:
    if rest and not rest[0].isalpha():
        tag.value = whole_number(rest.pop(0), words)
    while rest:
        match rest[0].casefold(), *rest[1:]:
            case "for", count, *rest:
                tag.count = whole_number(count, words)
            case "until", edge, name, *rest if edge.casefold() in ("start", "end"):
                turn = find(fight, name)[0].turn
                tag.until = Until(turn, "start" if edge.casefold() == "start" else "end")
            case "hurts" | "heals" | "save" | "text" as field, written, *rest:
                tag.effect[field] = written
            case "fades" | "hidden" as switch, *rest:
                tag.effect[switch] = True
            case "while", name, *rest:
                held = rest.pop(0) if rest and rest[0].casefold() not in _TAG_WORDS else ""
                tag.needs = Bond(find_one(fight, name).id, held)
            case _:
                raise _misused(words)
    return tag


def _value(word: str) -> Any:
    """A list or a table is written as in an encounter file; anything else is read by its field."""
    if not word.lstrip().startswith(("[", "{")):
        return word
    try:
        return tomllib.loads(f"value = {word}")["value"]
    except (ValueError, RecursionError):
        raise Refused(f"{quoted(word)} is not a TOML list or table") from None


def _misused(words: Sequence[str]) -> Refused:
    return Refused(f"usage: {USAGE[words[0].casefold()]} (quote names with spaces)")
