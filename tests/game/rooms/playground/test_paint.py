import numpy as np
import pygame
import pytest
from PIL import Image

from game.cli import main
from game.rooms.playground.model.artwork import PAINTS
from game.shell.config import Config
from tests.children import decibels_on_screen, paint_a_drawing
from tests.driver import Driver


def paint(preset="paint", **options):
    return Driver("playground", preset, inside=False, **options)


def shows(park, target, paint):
    """Scaling rounds a colour down by a step or two."""
    return is_near(park.colour_at(target), PAINTS[paint], 4)


def is_near(colour, wanted, within=40):
    return np.abs(np.subtract(colour, wanted)).max() < within


def decibels_after(park, seconds):
    park.wait(seconds)
    # A touch on nothing sends the hand away from the pictures.
    park.touch((2, 400))
    park.wait(0.02)
    return decibels_on_screen(park)


@pytest.mark.parametrize("seed", range(2))
def test_a_drawing_starts_as_a_blur_and_is_sharp_within_five_seconds(seed):
    park = paint(seed=seed, config=Config(reduced_motion=True))
    paint_a_drawing(park, seed)
    park.touch("train")
    early, later, late = (decibels_after(park, seconds) for seconds in (0.7, 1.3, 2.9))
    assert early + 1 < later < late - 1
    assert early < 22
    assert late >= 25


def test_it_learns_what_is_painted_on_and_keeps_the_rest():
    park = paint("house")
    park.touch("train")
    park.wait(4)
    easel, copy = park.widget("easel").box, park.widget("copy").box
    park.touch("colour.purple")
    park.drag(easel.at(0.05, 0.1), easel.at(0.25, 0.1))
    park.wait(0.02)
    assert is_near(park.colour_at(copy.at(0.5, 0.95)), PAINTS["green"])
    assert not is_near(park.colour_at(copy.at(0.15, 0.1)), PAINTS["purple"])
    park.wait(3)
    assert is_near(park.colour_at(copy.at(0.15, 0.1)), PAINTS["purple"])


def test_smaller_brains_copy_worse_and_each_comes_to_rest():
    park, scores = paint("cat"), []
    park.touch("train")
    for size in ("tiny", "small", "big"):
        park.touch(f"brain.{size}")
        park.wait_until(lambda: park.room.paint.model.is_resting, 15)
        scores.append(decibels_after(park, 1))
    assert scores[0] + 2 < scores[1] < scores[2] - 2


def test_train_on_blank_paper_brings_the_hand_to_the_paper():
    park = paint()
    park.touch("train")
    park.wait(0.1)
    assert park.widget("easel").box.holds(park.widget("hand").tip)


def test_two_fingers_paint_two_strokes():
    park = paint()
    box = park.widget("easel").box
    for kind, x in ((pygame.FINGERDOWN, 0.2), (pygame.FINGERMOTION, 0.8), (pygame.FINGERUP, 0.8)):
        for finger, y in enumerate((0.2, 0.8)):
            park.finger(kind, finger, box.at(x, y))
    assert all(
        shows(park, box.at(0.5, y), paint) for y, paint in ((0.2, "black"), (0.5, "paper"), (0.8, "black"))
    )


def test_undo_brings_back_a_painting_that_a_ready_picture_replaced():
    park = paint()
    park.touch("easel")
    park.touch("picture.rocket")
    assert not shows(park, "easel", "black")
    park.touch("undo")
    assert shows(park, "easel", "black")


@pytest.mark.parametrize("name", ["photo.jpg", "PHOTO.JPEG", "photo.png", "photo.webp"])
def test_a_dropped_photo_stands_as_the_camera_meant_it(tmp_path, name):
    photo = Image.new("RGB", (900, 600), "blue")
    photo.paste("red", (0, 0, 450, 600))
    exif = photo.getexif()
    # This orientation puts the stored left side on top.
    exif[0x0112] = 6
    photo.save(tmp_path / name, exif=exif)
    park = Driver("playground", inside=False)
    park.drop(tmp_path / name)
    box = park.widget("easel").box
    assert is_near(park.colour_at(box.at(0.5, 0.2)), (255, 0, 0))
    assert is_near(park.colour_at(box.at(0.5, 0.8)), (0, 0, 255))
    assert shows(park, box.at(0.08, 0.5), "paper")


@pytest.mark.parametrize("kept", [0, 20, 300])
def test_a_broken_photo_is_named_and_the_painting_stays(tmp_path, kept):
    Image.effect_noise((200, 200), 60).save(file := tmp_path / "cut.png")
    file.write_bytes(file.read_bytes()[:kept])
    park = paint()
    park.touch("easel")
    park.drop(file)
    assert park.notice.startswith("cut.png: this is not a whole picture")
    assert shows(park, "easel", "black")


def test_keeping_writes_the_painting_beside_its_copy(data_folder):
    park = paint("house")
    park.touch("train")
    park.wait(3)
    park.touch("files.keep")
    park.touch("dialog.ok")
    (file,) = (data_folder / "exports").iterdir()
    painted, copied = np.hsplit(np.asarray(Image.open(file), float), 2)
    assert 0 < np.abs(painted - copied).mean() < 12


def test_a_painting_outlasts_the_window(data_folder):
    park = paint()
    paint_a_drawing(park, 5)
    pixels = park.room.paint.model.artwork.pixels.copy()
    park.app.close()
    (file,) = data_folder.glob("saves/painting/kept/*.json")
    assert np.array_equal(paint(str(file)).room.paint.model.artwork.pixels, pixels)


@pytest.mark.parametrize("size", [(1024, 640), (1080, 1920)])
def test_looking_inside_shows_the_same_network_with_its_loss_and_settings(size):
    park = paint("flower", size=size)
    park.touch("train")
    park.wait(1)
    copier = park.room.paint.model.copier
    park.touch("depth")
    assert park.room.paint.model.copier is copier
    assert all(map(park.has, ("graph", "chart", "rate", "waves")))
    park.check_screen()
    park.slide("waves", 0)
    assert park.room.paint.model.copier.network.sizes[0] == 2


def test_the_command_line_opens_it(tmp_path):
    assert (
        main(["playground", "paint", "--size", "1280x720", "--screenshot", str(tmp_path / "paint.png")]) == 0
    )
    assert is_near(Image.open(tmp_path / "paint.png").getpixel((300, 200))[:3], PAINTS["paper"], 4)


def test_a_stroke_shows_while_the_finger_is_still_down_much_as_it_will_afterwards():
    park = Driver("playground", "paint", inside=False)
    box = park.widget("easel").box
    park.press(box.at(0.1, 0.2))
    for place in ((0.3, 0.5), (0.6, 0.4), (1.2, 0.9)):
        park.move(box.at(*place))
    easel = park.surface.subsurface(park.app.stage.paint.rect(box))
    wet = pygame.surfarray.array3d(easel).astype(int)
    assert max(park.colour_at(box.at(0.45, 0.45))) < 60
    park.release(box.at(1.2, 0.9))
    assert np.abs(pygame.surfarray.array3d(easel) - wet).mean() < 1
