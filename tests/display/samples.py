"""Screens to draw: everyday ones, awkward ones and seeded random ones."""

import random

import segno

from turnlight_display.screen import Dial, Item, Legend, Message, Picker, Roster, Screen, Told
from turnlight_rules.summary import Headline, Pips, Row

ONE_BIT = [(800, 480), (480, 800), (400, 300), (300, 400)]
COLOUR = [(320, 240), (240, 320), (240, 240), (480, 320), (800, 480), (1024, 600), (1280, 720)]
COLOUR += [(1366, 768), (1920, 1080)]
PANELS = [(size, False) for size in ONE_BIT] + [(size, True) for size in COLOUR]

ADDRESS = "http://192.168.1.20:8080/join/k3x9"
QR = tuple(bytes(row) for row in segno.make(ADDRESS, micro=False).matrix)
LONG = "Sir Reginald Fortescue-Smythe the Unready, Warden of the Western Marches 12"
PARTY = (
    Row("Warlord", number=5, tags=("prone",), health="hurt"),
    Row("Grükuk", number=2, pc=True, tags=("dodging",), health="7/14", fill=0.5),
    Row("Raiders ×3", number=6, health="1 down"),
    Row("Ælin", number=3, pc=True, health="10/10", fill=1),
    Row("Мирослава", number=4, pc=True, tags=("blind 2",), health="2/11", fill=2 / 11),
)
MOVES = ("Strike", "Dodge", "Parry", "All-out attack", "Feint", "Move", "Aim", "Grapple", "Wait")
CODES = tuple(zip((a + b for a in "ABC" for b in "ABC"), MOVES, strict=True))
CHOOSING = tuple(
    Row(row.name, number=row.number, pc=row.pc, mark="ready" if index % 2 else "waiting")
    for index, row in enumerate(PARTY)
)

SCREENS = {
    "turn": Screen(
        "Tamsin",
        Headline("Round 2", "9/12", (Pips(2, 3),)),
        body=Roster(PARTY, 4),
        news="Tamsin hits Warlord for 3 (5 against 2)",
        buttons=("Attack", "Dodge", "More", "Done"),
    ),
    "time bars": Screen(
        "Grükuk",
        Headline("Warlord attacks: 11", "Defend!"),
        body=Roster(
            (
                Row("Grükuk", number=2, pc=True, health="14/14", bar=0.1, cost=0.4),
                Row("Ælin", number=3, pc=True, health="10/10", bar=0.25),
                Row("Warlord", number=5, health="hurt", bar=0.6, tags=("prone",)),
                Row("Tamsin", number=1, pc=True, health="9/12", bar=0.7),
                Row("Raiders ×3", number=6, health="fresh", bar=1),
            )
        ),
        news="Block takes 2 s: Ælin would act before you",
        buttons=("Parry", "Block", "More", "Take it"),
    ),
    "marks": Screen(
        "Ấgnes",
        Headline("Exchange 3 · Act", "9/12", (Pips(4, 5, "dice"),), "5+", ("Ease 5", "ammo 12")),
        body=Roster(
            (
                Row("Very long raider captain 3", 0, 12, False, ("prone", "dazed", "on fire"),
                    "hurt", bracket=1, mark="active"),
                Row("Ælin", 0, 3, True, (), "10/10", 1, "field 2", (Pips(1, 3),), bracket=1,
                    mark="hand"),
                Row("龍の戦士 שרה", number=7, health="fresh", mark="ready"),
                Row("Raider 2", number=8, health="down", out=True, mark="waiting"),
            )
        ),
        news="Ælin raises a hand",
        buttons=("Very long raider 3", "Мирослава", "", "Done"),
    ),
    "picker": Screen(
        "GM",
        Headline("Round 2"),
        "Who is hurt?",
        Picker(
            (
                Item("Warlord", "hurt", 5),
                Item("Grükuk", "7/14", 2, True),
                Item("Raider 1", "out of reach", 6, blocked=True),
                *(Item(f"Raider {n}", "fresh", n + 5) for n in range(2, 9)),
            )
        ),
        next_up="Warlord",
        news="Tamsin hits Warlord for 3 (5 against 2)",
        buttons=("Choose", "", "", "Back"),
    ),
    "switches": Screen(
        "Settings",
        body=Picker((Item("Sound", checked=True), Item("Turn timer", "60 s", checked=False)), 1),
        buttons=("", "", "", "Back"),
    ),
    "dial": Screen(
        "Tamsin",
        Headline("Round 2", "9/12"),
        "Roll 5 dice to defend against the Warlord's greataxe: how many successes?",
        Dial("3", "5 dice: 7, −2 third defence"),
        next_up="Warlord",
        news="Warlord attacks Tamsin",
        buttons=("Roll for me", "", "", "Enter"),
    ),
    "legend": Screen(
        "Everyone",
        Headline("Exchange 3 · Declare"),
        "Press two buttons, in secret",
        Legend(CODES, CHOOSING),
        news="Grükuk has chosen",
        buttons=("A", "B", "C", "Pass"),
    ),
    "qr": Screen(
        "Phones",
        body=Message(("Scan to join the table, or open", ADDRESS), QR),
        buttons=("", "", "", "Back"),
    ),
    "crowded": Screen(
        LONG,
        Headline(LONG, "120/120", (Pips(12, 20, "energy"), Pips(2, 3)), "10+", MOVES),
        LONG + " " + LONG,
        Roster((Row(LONG, 0, 200, True, MOVES, "120/120", 0.4, "field 2"), *PARTY), 190),
        next_up=LONG,
        news=LONG,
        buttons=("Sir Reginald Smythe 2", "Very long raider 12", "Wolfeschlegelsteinha", "Take it"),
        alert="NOT SAVING",
    ),
}  # fmt: skip

NAMES = (
    *("Tamsin", "Grükuk", "Мирослава", "Nguyễn Ấgy", "O'Brien", "Ξένια", "龍の戦士", "سارة", "שרה"),
    *("Very long raider 3", "Raiders ×12", "W" * 80, LONG, "j", "Wolf 🐺", "a\tb\nc\x00", "f) jÅÇ"),
    "Z\u0351\u036b\u0343a\u0317\u0318lgo",
)
WORDS = ("prone", "blind 2", "on fire", "Ease 5", "fatigue −10", "concentrating on Bless", "x")


def mob_news(count, kind="Gnoll"):
    return tuple(Told(f"{kind} {n + 1} hits Sela for 7 (17 against 13)") for n in range(count))


def random_screen(seed):
    dice = random.Random(seed)

    def maybe(value, otherwise="", chance=0.5):
        return value if dice.random() < chance else otherwise

    def some(make, most):
        return tuple(make() for _ in range(dice.randint(0, most)))

    def name():
        return dice.choice(NAMES)

    def word():
        return dice.choice(WORDS)

    def sentence():
        return " ".join(some(lambda: maybe(name(), word()), 7))

    def pips():
        return Pips(dice.randint(-1, 6), dice.choice((0, 3, 6, 20)), maybe(word()))

    def number():
        return dice.choice((None, 1, 8, 44, 200))

    timed = maybe(True, False, 0.3)

    def row(nested=True):
        return Row(
            name(),
            number=number(),
            pc=maybe(True, False),
            tags=maybe(some(word, 12), ()),
            health=dice.choice(("", "hurt", "7/14", "120/120", "badly wounded, 3 down")),
            fill=maybe(dice.uniform(-0.2, 1.2), None),
            note=maybe(word(), "", 0.3),
            pips=maybe(some(pips, 2), ()),
            bar=maybe(dice.uniform(-0.1, 1.1), None, 0.9 * timed),
            cost=maybe(dice.random(), 0),
            bracket=maybe(dice.randint(1, 2), None, 0.3),
            mark=maybe(dice.choice(("active", "waiting", "ready", "hand"))),
            out=maybe(True, False, 0.2),
            next=maybe(True, False, 0.2),
            seat=maybe(dice.randint(1, 8), None),
            second=0.25 * timed,
            kin=maybe("Orc"),
            members=some(lambda: row(False), 9) if nested and maybe(1, 0, 0.2) else (),
            against=maybe(name()),
        )

    def item():
        checked = dice.choice((None, True, False))
        return Item(name(), maybe(sentence()), number(), maybe(True, False), checked, not maybe(1))

    items = (item(), *some(item, 20))
    codes = tuple((code, maybe(label, name())) for code, label in CODES[: dice.randint(0, 9)])
    bodies = (
        Roster(some(row, 12), maybe(190, 0)),
        Roster(some(row, 5)),
        Picker(items, dice.randrange(len(items))),
        Dial(dice.choice(("0", "−12", "100000", "no limit", LONG)), maybe(sentence())),
        Legend(codes, some(row, 9)),
        Message(some(sentence, 6), maybe(QR, ())),
    )
    return Screen(
        name(),
        Headline(
            maybe("Round 2", sentence()),
            maybe("9/12", maybe(name())),
            some(pips, 3),
            maybe(maybe("5+", name()), "", 0.3),
            maybe(some(word, 6), ()),
        ),
        maybe(sentence()),
        dice.choice(bodies),
        maybe(name()),
        sentence(),
        tuple(maybe(maybe(word(), name()), "", 0.8) for _ in range(4)),
        maybe(maybe("LOOK AWAY", sentence()), "", 0.3),
        tip=maybe(sentence(), "", 0.3),
        order=Roster(some(row, 16)),
        story=some(lambda: Told(sentence() or "x", dice.choice(("result", "sum", "earlier"))), 12),
        seat=maybe(dice.randint(1, 8), None),
    )
