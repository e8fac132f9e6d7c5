"""Plays the rules alone, in the command language, with loaded dice where a test wants them."""

import shlex
import tomllib
from importlib.resources import files

from turnlight_rules import commands
from turnlight_rules.engine import Moment
from turnlight_rules.report import console_prompt, report
from turnlight_rules.roster import find_one
from turnlight_rules.view import View


def demo(system):
    text = files(f"turnlight_rules.systems.{system}").joinpath("demo.toml").read_text("utf-8")
    return tomllib.loads(text)


def pc(name, **fields):
    return {"name": name, "side": "pc", **fields}


def npc(name, **fields):
    return {"name": name, **fields}


def load_dice(monkeypatch, play, *faces):
    """Make the device's next dice show these faces. Rolling any more fails the test."""
    first = play.fight.scene.rolls + 1

    def face(seed, nth, sides):
        assert nth - first < len(faces), "more dice were rolled than the test expects"
        if nth < first:
            return earlier(seed, nth, sides)
        assert 1 <= faces[nth - first] <= sides
        return faces[nth - first]

    from turnlight_rules import questions

    earlier = questions.face
    monkeypatch.setattr(questions, "face", face)


class Play:
    def __init__(self, *combatants, system="classic", seed=1, **heading):
        encounter = {"system": system, "combatant": list(combatants), **heading}
        self.moment = Moment.begin(encounter, seed)
        self.lines = list(self.moment.frame.settled)

    @classmethod
    def demo(cls, system, seed=1, **changes):
        encounter = demo(system) | changes
        return cls(*encounter.pop("combatant"), seed=seed, **encounter)

    def do(self, *lines):
        for line in lines:
            words = shlex.split(line)
            if words[0] in commands.ANSWERS:
                moments = commands.answers(self.moment, words)
            else:
                moments = [self.moment.correct(commands.correction(self.fight, words))]
            for moment in moments:
                self.moment = moment
                self.lines += moment.frame.settled
        return self

    def answer(self, *values):
        """Labels, keys or numbers, one for each question."""
        return self.do(*(f"answer {shlex.quote(str(value))}" for value in values))

    def __getitem__(self, name):
        return find_one(self.fight, name)

    @property
    def fight(self):
        return self.moment.fight

    @property
    def prompt(self):
        """The open question as the GM reads it."""
        view = View(self.moment, gm=True)
        return view.prompt(console_prompt(view))

    @property
    def gm(self):
        return report(View(self.moment, gm=True))

    @property
    def table(self):
        return report(View(self.moment))

    def tags(self, name):
        return [tag.name for tag in self[name].tags]

    def log(self, gm=True):
        lines = View(self.moment, gm=gm).lines(self.lines + self.moment.frame.unsettled)
        return "\n".join(line.text for line in lines)

    def turns(self, count):
        """Who has each of the next turns, the present one first."""
        names = []
        for _ in range(count):
            names.append(self.gm["active"])
            self.do("next")
        return names
