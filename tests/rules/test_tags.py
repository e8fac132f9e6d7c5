"""An effect ends on the named turn, never at the top of the round."""

import random

import pytest

from tests.rules.playing import Play, npc
from turnlight_rules.errors import Refused
from turnlight_rules.view import View

pytestmark = pytest.mark.parametrize("system", ["classic", "openrpg"])


def at_b(system):
    everyone = (npc(name, initiative=9 - n, hp=5) for n, name in enumerate("ABCD"))
    return Play(*everyone, system=system).do("next")


def turns_worn(play, name="A"):
    """The turns, from the present one, during which the tag is on."""
    turns = ""
    while "hexed" in play.tags(name) and len(turns) < 20:
        turns += play.turns(1)[0]
    return turns


@pytest.mark.parametrize(
    ("duration", "turns"),
    [
        ("until start C", "B"),
        ("until end C", "BC"),
        ("until start A", "BCD"),
        ("until end A", "BCDA"),
        ("until start B", "BCDA"),
        ("until end B", "BCDAB"),
        ("for 1", "BCDA"),
        ("for 2", "BCDABCDA"),
        ("", "BCDA" * 5),
    ],
)
def test_durations(system, duration, turns):
    assert turns_worn(at_b(system).do(f"tag A hexed {duration}")) == turns


@pytest.mark.parametrize("how", ["remove {}", "hurt {} 5"])
@pytest.mark.parametrize(
    ("duration", "lost", "turns"),
    [("until start D", "D", "BC"), ("until end D", "D", "BC"), ("until end C", "C", "B")],
)
def test_if_the_named_one_goes_it_ends_where_their_turn_would_have_come(
    system, duration, lost, turns, how
):
    assert turns_worn(at_b(system).do(f"tag A hexed {duration}", how.format(lost))) == turns


def test_a_count_goes_on_after_the_turn_it_began_in_is_removed(system):
    assert turns_worn(at_b(system).do("tag A hexed for 2", "remove B")) == "CDACDA"


def test_it_follows_the_named_turn_when_that_moves(system):
    assert turns_worn(at_b(system).do("tag A hexed until start C", "move C after D")) == "BD"


def test_it_ends_though_the_named_one_left_before_having_a_place(system):
    play = at_b(system).do("add E dice=real", "tag A hexed until end E", "remove E")
    assert turns_worn(play) == "BCD"


def test_going_back_a_turn_restores_it_with_its_count(system):
    play = at_b(system).do("tag A hexed for 1", "next", "next", "next")
    before = play.moment
    assert play.do("next").tags("A") == []
    assert "A: hexed ends" in play.log()
    play.moment = before
    assert turns_worn(play) == "A"


@pytest.mark.parametrize("ends", [("for 2", "until end C"), ("until end C", "for 2")])
def test_tagging_again_gives_one_tag_the_later_end(system, ends):
    play = at_b(system).do(f"tag A hexed {ends[0]}", f"tag A HEXED {ends[1]}")
    assert (play.tags("A"), turns_worn(play)) == (["hexed"], "BCDABCDA")


def test_the_screen_counts_rounds_down(system):
    play = at_b(system).do("tag B hexed for 3", *["next"] * 4)
    assert View(play.moment).rows()[0][0].tags == ("hexed 2",)


def test_each_of_a_mob_counts_for_itself(system):
    play = at_b(system).do("add Rat count=3 mob=true initiative=0", "tag Rat hexed for 2")
    assert turns_worn(play, "Rat 3") == "BCDRatABCDRatA"


def test_untag(system):
    play = at_b(system).do("tag A 'On fire'", "untag A 'on FIRE'")
    assert play.tags("A") == []
    with pytest.raises(Refused, match="has no tag 'on fire'"):
        play.do("untag A 'on fire'")


@pytest.mark.parametrize("seed", range(4))
def test_any_mix_of_durations_ends_when_arithmetic_says(system, seed):
    rng, play, ends = random.Random(seed), at_b(system), {}
    for now in range(1, 40):  # Turn `now` belongs to "ABCD"[now % 4].
        named, rounds = rng.randrange(4), rng.randint(1, 3)
        their_next = now + 1 + (named - now - 1) % 4
        duration, ends[f"t{now}"] = rng.choice(
            [
                (f"for {rounds}", now + 4 * rounds),
                (f"until start {'ABCD'[named]}", their_next),
                (f"until end {'ABCD'[named]}", their_next + 1),
            ]
        )
        play.do(f"tag A t{now} {duration}", "next")
        assert play.tags("A") == [name for name, end in ends.items() if end > now + 1]
