import pytest

from tests.rules.playing import Play, npc, pc


@pytest.mark.parametrize("system", ["classic", "openrpg", "energy"])
def test_same_again_never_turns_a_member_of_a_mob_on_itself(system):
    def offered(target):
        rats = npc("Rat", count=2, mob=True, initiative=9)
        play = Play(rats, pc("Ann", initiative=1), system=system).do(f"act attack {target}")
        while (prompt := play.prompt).kind != "turn":
            play.answer(prompt.start if prompt.kind == "number" else prompt.choices[-1].key)
        assert play.prompt.who == play["Rat 2"].id
        return play.prompt.option("again") is not None

    assert offered("Ann") and not offered("Rat 2")
