import re

import pygame
import pytest
from msgspec.structs import replace

from game.cli import main
from game.resources import LEVELS
from game.shell.config import Config, read_config
from tests.driver import Driver

EXAMPLE = (LEVELS.parent / "docs" / "exhibit.toml").read_text(encoding="utf-8")


@pytest.fixture
def file(tmp_path):
    (tmp_path / "our-levels").mkdir()
    pygame.image.save(pygame.Surface((90, 30)), tmp_path / "our-logo.png")
    return tmp_path / "museum.toml"


def test_the_example_names_every_key_and_works_with_all_of_them_on(file):
    file.write_text(EXAMPLE)
    assert read_config(file) == Config()
    file.write_text(re.sub(r"^#(?=\S)", "", EXAMPLE, flags=re.MULTILINE))
    assert all(re.search(rf"^\[?{key}\b", file.read_text(), re.MULTILINE) for key in Config.__struct_fields__)
    assert main(["check", str(file)]) == 0

    park = Driver("playground", config=read_config(file))
    model = park.room.free.model
    assert (model.pattern.title, model.speed, model.shape.activation) == ("Moons", 60, "relu")
    assert park.room.free.dashboard.canvas.hard
    assert (park.has("guess"), park.has("depth"), park.has("help")) == (True, False, False)
    inside = Driver("playground", config=replace(read_config(file), controls="full"))
    assert (inside.has("rate"), inside.has("activation.tanh"), inside.has("speed")) == (False, False, True)
    park.check_screen()
    park.tap("room.dino")
    assert park.widget("method.reward").state() == "selected"


def test_only_the_rooms_on_offer_can_be_reached():
    park = Driver("playground", "xor", config=Config(rooms=("playground",)))
    assert not park.has("room.dino")
    for name in ("more", "page.share"):
        park.tap(name)
    assert not park.has("room.lab.open")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("idle_secnds = 5", "Did you mean “idle_seconds”"),
        ("volume = 11", "volume"),
        ('rooms = ["dinos"]', "Did you mean “dino”"),
        ('rooms = ["guide"]', "playground"),
        ('rooms = ["dino"]\nfirst_room = "wiring"', "first_room"),
        ('languages = ["tlh"]', "languages"),
        ("pin = 12", "4 to 8 digits"),
        ('levels = "nowhere"', "no folder"),
        ('hide = ["playground.sped"]', "Did you mean “playground.speed”"),
        ('hide = ["dino.?"]', "Choose from: dino.scene"),
        ("[preset.playground]\nspeed = 7", "stops at 1, 2, 5"),
        ('[preset.playground]\nactivation = "rellu"', "Did you mean “activation.relu”"),
        ('[preset.playground]\nopen = "nothing"', "no “nothing”"),
        ("[preset.playground]\nvolume = 0.5", "volume"),
    ],
)
def test_a_mistake_is_named_by_check_and_stops_the_start(file, capsys, line, cause):
    file.write_text(line)
    assert main(["--config", str(file), "--screenshot", str(file.with_suffix(".png"))]) == 2
    assert cause in capsys.readouterr().err
    assert main(["check", str(file)]) != 0
    assert cause in "".join(capsys.readouterr())


def test_hiding_spares_longer_names_and_the_controls_that_a_challenge_needs():
    config = Config(controls="full", hide=("*.rate", "*.more"))
    park = Driver("playground", config=config)
    assert (park.has("more"), park.has("rate"), park.has("layers.more")) == (False, False, True)
    assert Driver("playground", "right-step", config=config).has("rate")


def test_a_preset_sets_settings_on_any_page_and_presses_buttons():
    preset = {
        "lab": {"open": "iris", "hidden": "8,4", "batch": 32.0, "tab": "loss", "loss.scale": "linear"},
        "playground": {"pattern": "xor", "input": "xy", "input.x²": True, "optimizer": "sgd", "train": True},
    }
    park = Driver("lab", config=Config(preset=preset))
    assert (park.room.model.settings.hidden, park.room.model.settings.batch) == ((8, 4), 32)
    assert park.widget("loss.scale.linear").state() == "selected" and park.has("presets")
    park.app.go("playground")
    model = park.room.free.model
    assert (model.shape.extras, model.tuning.optimizer, model.running) == (("x²", "xy"), "sgd", True)
