from game.rooms.dino.model.saving import DINOS
from tests.driver import Driver
from tests.real_window import desktop, eventually, needs_x


@needs_x
def test_space_starts_the_dino_and_a_typed_name_saves_it(tmp_path):
    plan = Driver("dino")
    green, train = plan.app.theme["positive"], plan.pixel(plan.widget("train").box.at(0.1, 0.2))
    plan.tap("more")
    more, save = plan.pixel("more"), plan.pixel("files.save")
    plan.tap("files.save")
    ok = plan.pixel(plan.widget("dialog.ok").box.at(0.1, 0.5))

    with desktop(tmp_path) as screen, screen.running("dino", "--seed", "8", "--inside") as process:

        def ground():
            return [screen.colour_at((x, 360)) for x in range(30, 250, 20)]

        eventually(lambda: screen.colour_at(train) == green)
        screen.xdotool("mousemove", 700, 300)
        standing = ground()
        screen.xdotool("key", "space")
        eventually(lambda: ground() != standing)
        screen.click(more)
        screen.click(save)
        eventually(lambda: screen.colour_at(ok) == green)
        screen.xdotool("type", "Rex 2")
        screen.xdotool("key", "Return")
        [saved] = eventually(DINOS.saves)
        assert saved.name == "Rex 2" and DINOS.read(saved.path).brain
        process.terminate()
        assert (process.wait(20), process.stderr.read()) == (0, "")
