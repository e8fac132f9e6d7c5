"""For the installer: checks a table file, and prints what it needs of the Pi."""

import sys
from pathlib import Path

from turnlight_device.pi.table_file import read_table
from turnlight_rules.errors import BadFile

if __name__ == "__main__":
    try:
        build = read_table(Path(sys.argv[1]))
    except BadFile as error:
        sys.exit(str(error))
    needs = [f"{bus}={'on' if on else 'off'}" for bus, on in build.buses().items()]
    if build.has_hdmi():
        needs.append("hdmi=only" if len(build.panels) == 1 else "hdmi=also")
    print(*needs)
