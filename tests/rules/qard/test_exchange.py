import pytest

from tests.rules.playing import Play, npc, pc
from tests.rules.qard.tables import blocked, declared, hero, real, thug
from turnlight_rules.view import View

LEVELS = ["turns", "books", "full"]
CAST = [
    hero("Ann", intellect=3, seat=2),
    hero("Bo", intellect=9, seat=1),
    thug("Imp", intellect=5, agility=2),
    thug("Orc", intellect=5, agility=6),
]


def marks(play):
    view = View(play.moment)
    return {row.name: row.mark for row in view.rows(play.moment.frame.prompts[0])[0]}


@pytest.mark.parametrize("dice", ["device", "real"])
@pytest.mark.parametrize("level", LEVELS)
def test_next_walks_bare_sheets_through_whole_exchanges(level, dice):
    play = Play(pc("Ann", dice=dice), npc("Imp"), npc("Orc"), system="qard", level=level)
    assert play.do("hurt Ann 3", "hurt Imp 2").turns(7) == ["Ann", "Imp", "Orc"] * 2 + ["Ann"]
    assert play.gm["round"] == 3


@pytest.mark.parametrize("level", LEVELS)
def test_tags_run_by_turns_as_in_any_system(level):
    play = Play(*CAST, system="qard", level=level).do("tag Imp prone for 1")
    play.turns(3)
    assert play.tags("Imp") == ["prone"]
    assert play.do("next").tags("Imp") == []


@pytest.mark.parametrize(
    ("order", "names"),
    [
        ("intellect", "Bo Orc Imp Ann"),
        ("team", "Orc Imp Bo Ann"),
        ("pcs first", "Bo Ann Imp Orc"),
        ("npcs first", "Imp Orc Bo Ann"),
    ],
)
def test_the_order(order, names):
    assert Play(*CAST, system="qard", house={"order": order}).turns(4) == names.split()


def test_round_the_table_an_ambusher_goes_first():
    play = Play(*CAST, thug("Bat", early=True), system="qard", house={"order": "pcs_first"})
    assert play.gm["order"] == ["Bat", "Bo", "Ann", "Imp", "Orc"]


def test_team_tactics_chosen_at_the_draw_have_the_whole_exchange():
    play = Play(*CAST, system="qard").do("call initiative", "answer team")
    assert play.turns(5) == ["Orc", "Imp", "Bo", "Ann", "Orc"]


def test_late_joiners_and_edits_never_move_the_marker():
    play = Play(*CAST, system="qard").do("next", "add Elf intellect=20", "set Ann intellect 30")
    assert play.turns(5) == ["Orc", "Ann", "Imp", "Ann", "Elf"]


def test_npcs_seal_first_and_stay_secret_while_pcs_declare_at_once():
    play = real(*CAST, thug("Spy", hidden=True)).answer("Declare")
    assert (play.table["waiting"], play.table["active"]) == (["Imp", "Orc"], None)
    play.answer("Dodge", "Block")
    assert play.table["waiting"] == ["Ann", "Bo"]
    play.answer("Block")
    assert marks(play) == {"Ann": "ready", "Bo": "waiting", "Imp": "ready", "Orc": "ready"}
    headline = View(play.moment).headline(None)
    assert (headline.corner, headline.card) == ("Exchange 1 · Declare", "5")
    assert not any(row.note for row in View(play.moment).rows()[0])
    play.answer("Attack")
    notes = {row.name: row.note for row in View(play.moment).rows()[0]}
    assert notes == {"Ann": "block", "Bo": "attack", "Imp": "", "Orc": ""}
    assert "dodge" not in play.log(gm=False)


def test_foes_can_repeat_their_last_intentions():
    play = declared(real(hero(), thug()), ["Block"], ["Attack"]).do("next", "next")
    play.answer("agility-1", "Foes repeat")
    assert play.fight.state.plan(play["Thug"]).declared == "block"


def changing(card):
    play = declared(real(hero(), thug()), ["Attack"], ["Dodge"])
    assert blocked(play, "attack") == "dodge was declared: change it first"
    return play.do("act change").answer(card)


def test_a_change_takes_a_challenging_agility_action_and_is_a_level_harder():
    play = changing("strength-7").do("act attack Thug", "answer agility-9")
    assert "against 17 (4 easy, +4 changed action" in play.log()


def test_a_failed_change_loses_the_action_and_may_cost_the_next():
    play = changing("strength-6").answer("Off balance")
    assert play.gm["active"] == "Thug"
    play.do("next", "answer agility-1", "act attack Thug", "answer agility-9")
    assert "against 13 (4 easy, +4 off balance" in play.log()
    assert play.tags("Ann") == []


def test_one_who_falls_loses_the_declared_action():
    play = declared(real(*CAST), ["Attack"] * 2, ["Attack"] * 2).do("hurt Orc 30")
    assert play.turns(3) == ["Bo", "Imp", "Ann"]


@pytest.mark.parametrize("level", LEVELS)
def test_contingent_passes_keep_the_order_until_none_is_left(level):
    cast = hero(contingent_actions=1), thug("Imp", intellect=5), thug(contingent_actions=2)
    play = Play(*cast, system="qard", level=level)
    assert play.turns(6) == ["Ann", "Imp", "Thug", "Ann", "Thug", "Thug"]
    assert play.gm["round"] == 2


def test_the_gm_can_grant_a_contingent_action():
    play = real(hero(), thug()).do("answer Skip", "react Thug", "answer Contingent")
    assert play.turns(4) == ["Ann", "Thug", "Thug", "Ann"]


def test_surprise_is_an_easy_intellect_action_against_the_lowest_agility():
    play = real(*CAST, surprise=True, narrator="").answer("PCs", "willpower-5b")
    play.answer("agility-7", "agility-3")
    assert "scores 10 (3 intellect, +7 cards) against 11" in play.log()
    assert (play.tags("Ann"), play.tags("Bo")) == (["surprised"], [])
    assert play.turns(7) == ["Bo", "Orc", "Imp", "Bo", "Orc", "Imp", "Ann"]


def test_the_surprised_may_defend():
    play = declared(real(hero(surprised=True), thug()), ["Attack"], ["Dodge"])
    assert "Ann dodges Thug" in play.do("act attack Ann", "answer strength-3").log()


def test_timed_events_come_up_in_their_wrap_up():
    play = real(hero(), house={"timed": [{"name": "The bridge falls", "exchange": 2}]})
    play.do("call timed").answer("A fire ignites", 1).do("next")
    assert "fire" not in play.log(gm=False)
    play.do("next")
    assert play.table["prompt"]["text"] == "The bridge falls · A fire ignites"
    assert play.do("next").gm["round"] == 3


def test_an_event_is_offered_when_it_points_at_a_calling():
    play = real(hero(calling="warden"), narrator="strength-1").do("next")
    assert play.prompt.hint == "A door jams: it calls Ann"
    play.answer("Invoke", "Ignore")
    assert [(tag.name, tag.lasting) for tag in play["Ann"].tags] == [("ignored calling", True)]


def test_the_narrator_can_invoke_any_event_early():
    play = real(hero(), narrator="strength-1").do("call event", "answer Invoke")
    assert "Event: A door jams" in play.log()


def test_the_next_exchange_offers_to_end_a_fight_that_is_won():
    play = real(hero(), thug()).do("hurt Thug 30", "next").answer("agility-1", "End fight")
    assert play.gm["over"]
