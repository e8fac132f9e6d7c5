import pytest

from tests.rules.dicepool.duel import duel, foe
from tests.rules.playing import Play
from turnlight_rules.errors import BadFile
from turnlight_rules.summary import Pips
from turnlight_rules.view import View


@pytest.mark.parametrize(
    ("ana", "house", "message"),
    [
        ({"agility": 60, "perception": 60}, {}, "agility \\+ perception is 120 dice"),
        ({"skills": {"dodge": 101}}, {}, "skills.dodge.*limit of 100"),
        ({"parts": {"hull": 5}, "locations": ["hull"] * 9}, {}, "locations needs 10"),
        ({"parts": {"hull": 5}, "cockpit": "hul"}, {}, "cockpit.*did you mean 'hull'"),
        ({}, {"locations": ["head"]}, "locations needs 10"),
        ({}, {"costs": {"relaod": 2}}, "did you mean 'reload'"),
        ({}, {"effects": {"legs": []}}, "'legs' is empty"),
        ({}, {"hit_efects": True}, "did you mean 'hit_effects'"),
    ],
)
def test_a_broken_file_is_refused_by_name(ana, house, message):
    with pytest.raises(BadFile, match=message):
        duel(ana, **house)


def test_the_demo_starts_with_no_question():
    assert Play.demo("dicepool").table["prompt"]["who"] == "Vesna"


def screen(play, gm=False):
    view, prompt = View(play.moment, gm=gm), play.moment.frame.prompts[0]
    return view.headline(prompt), {row.name: row for row in view.rows(prompt)[0]}


def test_the_screen_shows_pips_ease_ammunition_field_and_defence_penalty():
    play = duel({"field": 3}, {"field": 7, "tags": ["dodging"]}).do("act attack Bo").answer(0, 0)
    headline, rows = screen(play)
    assert headline.pips == (Pips(2, 3, "actions"),)
    assert headline.facts == ("Ease 5", "Gun 9/10", "field 3")
    assert rows["Ana"].note == "field 3 · ammo 9"
    assert (rows["Bo"].tags, rows["Bo"].note) == (("dodging −1",), "")
    assert screen(play, gm=True)[1]["Bo"].note == "field 7 · ammo 10"


def test_the_headline_keeps_the_tags_of_whoever_acts():
    assert screen(duel({"tags": ["blind"]}))[0].facts[-1] == "blind"


def test_a_cone_is_told_in_short():
    play = duel(None, {"field": 5}, foe("Cy")).do("act auto").answer("All foes", 5)
    assert View(play.moment).news() == "Bo's field holds (5 against 3) · Cy takes 2 (5 against 3)"


def test_an_npc_shows_its_actions_but_not_its_sheet():
    headline, _ = screen(duel(None, {"field": 7}).do("next", "act attack Ana").answer(0))
    assert (headline.pips, headline.facts) == ((Pips(2, 3, "actions"),), ("Ease −1",))
