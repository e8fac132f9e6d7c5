"""The standard round stays within its counts."""

from statistics import mean

import pytest

from tests.bench.standard_fights import COLUMNS, FIRST_ROUND_EXTRA, TARGETS
from tests.bench.standard_round import play

ROWS = ["classic", "openrpg", "dicepool", "timebar", "qard"]


@pytest.mark.parametrize("column", COLUMNS)
@pytest.mark.parametrize("row", ROWS)
def test_a_brisk_round(tmp_path, row, column):
    runs, target = play(tmp_path, row, column, "brisk"), TARGETS[row][list(COLUMNS).index(column)]
    assert mean(run.gm + run.players for run in runs) <= target
    assert mean(run.first for run in runs) <= target + FIRST_ROUND_EXTRA
