"""A seeded player who answers anything, meddles as the GM, undoes and reopens."""

import json
import random
import shlex

from msgspec import msgpack

from turnlight_rules import commands
from turnlight_rules.engine import Moment
from turnlight_rules.errors import Refused
from turnlight_rules.fields import plain
from turnlight_rules.frame import Frame, freeze
from turnlight_rules.pace.chain import Chain, Choice, begin
from turnlight_rules.pace.offer import offer
from turnlight_rules.prompts import CANCEL
from turnlight_rules.report import report
from turnlight_rules.view import View

ARRIVALS = ["", "side=pc", "hidden=true", "count=2 mob=true", "surprised=true"]
MARKS = [f"\\u000{n}" for n in range(1, 7)] + [f"\\x0{n}" for n in range(1, 7)]


def play_at_random(
    encounter, seed, inputs=250, check=None, meddling=0.12, overrule=False, pace="steady", ids=True
):
    """Checks what holds in every system, and `check(moment)`, after each input.

    Without `overrule` no rule is broken and no figure is set, so resources must add up.
    With `ids`, every question must have one.
    """
    rng = random.Random(seed)
    moments = [begin(encounter, seed, pace)]
    for _ in range(inputs):
        moment = moments[-1]
        check_moment(moment)
        for prompt in moment.frame.prompts if ids else ():
            assert prompt.id, f"no id on {prompt}"
        if check:
            check(moment)
        if moment.fight.scene.over:
            break
        luck = rng.random()
        if luck < 0.03 and len(moments) > 1:
            del moments[-rng.randint(1, min(3, len(moments) - 1)) :]
        elif luck < 0.06:
            moments[-1] = Moment(msgpack.decode(msgpack.encode(moment.frame), type=Frame))
            assert report(View(moments[-1], gm=True)) == report(View(moment, gm=True))
        elif luck < 0.06 + meddling:
            try:
                words = shlex.split(random_correction(rng, moment, overrule))
                correction = commands.correction(moment.fight, words)
                moments.append(Chain(moment).correct(correction).finish())
            except Refused:
                pass
        else:
            prompt = rng.choice(moment.frame.prompts)
            choice = Choice(random_answer(rng, prompt, overrule), overrule=overrule)
            if moment.brisk and (usual := offer(moment, prompt)) and rng.random() < 0.5:
                choice = usual.choice
            moments.append(Chain(moment).choose(prompt, choice).finish())
            assert Chain(moment).choose(prompt, choice).finish().frame == moments[-1].frame
            assert freeze(moment.fight) == moment.frame.now, "an answer changed the past"
            assert not any("rules have changed" in line.text for line in moments[-1].frame.settled)
    return moments[-1]


def random_answer(rng, prompt, overrule):
    keys = [option.key for option in prompt.choices if overrule or not option.blocked]
    if prompt.kind == "number" and (not keys or rng.random() < 0.8):
        near = prompt.start + rng.randint(-5, 5)
        extreme = rng.choice([prompt.low, prompt.high]) if rng.random() < 0.05 else near
        return max(prompt.low, min(prompt.high, extreme))
    if prompt.kind == "turn" and rng.random() < 0.5:
        return rng.choice([keys[0], keys[-1]])
    return rng.choice([key for key in keys if key != CANCEL or rng.random() < 0.3] or keys)


def random_correction(rng, moment, setting):
    system, everyone = moment.system, moment.fight.combatants
    newcomer = f"add New{rng.randrange(10**6)}x"
    if not everyone:
        return newcomer
    who = rng.choice(everyone)
    one, other = shlex.quote(who.name), shlex.quote(rng.choice(everyone).name)
    tag = shlex.quote(rng.choice([*system.tags, "marked"]))
    worn = shlex.quote(rng.choice(who.tags).name) if who.tags else tag
    kind = rng.choice(["", *system.damage_kinds])
    lines = [
        f"hurt {one} {rng.randint(0, 12)} {kind}",
        f"area {rng.randint(0, 6)} {one} half {other}",
        f"heal {one} {rng.randint(0, 12)} {kind}",
        f"tag {one} {tag}",
        f"tag {one} {tag} for {rng.randint(1, 3)}",
        f"tag {one} {tag} until {rng.choice(['start', 'end'])} {other}",
        f"untag {one} {worn}",
        f"{newcomer} {rng.choice(ARRIVALS)}",
        f"remove {one}",
        f"hide {one}",
        f"reveal {one}",
        f"move {one} {rng.choice([f'after {other}', 'first'])}",
        f"react {one}",
        f"level {rng.choice(['turns', 'books', 'full', 'full'])}",
        f"set {one} dice {rng.choice(['real', 'device'])}",
        *(f"call {shlex.quote(errand)}" for errand in system.errands),
    ]
    numbers = [key for key, value in plain(who.sheet).items() if type(value) is int]
    if setting and numbers:
        lines.append(f"set {one} {rng.choice(numbers)} {rng.choice([0, 1, 3, 9, 'none'])}")
    return rng.choice(lines)


def check_moment(moment):
    frame, fight = moment.frame, moment.fight
    assert frame.prompts or fight.scene.over
    assert freeze(fight) == frame.now, "a view changed the fight"
    table, gm = View(moment), View(moment, gm=True)
    seen = [report(table), table.news(), table.next_up(), table.lines(filter(None, [frame.did]))]
    for prompt in frame.prompts:
        shown = table.prompt(prompt)
        way_out = [option for option in shown.choices if not (option.blocked or option.unlisted)]
        assert way_out or shown.kind == "number" or shown.private, f"no way out of {shown}"
        assert prompt.kind != "number" or prompt.low <= prompt.start <= prompt.high
        assert prompt.who is None or fight.get(prompt.who), "asked of one who has left"
        keys = [option.key for option in prompt.choices]
        assert len(keys) == len(set(keys))
        focus = keys[0] if keys else ""
        seen += [shown, table.headline(prompt), table.rows(prompt, focus)]
        assert prompt.about is None or prompt.about != prompt.who
        assert shown.about not in moment.hidden
        check_gms_screen(table, gm, prompt, focus)
    text = json.dumps(seen, default=repr, ensure_ascii=False)
    assert not any(mark in text for mark in MARKS), f"marked text reached a view: {text}"
    visible = [who.name for who in table.combatants]
    for who in fight.combatants:
        if who.hidden and not any(who.name in name for name in [*visible, fight.scene.name]):
            assert who.name not in text, f"{who.name} is hidden, but the table sees {text}"
    assert all(one["stats"] == {} for one in seen[0]["combatants"] if one["side"] == "npc")


def check_gms_screen(table, gm, prompt, focus):
    """It has a row for every turn, hidden or not, and heads a PC's question as the table's does."""
    fight = gm.fight
    rows, more = gm.rows(prompt, focus, most=len(fight.combatants))
    assert (sorted(fight.get(row.who).turn for row in rows), more) == (sorted(fight.by_turn()), 0)
    asked = fight.get(prompt.who)
    if asked and asked.pc and not table.hidden:
        assert gm.headline(prompt) == table.headline(prompt)
    assert not any(mark in repr([gm.headline(prompt), rows]) for mark in MARKS)
