"""A frame as bytes: MessagePack, less what it shares with an earlier key frame, through zlib.

Any frame opens from two rows, its own and its key's, however long the fight has run.
"""

import zlib
from typing import Any

import msgspec
from msgspec import msgpack
from msgspec.structs import replace

from turnlight_rules.frame import Frame

_encode = msgpack.Encoder().encode
# A part of a snapshot is its bytes, or its position among the key frame's parts.
_decode = msgpack.Decoder(tuple[list[bytes | int], list[bytes | int], Frame]).decode
_PRIMER = 6000  # From each end of the key frame: its first sheets, and its prompts.
_LARGEST = 1 << 26  # A restored frame could be made to unpack without end.


class Damaged(Exception):
    """Part of the save can't be read."""


class KeyFrame:
    """A frame that is stored whole, so that the next ones needn't be."""

    def __init__(self, id: int, packed: bytes) -> None:
        self.id, self.packed = id, packed
        plain = _inflate(packed, b"")
        self.frame = _unpack(plain, [])
        self._parts = [*self.frame.start, *self.frame.now]
        self._positions = {part: at for at, part in enumerate(self._parts)}
        self._primer = plain if len(plain) <= 2 * _PRIMER else plain[:_PRIMER] + plain[-_PRIMER:]

    @staticmethod
    def of(id: int, frame: Frame) -> "KeyFrame":
        return KeyFrame(id, zlib.compress(_plain(frame, {}), 1))

    def pack(self, frame: Frame) -> bytes:
        packer = zlib.compressobj(1, memLevel=5, zdict=self._primer)
        return packer.compress(_plain(frame, self._positions)) + packer.flush()

    def unpack(self, packed: bytes) -> Frame:
        return _unpack(_inflate(packed, self._primer), self._parts)


def _plain(frame: Frame, positions: dict[bytes, int]) -> bytes:
    start, now = (list(map(positions.get, parts, parts)) for parts in (frame.start, frame.now))
    return _encode((start, now, replace(frame, start=[], now=[])))


def _inflate(packed: Any, primer: bytes) -> bytes:
    try:
        unpacker = zlib.decompressobj(zdict=primer)
        plain = unpacker.decompress(packed, _LARGEST)
    except (zlib.error, TypeError) as error:
        raise Damaged(str(error)) from None
    if not unpacker.eof:  # Only then has zlib's checksum been compared.
        raise Damaged("a frame is cut short")
    return plain


def _unpack(plain: bytes, shared: list[bytes]) -> Frame:
    try:
        *snapshots, frame = _decode(plain)
        start, now = (
            [shared[part] if isinstance(part, int) else part for part in parts]
            for parts in snapshots
        )
    except (msgspec.DecodeError, IndexError) as error:
        raise Damaged(str(error)) from None
    return replace(frame, start=start, now=now)
