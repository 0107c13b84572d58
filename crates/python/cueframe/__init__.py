"""An exact, event-driven 3-D billiards engine, with rules, a shot finder and learning environments.

Lengths are in metres, times in seconds and angles in degrees. The origin is the middle of the
cloth: X runs across the table, Z along it and Y up. Azimuth 0 aims along −Z, and 90 along +X.

>>> import cueframe as cf
>>> scene = cf.Scene.rack("9-ball", seed=7)
>>> scene.strike(speed=7, azimuth=scene.aim("1")).end.shape
(10, 3)
"""

from . import _native, _registration
from ._batch import Batch
from ._catalogue import Parameter, games, house_options, levels, parameters, tables
from ._game import Game, Step
from ._photo import Photo, photo
from ._picture import Picture
from ._pooltool import from_pooltool
from ._props import PropStates
from ._scene import Scene, Table, load_scenes, simulate_many
from ._search import Suggestion, chance, plan, solve
from ._shot import Shot, Trajectory
from ._tracks import Calibration, Fit, calibrate, fit

__version__ = _native.VERSION

__all__ = [
    "Batch",
    "Calibration",
    "Fit",
    "Game",
    "Parameter",
    "Photo",
    "Picture",
    "PropStates",
    "Scene",
    "Shot",
    "Step",
    "Suggestion",
    "Table",
    "Trajectory",
    "calibrate",
    "chance",
    "fit",
    "from_pooltool",
    "games",
    "house_options",
    "levels",
    "load_scenes",
    "parameters",
    "photo",
    "plan",
    "simulate_many",
    "solve",
    "tables",
]

_registration.register_with_gymnasium()
