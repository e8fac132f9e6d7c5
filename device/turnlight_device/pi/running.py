"""Those of `doctor`'s checks that ask the service, which holds the hardware while it runs."""

from collections.abc import Iterator

from turnlight_device.pi.build import Build
from turnlight_device.pi.findings import Finding
from turnlight_device.pi.machine import STATUS_FILE, Machine
from turnlight_device.pi.panel_findings import judge
from turnlight_device.pi.status import Status, read_status

INSTALL = "sudo hardware/install.sh"
LOG = "journalctl -u turnlight says more"
RESTART = "sudo systemctl restart turnlight"
PATIENCE = 60.0  # For a table that is still starting.


def ask_the_table(machine: Machine, build: Build) -> Iterator[Finding]:
    try:
        status = _settled_status(machine)
    except PermissionError:
        fix = "log in again, to join the group turnlight; or run sudo turnlight doctor"
        yield Finding("table", "fault", "you may not read the running table's faults", fix)
        return
    if status is None:
        yield Finding("table", "fault", "it runs, but says nothing", f"{RESTART}; {LOG}")
    elif status.stopped_by:
        yield Finding("table", "fault", f"it has stopped: {status.stopped_by}", LOG)
    else:
        for fault in status.faults:
            yield Finding(fault.part, "fault", fault.detail, fault.fix)
        if status.build != repr(build):
            yield Finding("table", "warning", "it runs with an earlier table.toml", INSTALL)
        for spec, health in status.panels:
            yield from judge(spec, health)


def _settled_status(machine: Machine) -> Status | None:
    """This run's, once each panel has drawn or failed."""
    give_up = machine.clock.monotonic() + PATIENCE
    while True:
        status = read_status(machine.path(STATUS_FILE))
        if status and status.invocation != machine.invocation:
            status = None
        settled = status and all(one.working or one.failures for _, one in status.panels)
        if settled or machine.clock.monotonic() >= give_up:
            return status
        machine.clock.sleep(0.25)


def check_service(machine: Machine) -> Finding:
    if not machine.installed:
        return Finding("service", "warning", "not installed, so nothing starts at boot", INSTALL)
    if not machine.enabled:
        return Finding("service", "fault", "won't start at boot", "sudo systemctl enable turnlight")
    state = machine.service("SubState", "NRestarts")
    if state.get("SubState", "").startswith(("auto-restart", "failed")):
        return Finding("service", "fault", "it fails, and is started again and again", LOG)
    if not machine.running:
        fix = "sudo systemctl start turnlight"
        return Finding("service", "warning", "starts at boot, but is stopped now", fix)
    if restarts := int(state.get("NRestarts", 0)):
        return Finding("service", "warning", f"running; restarts after a failure: {restarts}", LOG)
    return Finding("service", "ok", "running, and starts at boot")
