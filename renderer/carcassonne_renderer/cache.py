"""Keeps small drawings for reuse, within a budget of memory."""

from __future__ import annotations

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from typing import Concatenate, ParamSpec, Protocol, TypeVar

from carcassonne_renderer.bitmap import Bitmap
from carcassonne_renderer.deflate import zlib

_OVERHEAD = 600  # bytes that an entry takes besides its pixels
_FEWEST_READY = 128  # a drawing is not kept ready if fewer of its size would fill the shelf


def packed(bitmap: Bitmap) -> Bitmap:
    """About a sixth of the size, and far quicker to unpack than to draw again."""
    # The compressor's result is copied, because it was cut from a larger block and leaves a hole.
    return bitmap._replace(pixels=bytes(memoryview(zlib.compress(bitmap.pixels))))


def unpacked(bitmap: Bitmap) -> Bitmap:
    length = bitmap.width * bitmap.height * len(bitmap.mode)
    return bitmap._replace(pixels=zlib.decompress(bitmap.pixels, bufsize=length + 1))


class BitmapCache:
    """Holds the latest drawings ready and many more packed."""

    def __init__(self, budget: int) -> None:
        self._ready, self._packed = _Shelf(budget // 4), _Shelf(budget * 3 // 4)

    def enlarge(self, by: int) -> None:
        self._ready.budget += by // 2
        self._packed.budget += by // 2

    def get(self, key: Hashable, draw: Callable[[], Bitmap], *, pack: bool = True) -> Bitmap:
        """What is quick to draw again is not worth a `pack`."""
        if bitmap := self._ready.get(key):
            return bitmap
        if small := self._packed.get(key):
            bitmap = unpacked(small)
        else:
            bitmap = draw()  # two threads may draw the same thing, but none waits
            if pack:
                self._packed.put(key, packed(bitmap))
        if len(bitmap.pixels) <= self._ready.budget / _FEWEST_READY:
            self._ready.put(key, bitmap)
        return bitmap


class _Shelf:
    """Drops the least recently used drawing first."""

    def __init__(self, budget: int) -> None:
        self.budget = budget
        self._used = 0
        self._items: OrderedDict[Hashable, Bitmap] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> Bitmap | None:
        with self._lock:
            if bitmap := self._items.get(key):
                self._items.move_to_end(key)
            return bitmap

    def put(self, key: Hashable, bitmap: Bitmap) -> None:
        with self._lock:
            if key not in self._items:
                self._items[key] = bitmap
                self._used += len(bitmap.pixels) + _OVERHEAD
            while self._used > self.budget:
                _, dropped = self._items.popitem(last=False)
                self._used -= len(dropped.pixels) + _OVERHEAD


class _HasCache(Protocol):
    cache: BitmapCache


Owner = TypeVar("Owner", bound=_HasCache)
P = ParamSpec("P")


def cached(
    method: Callable[Concatenate[Owner, P], Bitmap],
) -> Callable[Concatenate[Owner, P], Bitmap]:
    """Keep a method's drawings in the cache of its object."""

    @wraps(method)
    def lookup(owner: Owner, /, *args: P.args, **kwargs: P.kwargs) -> Bitmap:
        key = (method, args, *kwargs.items())
        return owner.cache.get(key, lambda: method(owner, *args, **kwargs))

    return lookup
