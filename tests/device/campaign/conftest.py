import shutil
from pathlib import Path

import pytest

from tests.device.rig import Rig
from turnlight_device.campaign.store import Campaigns
from turnlight_device.files.library import Library

SAMPLES = Path(__file__).parent / "samples"
FORD = {"name": "The ford", "combatant": [{"name": "raider", "count": 2}]}


@pytest.fixture
def data(tmp_path):
    """The sample campaign and one prepared encounter, where the command line looks."""
    (tmp_path / "data" / "campaigns").mkdir(parents=True)
    shutil.copy(SAMPLES / "campaign-v1.toml", tmp_path / "data" / "campaigns" / "salt-road.toml")
    Library(tmp_path / "data").save(FORD)
    return tmp_path / "data"


@pytest.fixture
def campaigns(data):
    return Campaigns(data)


@pytest.fixture
def rig(data):
    """In the first round of The ford."""
    return Rig(data).choose("The ford").press("a")
