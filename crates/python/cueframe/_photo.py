"""Reads a position from a picture of a table."""

from __future__ import annotations

import json
import os
import warnings
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _arguments, _native
from ._arguments import Path, TableName
from ._arrays import Floats, floats, frozen
from ._scene import Scene


class Photo:
    """What a picture shows. Pixels count right and down from the upright picture's top left."""

    #: The position, in metres.
    scene: Scene
    #: The pixels at which the cushions' noses meet, as (4, 2), clockwise from (−X, −Z).
    corners: Floats
    #: How sure the corners are, from 0 to 1.
    table_sure: float
    #: Each ball's centre in the picture, as (balls, 2), in the order of the scene's.
    pixels: Floats
    #: Each ball's radius in the picture.
    radii: Floats
    #: How sure each ball and its name are, from 0 to 1.
    sure: Floats

    def __init__(self, native: _native.Photo) -> None:
        seen = json.loads(native.json())["photo"]

        def of_balls(field: str) -> Floats:
            return np.array([ball[field] for ball in seen["balls"]], np.float64)

        self._native = native
        self.scene = Scene._of(native.scene(), None)
        self.corners = frozen(np.array(seen["corners"], np.float64))
        self.table_sure = seen["sure"]
        self.pixels = frozen(of_balls("pixel").reshape(-1, 2))
        self.radii = frozen(of_balls("radius"))
        self.sure = frozen(of_balls("sure"))

    def project(self, points: ArrayLike) -> Floats:
        """The pixels, as (…, 2), at which the picture shows `points` of (…, 3) metres.

        A point behind the camera gives NaN.
        """
        places = floats("points", points, (3,))
        pixels = self._native.project(places.reshape(-1, 3).tolist())
        return np.array(pixels, np.float64).reshape(*places.shape[:-1], 2)

    def __repr__(self) -> str:
        return f"<Photo of {', '.join(self.scene.ids) or 'no balls'}>"


def photo(
    picture: Path | bytes | ArrayLike,
    *,
    table: TableName | None = None,
    game: str | None = None,
    corners: ArrayLike | None = None,
) -> Photo:
    """Finds the table and the balls in a picture, and warns of whatever is doubtful.

    `picture` is the path or the bytes of a JPEG, PNG or WebP file, or RGB pixels as uint8
    (height, width, 3). `game` says which balls to look for, and names the usual `table`. `corners`
    are the four pixels at which the cushions' noses meet, in place of those that would be found.
    """
    if table is None:
        if game is None:
            raise ValueError("table: a picture does not tell a table's size; give it, or game")
        table = _arguments.rules(game).usual_table()
    named = _arguments.optional(game), _arguments.optional(corners)
    native = _native.Photo(_source(picture), Scene(table, [])._engine, *named)
    for doubt in native.doubts():
        warnings.warn(doubt, stacklevel=2)
    return Photo(native)


def _source(picture: Any) -> str | bytes | tuple[int, int, bytes]:
    if isinstance(picture, str | os.PathLike):
        return _arguments.path("picture", picture)
    if isinstance(picture, bytes | bytearray | memoryview):
        return bytes(picture)
    pixels = np.asarray(picture)
    if pixels.dtype != np.uint8 or pixels.ndim != 3 or pixels.shape[2] != 3:
        raise ValueError(
            "picture: expected a path, bytes, or RGB pixels as uint8 (height, width, 3); "
            f"found {pixels.dtype} {pixels.shape}"
        )
    return pixels.shape[1], pixels.shape[0], pixels.tobytes()
