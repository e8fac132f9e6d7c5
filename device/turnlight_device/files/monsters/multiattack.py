"""Which attacks a sentence such as "two with its claws and one with its tail" stands for."""

import re
from collections import Counter

from turnlight_device.files.found import Fields

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNTS = {word: n for n, word in enumerate(_NUMBERS, 1)} | {"a": 1, "an": 1, "once": 1}
_COUNTS |= {"twice": 2, "thrice": 3} | {str(n): n for n in range(1, 21)}
_SUBJECT = re.compile(r"^.{0,120}?\b(?:makes?|uses?|attacks)\b")
_OTHERWISE = re.compile(r"\bor\b|\balternatively\b|\binstead\b|\bin place\b|\breplace")
_FURTHER = re.compile(r"\b(?:also|then) makes?\b|that attack hits, .* make ")
_CLAUSE = re.compile(r"[,:;—]|--|\band\b|\bthen\b|\bplus\b")
_VAGUE = ("attack", "strik", "mele", "ranged", "of", "th")  # As `_stems` leaves them.


def usual_turn(text: str, attacks: list[Fields], whole: str) -> Counter[str]:
    """How often each attack is made, by the first way that it offers. Empty if that is unclear.

    `whole` is the stat block, which may say how many heads there are.
    """
    rolled = [one for one in attacks if "bonus" in one]
    turn: Counter[str] = Counter()
    for sentence in re.split(r"(?<=\.) |\n", text[:1000].casefold()):
        if turn and not _FURTHER.search(sentence):
            continue
        sentence = re.sub(r"\b(\d)d(\d\d?)\b", _average, sentence)
        if many := re.search(r"as many (.{1,40}) as it has (\w+)", sentence):
            has = re.search(rf"has (\w+) {many[2]}", whole.casefold())
            sentence = f"makes {has[1]} {many[1]}" if has else ""
        ways = (_read(way, rolled) for way in _OTHERWISE.split(_SUBJECT.sub("", sentence)))
        turn += next(filter(None, ways), Counter())
    return turn


def borrowed(text: str, attacks: list[Fields]) -> Fields | None:
    """The attack behind a legendary action such as "It makes a tail attack"."""
    first = text[:300].casefold().partition(". ")[0]
    return _named(_SUBJECT.sub("", first), attacks) if _SUBJECT.match(first) else None


def _read(way: str, attacks: list[Fields]) -> Counter[str]:
    way, _, once = way.partition("only one")
    turn: Counter[str] = Counter()
    total, free = 0, [one for one in attacks if "damage" in one and "uses" not in one]
    for clause in _CLAUSE.split(way):
        count = next((_COUNTS[word] for word in re.findall(r"\w+", clause) if word in _COUNTS), 0)
        attack = _named(clause, attacks)
        if attack and (count or not total):
            turn[attack["name"]] += count or 1
        elif attack:  # As in "three attacks, either with its longsword".
            free = [attack]
        elif not total and re.search(r"attack|twice|times", clause):
            total = count
        elif count and "with" in clause and "different" not in clause:
            total = 0  # It counts out a weapon that this form of the monster lacks.
    if turn or not total:
        return turn
    if (single := _named(once, free)) and len(free) > 1:
        free = [one for one in free if one is not single]
        return Counter({free[0]["name"]: total - 1, single["name"]: 1})
    return Counter(
        one["name"] for one in (free[:total] if "different" in way else free[:1] * total)
    )


def _named(text: str, attacks: list[Fields]) -> Fields | None:
    """The first that the words name in full; else by one word, as "stinger" does Tail Stinger."""
    said = f" {_stems(text)} "
    whole = [(_stems(one["name"]), one) for one in attacks]
    parts = [(word, one) for name, one in whole for word in name.split() if word not in _VAGUE]
    for names in (whole, parts):
        if found := [(name, one) for name, one in names if f" {name} " in said]:
            return min(found, key=lambda pair: (said.find(f" {pair[0]} "), -len(pair[0])))[1]
    return None


def _average(dice: re.Match[str]) -> str:
    return str(int(dice[1]) * (int(dice[2]) + 1) // 2)


def _stems(text: str) -> str:
    """Claw and claws are one word."""
    return " ".join(re.findall(r"(\w+?)(?:es|s|e)?\b", text.casefold()))
