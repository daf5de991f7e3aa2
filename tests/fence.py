from contextlib import contextmanager
from unittest import mock

from game.common.view.browser import Browser
from game.storage import places


@contextmanager
def fenced_in(pen):
    """Every folder that is chosen lies in the `pen`, so that random taps save nothing elsewhere.
    No file manager starts."""
    enter = Browser.enter

    def enter_the_pen(browser, folder):
        pen.mkdir(parents=True, exist_ok=True)
        enter(browser, folder if folder is None or folder.is_relative_to(pen) else pen)

    with mock.patch.object(Browser, "enter", enter_the_pen), mock.patch.object(places, "_launch"):
        yield
