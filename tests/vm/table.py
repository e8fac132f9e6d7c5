"""The service in a running guest, worked and watched as a person at the table would."""

import json
import shlex

from PIL import ImageChops

from tests.vm.qemu import FOLDER, Qemu
from turnlight_device.gear.encoders import CONSOLE_ORDER

TABLE_FILE = "/etc/turnlight/table.toml"
DATA = "/var/lib/turnlight"


def same(one, other):
    return one.size == other.size and not ImageChops.difference(one, other).getbbox()


class Table(Qemu):
    def wait_for_service(self):
        self.call("until", "systemctl is-active --quiet turnlight", 180)

    def service(self, name):
        return self.shell(f"systemctl show turnlight --value --property={name}").strip()

    def restart(self, after=":"):
        """Stop the table, run a command, and start it."""
        self.shell(f"set -e; systemctl stop turnlight\n{after}\nsystemctl start turnlight")

    def start_fight(self, encounter=None):
        """From the text of its file, or else the OpenRPG demo, which A alone plays."""
        source, script = "--demo openrpg", "level full\\npace brisk\\n"
        if encounter:
            source, script = "/tmp/fight.toml", ""
            self.shell(f"echo {shlex.quote(encounter)} >{source}")
        play = f"sudo -u turnlight turnlight play {source} --seed 1 --json"
        self.restart(f"cd /; printf '{script}' | {play} >/dev/null")

    def stored_fight(self):
        """As JSON, from a copy, since the service has the folder."""
        copy = f"rm -rf /tmp/copy; cp -r {DATA} /tmp/copy"
        return json.loads(self.shell(f"{copy}; turnlight play --json --gm --data /tmp/copy"))

    def doctor(self, flags=""):
        """Each status, with the words of the checks that have it."""
        said = self.shell(f"cd /home/gm; sudo -u gm turnlight doctor --json {flags} 2>log", None)
        found = {}
        for check in json.loads(said)["checks"]:
            by_name = found.setdefault(check["status"], {})
            by_name[check["name"]] = f"{check['detail']} / {check['fix']}"
        return found

    def plug_console(self):
        self.wait_for_service()
        self.call("plug_input", "console", "encoder")
        self.wait_until_opened()

    def wait_until_opened(self, devices=1):
        """By the process that reads the encoders."""
        ours = "/sys/fs/cgroup/system.slice/turnlight.service/cgroup.procs"
        helper = f"/proc/$(grep -vx {self.service('MainPID')} {ours})/fd"
        self.call("until", f"[ $(ls -l {helper} | grep -c /dev/input/event) -ge {devices} ]", 60)
        self.call("pause", 1)

    def press(self, *keys):
        """On the console's encoder. Returns the picture once it has changed and come to rest."""
        return self.change(lambda: self.call("tap", "console", *map(CONSOLE_ORDER.index, keys)))

    def change(self, cause):
        before = self.at_rest()
        cause()
        self.next_picture(before)
        return self.at_rest()

    def next_picture(self, before, seconds=20):
        for _ in range(seconds * 20):
            if not same(picture := self.screenshot(), before):
                return picture
            self.call("pause", 0.05)
        before.save(FOLDER / "unchanged.png")
        raise AssertionError("the screen never changed: see build/vm/unchanged.png")

    def at_rest(self):
        picture = self.screenshot()
        while True:
            self.call("pause", 1)
            if same(before := picture, picture := self.screenshot()):
                return before
