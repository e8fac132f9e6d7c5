"""A table at qard, for the standard round: a real deck, and players who lead their highest card."""

from tests.device.cards.tapping import tap
from turnlight_device.inputs import GM
from turnlight_display.screen import Dial
from turnlight_rules.systems.qard.deck import DECK
from turnlight_rules.systems.qard.wounds import cheapest
from turnlight_rules.text import counted


class QardPlayers:
    reader = False  # With one, every card is tapped.
    choosing = False  # With a dealt hand, they look at it in place of taking the best play.

    def __init__(self, table):
        self.table, self.rig = table, table.rig
        self.pile, self.hands = table.rng.sample(DECK, len(DECK)), {}
        self.playing, self.shown = [], None

    def round(self):
        return self.rig.game.now.fight.state.round

    def move(self, seat):
        """False leaves the screen to the usual play."""
        screen, moment = self.rig.screen, self.rig.game.now
        prompt, who = moment.frame.prompts[0], moment.asked
        dialling = isinstance(screen.body, Dial) or "Dial: " in screen.question
        playing = moment.fight.scene.level == "full" and who and who.pc and prompt.kind == "turn"
        if playing and self.choosing and "best play" in screen.buttons[0]:
            return bool(self.rig.choose("Attack", seat=seat))
        if self.choosing and prompt.id == "attack_card" and "Show" in screen.buttons:
            return bool(self.rig.choose("Show", seat=seat))  # The highest is then on A.
        if not moment.fight.state.real:
            return self.press_one_of(("Best play", "Fewest"), seat)
        if prompt.id in ("card_suit", "card_aura"):
            self.name_it(seat)
        elif prompt.id == "discard":
            self.discard(who, seat)
        elif self.reader and (playing or prompt.id.endswith(("_card", "_tap"))):
            self.tap(self.next_card(prompt), seat)
        elif dialling and (playing or prompt.id.endswith(("_card", "_tap"))):
            self.dial(seat)
        else:
            return bool(who and not who.mob) and self.press_one_of(("Same again",), seat)
        return True

    def press_one_of(self, labels, seat):
        """The steady pace's short ways, once each has a target of their own."""
        moment = self.rig.game.now
        label = next((one for one in labels if one in self.rig.screen.buttons), None)
        if self.table.brisk or not label:
            return False
        self.rig.choose(label, seat=seat)
        return moment is not self.rig.game.now

    def hand(self, who):
        held = self.hands.setdefault(who.id, [])
        held += [self.pile.pop() for _ in range(who.sheet.hand - len(held))]
        return held

    def play(self, hand):
        return [max(hand, key=lambda card: (card.value, card.suit == "strength"))]

    def next_card(self, prompt):
        """None if they have no more to play."""
        who = self.rig.game.now.asked
        if prompt.id in ("turn", "attack_card"):
            self.playing = self.play(self.hand(who))
            self.hands[who.id] = [one for one in self.hand(who) if one not in self.playing]
        elif prompt.id != "edge_card":
            return self.pile.pop()
        return self.playing.pop(0) if self.playing else None

    def tap(self, card, seat):
        if card is None:
            self.rig.press("done", seat=seat)
        else:
            self.rig.inputs[seat] += 1
            tap(self.rig, f"deck:{card.id}")

    def dial(self, seat):
        def value(prompt):
            self.shown = self.next_card(prompt)
            return self.shown.value if self.shown else 0

        self.table.spin(value)
        if not self.name_it(GM):
            self.rig.press("knob")

    def name_it(self, seat):
        """Its suit or its aura, if the buttons ask for either."""
        names = (self.shown.suit, self.shown.aura, "other") if self.shown else ()
        label = next((one.title() for one in names if one.title() in self.rig.screen.buttons), None)
        return label and self.rig.choose(label, seat=seat)

    def discard(self, who, seat):
        hand, owed, cards = self.hand(who), who.sheet.wounds, []
        while hand and owed > 0 and (self.table.brisk or not cards):
            cards.append(hand.pop(hand.index(cheapest(hand, owed))))
            owed -= cards[-1].value
        if self.table.brisk:
            self.rig.choose(counted(len(cards), "card"), seat=seat)
        elif self.reader:
            self.tap(cards[0], seat)
        else:
            self.table.spin(lambda _: cards[0].value).press("knob")
