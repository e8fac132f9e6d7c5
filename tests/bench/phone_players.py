"""The standard round with a phone at each seat. A number sent whole is one input, as a spin is."""

from tests.bench.energy_players import TARGETS
from tests.bench.standard_round import SEEDS, Table
from tests.device.phones import Phones
from turnlight_rules.pace.offer import offer


class PhoneTable(Table):
    def __init__(self, data, row, seed):
        super().__init__(data, row, "real dice", "brisk", seed)
        self.phones = Phones(self.rig, 1, 2, 3, 4)

    def move(self):
        """The GM's moves are as at any table."""
        phones, moment = self.phones, self.rig.game.now
        if (seat := phones.asked) is None:
            return super().move()
        prompt, who = moment.frame.prompts[0], moment.asked
        engaging = self.row == "engagements" and self.round() == 1
        if prompt.id == "turn" and engaging and not who.has("engaged"):
            return phones.choose(seat, "Engage")
        if prompt.id == "engage_target":
            return phones.choose(seat, TARGETS[who.name])
        if prompt.id == "card_suit":  # A is the trump, which would never end.
            return phones.touch(seat, key="a" if self.rng.random() < 0.25 else "done")
        if prompt.id == "discard" or not phones[seat].pad:
            return phones.touch(seat, key="a")
        number = prompt if prompt.kind == "number" else offer(moment, prompt).lead
        roll = self.players.roll if self.row == "timebar" else self.figure
        return phones.touch(seat, number=roll(number))


def play_with_phones(folder, row):
    return [PhoneTable(folder / f"{row} phones {seed}", row, seed).play() for seed in SEEDS]
