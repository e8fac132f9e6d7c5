"""Backups as bytes, for tests that carry one from folder to folder."""

from io import BytesIO

from turnlight_device.operations import backing_up, restoring


def backup(data, fights=True):
    backing_up.backup(data, file := BytesIO(), data, data if fights else None)
    return file.getvalue()


def preview(content, data):
    with restoring.opened(BytesIO(content), data) as found:
        return restoring.preview(found, data)


def restore(content, data, saves=None, take=None):
    """`take` answers every conflict."""
    asked = [] if take is None else [one for one in preview(content, data) if one.age == "conflict"]
    with restoring.opened(BytesIO(content), data) as found:
        return restoring.restore(found, data, dict.fromkeys(asked, take), saves)
