"""JSON read a piece at a time, so that a large export costs little more than its own size."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
from msgspec import Raw

from turnlight_device.files.found import TOO_DEEP, line_at
from turnlight_rules import limits
from turnlight_rules.errors import Refused

_KEYS = 100_000  # Of the objects that are opened with `members`, together.
_VALUES = 300_000  # In one piece that is read whole.
_LISTED = 2_000_000  # In a list that is read an item at a time.
_CHUNK = 1 << 20


class _Key:
    """A type of our own, so that msgspec lets us count the keys as it meets them."""

    def __init__(self, text: str) -> None:
        self.text = text


class Pieces:
    def __init__(self) -> None:
        self._keys = 0
        self._decoder = msgspec.json.Decoder(dict[_Key, Raw], dec_hook=self._key)

    def members(self, source: bytes | Raw) -> dict[str, Raw]:
        """An object's values, still unread, by their keys."""
        with _explained(source):
            return {key.text: value for key, value in self._decoder.decode(source).items()}

    def _key(self, kind: type, text: str) -> _Key:
        self._keys += 1
        if self._keys > _KEYS:
            raise Refused(f"its keys are over the limit of {_KEYS}")
        return _Key(text)


def elements(source: bytes | Raw) -> list[Raw]:
    """A list's items, still unread."""
    check_values(source, _LISTED)
    with _explained(source):
        return msgspec.json.decode(source, type=list[Raw])


@contextmanager
def _explained(source: bytes | Raw) -> Iterator[None]:
    try:
        yield
    except RecursionError:
        raise Refused(TOO_DEEP) from None
    except msgspec.ValidationError:
        raise Refused("it is JSON, but not an export that Turnlight knows") from None
    except (msgspec.DecodeError, UnicodeError) as error:
        found = re.search(r": (.*) \(byte (\d+)\)", str(error))
        if not found:
            raise Refused("the JSON is cut short; export it again") from None
        line = line_at(bytes(source)[: int(found[2])].decode("latin-1"), int(found[2]))
        raise Refused(f"line {line}: not valid JSON ({found[1]})") from None


def unwrapped(piece: Raw) -> bytes | Raw:
    """The JSON inside a string, if that is what the piece is."""
    if bytes(memoryview(piece)[:1]) != b'"':
        return piece
    return str(_loads(bytes(piece))).encode(errors="replace")


def whole(piece: bytes | Raw) -> Any:
    """Its value, with every key in lower case."""
    check_values(piece)
    return _loads(bytes(piece))


def check_values(piece: bytes | Raw, most: int = _VALUES) -> None:
    view, values = memoryview(piece), 0
    for start in range(0, len(view), _CHUNK):
        values += sum(map(bytes(view[start : start + _CHUNK]).count, (b",", b"[", b"{")))
        if values > most:
            raise Refused(f"its values are over the limit of {most}")


def _loads(content: bytes) -> Any:
    try:
        return json.loads(content, object_pairs_hook=_lowered)
    except RecursionError:
        raise Refused(TOO_DEEP) from None
    except (json.JSONDecodeError, UnicodeError):
        raise Refused("it is not valid JSON") from None
    except ValueError:
        raise Refused(f"a number is over the limit of {limits.NUMBER}") from None


def _lowered(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    return {key.casefold(): value for key, value in pairs}
