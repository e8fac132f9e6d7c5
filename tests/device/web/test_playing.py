"""Answers, corrections and edits, as the page sends them."""

from random import Random

import pytest

from tests.device.rig import fight
from turnlight_rules import commands
from turnlight_rules.systems import SYSTEMS


def answer(client, value, fight=None, prompt=0, **more):
    return client.post(
        "answer", frame=(fight or client.fight)["frame"], prompt=prompt, value=value, **more
    )


def edit(client, name, /, **changes):
    who = name and client.id(name)
    was = client.get(f"sheet/{who}" if who else "house").ok["values"]
    return client.post("edit", fight=client.fight["id"], who=who, changes=changes, was=was)


def test_a_press_reaches_a_waiting_page(table):
    phone = table.paired()
    waiting = phone.begin("GET", f"gm?seen={phone.get('gm').headers['X-Version']}")
    table.do("press seat1 done")
    assert phone.finish(waiting).ok["fight"]["prompts"][0]["name"] == "Ælin"


def test_a_stale_answer_is_refused(table):
    phone = table.paired()
    seen = phone.fight
    table.do("press seat1 done")
    assert answer(phone, "done", seen).status == 409
    assert phone.post("step", frame=seen["frame"], way="undo").status == 409
    assert phone.post("command", fight=seen["id"], frame=seen["frame"], line="next").status == 409
    assert table.gm["active"] == "Ælin"


def test_two_browsers_answering_at_once_count_once(table):
    phone = table.paired()
    body = f'{{"frame": {phone.fight["frame"]}, "prompt": 0, "value": "done"}}'
    lines = [phone.begin("POST", "answer", body) for _ in range(4)]
    assert sorted(phone.finish(line).status for line in lines) == [200, 409, 409, 409]
    assert table.gm["active"] == "Ælin"


def test_a_correction_outlasts_a_turn_but_not_the_fight(table):
    phone = table.paired()
    hurt = {"fight": phone.fight["id"], "do": "hurt", "fields": {"who": [1], "amount": 4}}
    table.do("next")
    assert phone.post("correct", **hurt).ok
    assert table.stats("Tamsin")["hp"] == 20
    assert phone.post("start", fight=hurt["fight"], demo="classic").ok
    assert phone.post("correct", **hurt).status == 409


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_question_of_a_fight_can_be_answered_from_what_the_page_is_told(serve, system):
    table, random, kinds = serve(system), Random(5), set()
    phone = table.paired()
    phone.correct("scene", field="level", value="full")
    for _ in range(40):
        seen = phone.fight
        prompt = random.choice(seen["prompts"])
        kinds.add(prompt["kind"])
        if prompt["kind"] == "number":
            value, blocked = prompt["start"], False
        else:
            option = random.choice([*prompt["options"][:3], *filter(None, [prompt["done"]])])
            value, blocked = option["key"], bool(option["blocked"])
        assert answer(phone, value, seen, prompt["index"], overrule=blocked).ok
    assert len(kinds) > 1


def test_a_rule_is_overruled_only_when_asked_and_the_log_says_so(serve):
    phone = serve("timebar").paired()
    blocked = next(one for one in phone.fight["prompts"][0]["options"] if one["blocked"])
    assert blocked["blocked"] in answer(phone, blocked["key"]).error
    assert answer(phone, blocked["key"], overrule=True).ok
    lines = phone.get("log").ok["lines"]
    assert any(line["ruling"] and "overrules" in line["text"] for line in lines)


COMMANDS = {
    "area 5 1 2 half 3": ("area", {"who": [1, 2, 3], "amount": 5, "half": [3]}),
    "hurt 'Rat king' 5": ("hurt", {"who": [5], "amount": 5}),
    "heal 'Rat king' 2": ("heal", {"who": [5], "amount": 2}),
    "tag Tamsin prone for 2": ("tag", {"who": [1], "name": "prone", "count": 2}),
    "tag Ælin shy until end Tamsin": (
        "tag",
        {"who": [3], "name": "shy", "until": {"turn": 1, "edge": "end"}},
    ),
    "untag Tamsin prone": ("untag", {"who": [1], "name": "prone"}),
    "add Bat hp=2 initiative=1": ("add", {"fields": {"name": "Bat", "hp": 2, "initiative": 1}}),
    "remove Grükuk": ("remove", {"who": [2]}),
    "hide 'Rat king'": ("hide", {"who": [5]}),
    "reveal 'Cellar ooze'": ("reveal", {"who": [10]}),
    "move D'Arcy after Tamsin": ("move", {"who": [4], "after": 1}),
    "react Ælin": ("call", {"errand": "react", "who": 3}),
    "level full": ("scene", {"field": "level", "value": "full"}),
    "timer 30": ("scene", {"field": "timer", "value": 30}),
    "call temporary": ("call", {"errand": "temporary"}),
    "pace brisk": ("scene", {"field": "pace", "value": "brisk"}),
    "end": ("end", {}),
}


def test_a_tap_does_what_its_command_does(serve, tmp_path):
    tapped, typed = serve(), serve(data=tmp_path / "typed")
    thumb, keyboard = tapped.paired(), typed.paired()
    for line, (do, fields) in COMMANDS.items():
        assert thumb.correct(do, **fields).ok
        assert keyboard.post("command", fight=1, line=line).ok
        assert tapped.rig.game.now.frame == typed.rig.game.now.frame, line
    elsewhere = {*commands.ANSWERS, "set", "house", "amend"}  # The dock, the forms and the log.
    assert {line.split()[0] for line in COMMANDS} | elsewhere == set(commands.USAGE)
    assert "hardware" in keyboard.post("command", fight=1, line="press gm menu").error


def test_undo_names_a_secret_to_the_gm_alone(table):
    phone = table.paired()
    phone.correct("hurt", who=[phone.id("Cellar ooze")], amount=3)
    assert "Cellar ooze" in phone.post("step", frame=phone.fight["frame"], way="undo").ok["told"]
    assert "ooze" not in table.on(lambda rig: rig.text)
    assert phone.post("step", frame=phone.fight["frame"], way="redo").ok
    assert table.stats("Cellar ooze")["hp"] == 19


def test_a_raised_hand_is_shown_and_granted(table):
    phone = table.paired()
    table.do("press seat2 a")
    assert phone.fight["hands"] == [2]
    assert phone.correct("call", errand="react", who=2).ok
    assert phone.fight["hands"] == []


def test_the_gm_gets_every_turn_of_a_crowd_and_the_log_by_pages(serve):
    table = serve(fight({"name": "Rat", "count": 200, "initiative": 1}))
    phone = table.paired()
    assert len(phone.fight["rows"]) == 200
    table.do("hurt 'Rat 1' 1", "hurt 'Rat 2' 2", "hurt 'Rat 3' 3")
    log = phone.get("log?lines=2").ok
    assert [line["text"][:5] for line in log["lines"]] == ["Rat 3", "Rat 2"] and log["more"]


def test_an_edit_is_made_whole_or_not_at_all(table):
    phone = table.paired()
    assert "damage" in edit(phone, "Tamsin", ac=20, damage="lots").error
    assert "name" in edit(phone, "Tamsin", ac=20, name="Ælin").error
    assert table.stats("Tamsin")["ac"] == 16
    assert edit(phone, "Tamsin", ac=None, hp=3, seat=None).ok
    assert "ac" not in table.stats("Tamsin") and table.stats("Tamsin")["hp"] == 3
    assert edit(phone, None, criticals=False).ok
    assert table.rig.game.now.fight.house.criticals is False


def test_an_edit_never_overwrites_what_play_has_changed_meanwhile(table):
    phone = table.paired()
    form = {"fight": 1, "who": 1, "was": phone.get("sheet/1").ok["values"]}
    table.do("hurt Tamsin 4")
    assert "hp changed" in phone.post("edit", changes={"hp": 23}, **form).error
    assert phone.post("edit", changes={"ac": 9}, **form).ok
    assert table.stats("Tamsin")["hp"] == 20


def test_the_weapon_in_hand_can_be_renamed(serve):
    ann = {"name": "Ann", "initiative": 1, "weapons": ["axe", "bow"], "wielding": "bow"}
    table = serve(fight(ann, system="openrpg"))
    assert edit(table.paired(), "Ann", weapons=["axe", "sling"], wielding="sling").ok
    assert table.stats("Ann")["wielding"] == "sling"


def test_a_move_on_the_page_starts_the_timers_of_a_resumed_fight(serve):
    serve(fight({"name": "Ann", "initiative": 1}, timer=5)).close()
    table = serve(None)
    token, _ = table.site.pairing.ask("", "")
    table.site.pairing.let_in(*table.site.pairing.requests())
    phone = table.stranger()
    phone.cookie = f"turnlight-{table.port}={token}"
    table.do("wait 9")
    assert "time" not in table.rig.ears.heard
    assert answer(phone, "done").ok
    table.do("wait 9")
    assert "time" in table.rig.ears.heard


def test_a_tag_called_hidden_does_not_mark_a_row_as_unseen(serve):
    rogues = {"name": "Rogue", "count": 2, "mob": True, "tags": ["hidden"], "initiative": 9}
    lurkers = {"name": "Lurker", "count": 2, "mob": True, "hidden": True, "initiative": 5}
    rows = serve(fight(rogues, lurkers)).paired().fight["rows"]
    assert [(row["badge"], row["hidden"]) for row in rows] == [("R", False), ("?", True)]
