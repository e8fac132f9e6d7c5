"""A whole qard exchange from pods and cards: the firmware under MicroPython, into the main loop.

Ann and Bo play from pods; the GM has the console. Every card is an NFC tag on the PN532 model.
The sums are worked out from the manual's house defaults.
"""

from tests.device.rig import Rig as Table
from tests.device.rig import fight
from tests.firmware.rig import Rig
from tests.rules.qard.tables import hero, thug
from turnlight_device.cards.book import Book
from turnlight_device.cards.codes import Card
from turnlight_device.inputs import SEAT_KEYS, Lift, Tap
from turnlight_device.outputs import Lamp
from turnlight_rules.systems.qard.deck import DECK

ENCOUNTER = fight(
    hero("Ann", seat=1),  # Strength 7, Agility 5, Edge 2, and so four cards.
    hero("Bo", seat=2, intellect=8),
    thug(strength=9, health=60),  # Agility 4.
    system="qard",
    level="full",
)
CARDS = [Card("deck", card.id) for card in DECK]
CARDS += [Card("stance", "attack"), Card("stance", "attack", 2), Card("character", "Thug")]
TAGS = {card: f"04{n:012X}" for n, card in enumerate(CARDS)}


class Game:
    """The table's seats are the pods alone. Its clock is virtual: a second for each input."""

    def __init__(self, folder):
        self.data = folder / "data"
        Book(self.data).change({tag: card for card, tag in TAGS.items()})
        self.table = Table(self.data, ENCOUNTER)
        self.usb = Rig(
            folder,
            pods=2,
            post=lambda item: self.table.loop.post(item),
            clock=lambda: self.table.script.now,
        )

    def connect(self):
        self.table.pins.seats = set
        self.table.desk.plug_in(self.usb.gear)
        self.usb.gear.light(self.table.loop.lamps)
        self.settle()

    def settle(self):
        self.table.loop.settle()
        self.table.do("wait 1")

    def press(self, pod, label):
        self.usb.press(pod, SEAT_KEYS[self.table.screen.buttons.index(label)])
        self.settle()

    def lay(self, name, kind="deck", seat=0):
        """Each card goes down as the last comes off, so two are on the reader for a while."""
        tag = TAGS[Card(kind, name, seat)]
        for other in TAGS.values():
            self.usb.chip.lift(other)
        seen = self.usb.inputs
        self.usb.bench.until(lambda: seen.count(Tap(tag)) == seen.count(Lift(tag)), "it to leave")
        self.usb.place(tag)
        self.settle()
        return tag

    def restart(self, lying):
        self.table = self.table.reopened()
        start = len(self.usb.inputs)
        self.usb.start_host()
        self.usb.bench.until(lambda: Tap(lying) in self.usb.inputs[start:], "the card left lying")
        self.connect()


def test_a_whole_exchange(tmp_path):
    game = Game(tmp_path)
    with game.usb as usb:
        game.connect()
        table = game.table

        # The Narrator draws a 5. The GM and Bo declare with face-down cards, and Ann on her pod.
        game.lay("willpower-5b")
        assert table.screen.headline.card == "5"
        table.choose("Declare")
        game.lay("attack", "stance")
        usb.expect_lamps(2, (Lamp.BLINK,) * 4)
        game.lay("attack", "stance", seat=2)
        assert table.table["waiting"] == ["Ann"]
        game.press(1, "Attack")

        # Ann's turn, which Bo's DONE can't end. She plays under Edge, pushes, and ends on trump.
        game.press(2, "Done")
        assert table.table["active"] == "Ann"
        game.press(1, "Attack")
        game.press(1, "Thug")
        game.lay("agility-2")
        game.press(1, "Push")
        game.lay("intellect-3")
        game.lay("strength-6")
        game.lay("doom-4")  # Turned up for trump, and so into the bank.
        assert table["Thug"].sheet.health == 60 - (7 + 2 + 3 + 6 + 4 - 9) == 47
        assert table.game.now.fight.state.bank == ["doom-4"]

        # Bo's 7 + 8 would beat 4 + 5 + 4, so the Narrator spends the doom.
        game.press(2, "Attack")
        game.lay("Thug", "character")
        game.lay("willpower-8")
        game.lay("doom-4")
        assert table["Thug"].sheet.health == 47 and "Bo misses Thug" in table.screen.news

        # The thug's 9 + 5 against Strength 7. A restart finds Bo's first discard still down.
        table.choose("Attack", "Bo")
        assert table["Bo"].sheet.wounds == 7
        game.restart(lying=game.lay("agility-3"))
        table = game.table
        assert not table.desk.dialogs  # Played again, it would have asked the GM to overrule.
        assert (table["Bo"].sheet.wounds, table["Bo"].sheet.hand) == (4, 3)
        usb.expect_lamps(2, (Lamp.BLINK,) * 4)
        game.lay("intellect-4")

        assert (table.table["round"], table.screen.question) == (2, "Tap the Narrator's card")
        assert [table[name].sheet.hand for name in ("Ann", "Bo")] == [3, 2]
        assert set(table.game.now.fight.state.discards) == {
            *("willpower-5b", "agility-2", "intellect-3", "strength-6"),
            *("willpower-8", "doom-4", "agility-3", "intellect-4"),
        }
        table.close()
