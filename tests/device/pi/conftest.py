from tests.device.pi.fake_pi import fake_pi  # noqa: F401
from tests.device.pi.sound_table import sound_table  # noqa: F401
