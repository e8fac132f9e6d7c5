"""The standard round stays within its counts."""

from statistics import mean

import pytest

from tests.bench.phone_players import play_with_phones
from tests.bench.qard_players import QardPlayers
from tests.bench.standard_fights import COLUMNS, FIRST_ROUND_EXTRA, GM_WITH_KNOBS, TARGETS
from tests.bench.standard_round import play, play_with_knobs

ROWS = ["classic", "openrpg", "energy", "engagements", "dicepool", "timebar", "qard"]


@pytest.mark.parametrize("column", COLUMNS)
@pytest.mark.parametrize("row", ROWS)
def test_a_brisk_round(tmp_path, row, column):
    runs, target = play(tmp_path, row, column, "brisk"), TARGETS[row][list(COLUMNS).index(column)]
    assert mean(run.gm + run.players for run in runs) <= target
    assert mean(run.first for run in runs) <= target + FIRST_ROUND_EXTRA


def test_a_tapped_exchange_costs_no_more_than_choosing_from_a_dealt_hand(tmp_path, monkeypatch):
    def inputs(column, way):
        with monkeypatch.context() as patch:
            patch.setattr(QardPlayers, way, True)
            return mean(run.gm + run.players for run in play(tmp_path, "qard", column, "brisk"))

    assert inputs("device dice", "choosing") >= inputs("real dice", "reader")


@pytest.mark.parametrize("row", TARGETS)
def test_with_a_knob_at_each_seat_the_gm_dials_for_nobody(tmp_path, row):
    assert max(run.gm for run in play_with_knobs(tmp_path, row)) <= GM_WITH_KNOBS


@pytest.mark.parametrize("row", TARGETS)
def test_with_a_phone_at_each_seat_the_gm_dials_for_nobody(tmp_path, row):
    assert max(run.gm for run in play_with_phones(tmp_path, row)) <= GM_WITH_KNOBS
