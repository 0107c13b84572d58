"""A photo gives back the scene from which the example picture was drawn."""

import numpy as np
import pytest
from conftest import EXAMPLES, Command

import cueframe as cf

PICTURE = EXAMPLES / "table.jpg"


def test_the_scene_is_the_one_drawn_and_the_commands(command: Command) -> None:
    found = cf.photo(PICTURE, table="pool-9ft")
    drawn = cf.Scene.load(EXAMPLES / "table.json")
    assert sorted(found.scene.ids) == sorted(drawn.ids)
    order = [found.scene.index(ball) for ball in drawn.ids]
    assert np.abs(found.scene.positions[order] - drawn.positions).max() < 0.008

    [answer] = command("photo", PICTURE, "--table", "pool-9ft")
    assert found.scene.to_dict()["balls"] == answer["balls"]
    assert found.corners.tolist() == answer["photo"]["corners"]


def test_a_balls_centre_is_projected_to_where_it_was_seen() -> None:
    found = cf.photo(PICTURE.read_bytes(), game="9-ball")
    assert np.abs(found.project(found.scene.positions) - found.pixels).max() < 1
    assert found.project(np.zeros((5, 4, 3))).shape == (5, 4, 2)


@pytest.mark.filterwarnings("ignore:picture")
def test_pixels_and_corners_can_be_given() -> None:
    # A pool table from straight above, at 2.5 mm to a pixel, with a white ball.
    rows, columns = np.mgrid[:1216, :708] + 0.5
    pixels = np.full((1216, 708, 3), (90, 50, 30), np.uint8)
    pixels[80:1136, 80:628] = (20, 120, 80)
    pixels[np.hypot(columns - 454, rows - 608) < 11.4] = (240, 238, 225)
    corners = [(100, 100), (608, 100), (608, 1116), (100, 1116)]
    found = cf.photo(pixels, table="pool-9ft", corners=corners)
    assert found.scene.ids == ("white",)
    assert np.abs(found.scene.positions[0, ::2]) == pytest.approx([0.25, 0], abs=0.004)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"picture": PICTURE}, "table: "),
        ({"picture": PICTURE, "game": "9-bal"}, "game.*9-ball"),
        ({"picture": PICTURE, "game": "9-ball", "corners": [1, 2]}, "corners: expected four"),
        ({"picture": PICTURE.read_bytes()[:5000], "game": "9-ball"}, "picture: .*cut off"),
        ({"picture": np.zeros((99, 99)), "game": "9-ball"}, r"picture: .*float64 \(99, 99\)"),
        ({"picture": np.zeros((99, 99, 3), np.uint8), "game": "9-ball"}, "no table.*with corners"),
    ],
)
def test_a_wrong_argument_is_named(arguments: dict, message: str) -> None:
    with pytest.raises(ValueError, match=message):
        cf.photo(**arguments)


def test_a_missing_file_is_pythons_own_error() -> None:
    with pytest.raises(FileNotFoundError, match=r"gone\.jpg"):
        cf.photo("gone.jpg", game="snooker")
