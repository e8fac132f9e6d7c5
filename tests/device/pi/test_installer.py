"""Runs install.sh on a fake root. Its PATH holds only text tools, and stand-ins for the rest."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from turnlight_device.pi import machine
from turnlight_device.pi.presets import PRESETS

HARDWARE = Path(__file__).parents[3] / "hardware"
SCRIPT = HARDWARE / "install.sh"
TOOLS = "basename cat chmod cp dirname find grep ln mkdir mktemp mv readlink rm sed sha256sum sort"
RECORDED = "apt-get chown groupdel userdel usermod"
CONFIG = "dtparam=i2c_arm=on\ndtoverlay=vc4-kms-v3d\n\n[cm4]\notg_mode=1\n"
CMDLINE = "console=serial0,115200 console=tty1 root=PARTUUID=1234-02 rootwait\n"
# The service starts unless its version was built to fail, and then it spoils the saves first.
SYSTEMCTL = """echo systemctl "$@" >> "$LOG"
case "$1 $2" in
get-default*) echo "${TARGET:-graphical.target}";;
is-active*) [ -z "$STOPPED" ];;
"stop turnlight.service") [ ! -e "$TURNLIGHT_ROOT/opt/turnlight/broken" ] ||
    kill -"${SIGNAL:-0}" $PPID;;
"restart turnlight.service") [ ! -e "$TURNLIGHT_ROOT/opt/turnlight/broken" ] || {
    cd "$TURNLIGHT_ROOT/var/lib/turnlight"; echo converted > fights; echo > fights-wal
    false; };;
esac"""
VENV_PYTHON = """case "$2 $3" in
"pip install") echo pip "$@" >> "$LOG"; [ -z "$HANG_UP" ] || kill -HUP $PPID; exit "${PIP:-0}";;
"-m turnlight_device") exit "${PLAY:-0}";;
esac
exec PYTHON "$@"
"""
MAKE_VENV = """rm -rf "$5"; mkdir -p "$5/bin"; cp "$PATH/venv-python" "$5/bin/python"
[ -z "$BROKEN" ] || echo > "$5/broken"
"""
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the installer is for Linux")


def script(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)


@pytest.fixture
def install(pi, tmp_path):
    tools, log = tmp_path / "bin", tmp_path / "calls"
    for name in RECORDED.split():
        script(tools / name, f'echo {name} "$@" >> "$LOG"')
    for name in [*TOOLS.split(), "xargs"]:
        (tools / name).symlink_to(shutil.which(name))
    script(tools / "sync", "")
    script(tools / "id", 'echo "${FAKE_UID:-0}"')
    script(tools / "dpkg-query", 'grep -q "install .*$4" "$LOG" && echo installed')
    script(tools / "useradd", 'echo useradd "$@" >> "$LOG"')
    script(tools / "getent", 'case $2 in turnlight) grep -q useradd "$LOG";; render) false;; esac')
    python = shlex.quote(sys.executable)
    script(tools / "venv-python", VENV_PYTHON.replace("PYTHON", python))
    script(tools / "systemctl", SYSTEMCTL)
    script(tools / "dpkg", 'echo "${ARCHITECTURE:-arm64}"')
    script(tools / "apt-cache", '[ -z "$PLAIN_DEBIAN" ]')
    script(pi.root / "usr/bin/python3", MAKE_VENV)
    pi.put("etc/os-release", "VERSION_CODENAME=trixie\n")
    pi.put("run/systemd/system/up")
    pi.put("boot/firmware/config.txt", CONFIG)
    pi.put("boot/firmware/cmdline.txt", CMDLINE)
    log.touch()

    def install(*args, status=0, **env):
        env = os.environ | {"SUDO_USER": "gm", "LOG": str(log)} | env
        env |= {"PATH": str(tools), "TURNLIGHT_ROOT": str(pi.root)}
        before = log.read_text()
        command = ["/usr/bin/env", "--default-signal", SCRIPT, *args]  # Even under nohup.
        done = subprocess.run(command, env=env, text=True, capture_output=True)
        assert done.returncode == status, done.stderr
        return done.stdout + done.stderr, log.read_text().removeprefix(before)

    return install


def files(pi):
    found = (path for path in pi.root.rglob("*") if path.is_file())
    return {str(path.relative_to(pi.root)): path.read_text() for path in found}


def test_install_repeat_and_uninstall(pi, install):
    bare = files(pi)
    said, calls = install("--preset", "Console")
    assert "sudo reboot" in said
    assert "python3-pygame" in calls and "useradd --system" in calls
    assert "usermod -aG spi turnlight" in calls and "render" not in calls
    assert "systemctl enable turnlight.service turnlight-power-off.path" in calls
    installed = files(pi)
    added = installed["boot/firmware/config.txt"].removeprefix(CONFIG).splitlines()
    assert added[1:5] == ["[all]", "dtparam=spi=on", "dtparam=i2c_arm=off", "enable_uart=0"]
    assert installed["boot/firmware/cmdline.txt"] == "console=tty1 root=PARTUUID=1234-02 rootwait\n"

    said, calls = install()
    assert files(pi) == installed
    assert "reboot" not in said and "systemctl restart" in calls
    assert "apt-get" not in calls and "useradd" not in calls and "pip" not in calls

    pi.put("var/lib/turnlight/fights", "precious")
    install("--uninstall")
    table = "etc/turnlight/table.toml"
    assert files(pi) == bare | {"var/lib/turnlight/fights": "precious", table: installed[table]}
    install("--uninstall", "--purge")
    assert files(pi) == bare


def test_another_preset_keeps_the_old_file_and_frees_the_buses(pi, install):
    own = 'preset = "console"\npanel.rotate = 180\n'
    pi.put("etc/turnlight/table.toml", own)
    install("--preset=console")
    assert files(pi)["etc/turnlight/table.toml"] == own
    install("--preset", "no-solder")
    now = files(pi)
    assert now["etc/turnlight/table.toml.old"] == own
    assert (now["boot/firmware/config.txt"], now["boot/firmware/cmdline.txt"]) == (CONFIG, CMDLINE)


@pytest.mark.parametrize("args", [[], ["--uninstall", "--purge"]])
def test_a_dry_run_changes_nothing_and_needs_no_root(pi, install, args):
    pi.put("var/lib/turnlight/fights", "precious")
    before = files(pi)
    said, calls = install("--dry-run", *args, FAKE_UID="1000")
    assert "opt/turnlight" in said
    assert (files(pi), calls) == (before, "")


@pytest.mark.parametrize(
    ("args", "env", "gone", "words"),
    [
        ([], {}, None, "with --preset"),
        (["--preset", "con"], {}, None, "unknown preset 'con'"),
        (["--purge"], {}, None, "goes with --uninstall"),
        (["--preset", "console"], {"FAKE_UID": "1000"}, None, "sudo"),
        (["--preset", "console"], {"ARCHITECTURE": "armhf"}, None, "32-bit system"),
        (["--preset", "console"], {}, "boot/firmware/config.txt", "no Raspberry Pi OS"),
        (["--preset", "console"], {}, "etc/os-release", "neither Bookworm nor Trixie"),
    ],
)
def test_refusals_change_nothing(pi, install, args, env, gone, words):
    if gone:
        (pi.root / gone).unlink()
    before = files(pi)
    said, calls = install(*args, status=2, **env)
    assert words in said
    assert (files(pi), calls) == (before, "")


def test_a_bad_table_file_or_failed_download_leaves_the_boot_files_alone(pi, install):
    pi.put("etc/turnlight/table.toml", 'preset = "consol"')
    assert "did you mean 'console'" in install(status=2)[0]
    assert "systemctl" not in install("--preset", "console", status=1, PIP="1")[1]
    assert files(pi)["boot/firmware/config.txt"] == CONFIG


@pytest.mark.parametrize(("plain", "extra"), [("", "[pi-os]"), ("1", "[pi]")])
def test_the_systems_own_lgpio_is_preferred(install, plain, extra):
    calls = install("--preset", "console", PLAIN_DEBIAN=plain)[1]
    assert f"{extra}\n" in calls and ("python3-lgpio" in calls) != bool(plain)
    extras = tomllib.loads((HARDWARE.parent / "pyproject.toml").read_text())["project"]
    assert ("lgpio" in str(extras["optional-dependencies"][extra[1:-1]])) == bool(plain)


def test_a_desktop_is_refused_only_if_it_would_take_the_one_screen(pi, install):
    pi.put("etc/systemd/system/display-manager.service")
    before = files(pi)
    assert "set-default multi-user.target" in install("--preset", "no-solder", status=2)[0]
    assert files(pi) == before
    assert "sudo reboot" in install("--preset", "no-solder", TARGET="multi-user.target")[0]
    pi.put("etc/turnlight/table.toml", 'preset = "console"\npanel = ["epd7in5v2", "hdmi"]')
    assert "Note: the desktop" in install()[0]


@pytest.fixture(params=["first release", "later"])
def in_use(request, pi, install):
    """An older version that runs, with fights. Returns every file, as seen through the link."""
    install("--preset", "no-solder")
    program = pi.root / "opt/turnlight"
    (program / "made-from").write_text("older sources")
    if request.param == "first release":
        folder = program.resolve()
        program.unlink()
        folder.rename(program)
        (program / "made-from").unlink()
    pi.put("opt/turnlight/old-code")
    pi.put("etc/systemd/system/turnlight.service", "the old unit\n")
    pi.put("etc/turnlight/table.toml", '# Mine\npreset = "no-solder"\n')
    pi.put("var/lib/turnlight/fights", "precious")
    return table_in_use(pi)


def table_in_use(pi):
    outside = {name: text for name, text in files(pi).items() if not name.startswith("opt/")}
    return outside | {"program": sorted(os.listdir(pi.root / "opt/turnlight"))}


def test_an_upgrade_changes_only_the_program_and_its_unit(pi, install, in_use):
    install(ARCHITECTURE="armhf")
    now = table_in_use(pi)
    changed = {name for name in now | in_use if now.get(name) != in_use.get(name)}
    assert changed == {"program", "etc/systemd/system/turnlight.service"}
    assert len(os.listdir(pi.root / "opt/turnlight-versions")) == 1


@pytest.mark.parametrize("failure", ["PIP", "PLAY", "HANG_UP", "BROKEN"])
def test_a_failed_upgrade_leaves_the_old_table_running(pi, install, in_use, failure):
    status = {"PIP": 1, "HANG_UP": 130}.get(failure, 2)
    said, calls = install(status=status, **{failure: "1"})
    assert "the old version stays" in said
    assert table_in_use(pi) == in_use
    if failure == "BROKEN":
        assert calls.splitlines()[-1].startswith("systemctl start turnlight.service")
    else:
        assert "systemctl" not in calls
    install()
    assert "old-code" not in table_in_use(pi)["program"]


@pytest.mark.parametrize("signal", ["INT", "HUP", "PIPE"])
def test_putting_the_old_table_back_is_not_cut_short(pi, install, in_use, signal):
    install(status=2, BROKEN="1", SIGNAL=signal)
    assert table_in_use(pi) == in_use


def test_a_table_that_was_not_running_is_not_waited_for(install, in_use):
    assert "restart --no-block" in install(STOPPED="1")[1]


def test_the_script_the_units_and_the_program_agree():
    assert set(re.search('^PRESETS="(.*)"', SCRIPT.read_text(), re.M)[1].split()) == set(PRESETS)
    unit = (HARDWARE / "systemd" / machine.SERVICE).read_text()
    assert f"play --data {machine.DATA} --table {machine.TABLE}\n" in unit
    assert f"TURNLIGHT_STATUS={machine.STATUS_FILE}\n" in unit
    request = re.search("TURNLIGHT_POWER_OFF=(.*)", unit)[1]
    assert f"PathExists={request}\n" in (HARDWARE / "systemd/turnlight-power-off.path").read_text()


@pytest.mark.skipif(not shutil.which("shellcheck"), reason="needs shellcheck")
def test_shellcheck():
    done = subprocess.run(["shellcheck", SCRIPT], text=True, capture_output=True)
    assert (done.returncode, done.stdout) == (0, "")


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd-analyze")
def test_systemd_accepts_the_units(pi):
    units = pi.root / "etc/systemd/system"
    shutil.copytree(HARDWARE / "systemd", units)
    names = [unit.name for unit in units.iterdir()]
    (units / "sysinit.target").write_text("[Unit]\nDefaultDependencies=no\n")
    for program in ("opt/turnlight/bin/turnlight", "bin/rm", "bin/systemctl", "usr/bin/udevadm"):
        script(pi.root / program, "")
    command = ["systemd-analyze", "verify", f"--root={pi.root}", *names]
    done = subprocess.run(command, text=True, capture_output=True)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd-analyze")
def test_the_service_is_confined():
    unit = HARDWARE / "systemd" / machine.SERVICE
    # Exposure out of 100. A service with no confinement scores 96.
    command = ["systemd-analyze", "security", "--offline=true", "--threshold=30", unit]
    done = subprocess.run(command, text=True, capture_output=True)
    assert done.returncode == 0, done.stdout + done.stderr
