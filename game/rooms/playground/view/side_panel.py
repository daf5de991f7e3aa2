"""Free play's side panel: patterns and the main settings first, and four pages behind "More"."""

import math
from collections.abc import Callable
from functools import partial
from itertools import islice

from game.common.model.plane.patterns import Pattern, listed_patterns
from game.common.model.settings import Toggle, by_name, one_of
from game.common.view.controls import choice, option_buttons, slider, switch
from game.rooms.playground.model.settings import playground_settings
from game.rooms.playground.view.controls import activation_row, extra_inputs
from game.rooms.playground.view.dashboard import Dashboard
from game.rooms.playground.view.pattern_button import PatternButton
from game.text.language import N_, _
from game.ui.controls import Action, Button
from game.ui.geometry import FINGER
from game.ui.layout import Column, Grid, Node, Pages, Row, Space
from game.ui.widget import Label

_MOST_PATTERNS = 16
_PAGE = one_of(
    "page",
    learning=(N_("Learning"), N_("How the weights are changed.")),
    dots=(N_("Dots"), N_("Noise, how many dots, test dots, and how the colours look.")),
    inputs=(N_("Inputs"), N_("What the network is told about each dot.")),
    share=(N_("Take it further"), N_("Compare two networks, go to the Lab, save and open.")),
)
_HARD = Toggle(
    "hard", N_("Hard colours"), N_("Shows only which colour wins at each place, not how sure the network is.")
)


class SidePanel:
    """`share` lays out the page for saving and comparing."""

    def __init__(self, dashboard: Dashboard, challenges: Action, share: Callable[[], Node]) -> None:
        self._dashboard, self._challenges, self._share = dashboard, challenges, share
        self.more, self.page = False, "learning"
        self.settings = playground_settings(dashboard.model) | by_name(
            _HARD.on(dashboard.canvas), _PAGE.on(self)
        )

    def layout(self) -> Node:
        return Pages("more" if self.more else "first", {"first": self._first_page, "more": self._more_pages})

    def _first_page(self) -> Node:
        settings, show_more = self.settings, partial(setattr, self, "more", True)
        help = _("Small puzzles with stars to win. Your own dots wait here for you.")
        challenges = Button("challenges", _("Challenges"), self._challenges, help, icon="star", size=14)
        help = _("Opens more settings: how it learns, the dots, extra inputs, and saving.")
        more = Button("more", _("More"), show_more, help, icon="knobs", size=14)
        return Column(
            Column(
                Label(_("Pick a pattern"), 16, bold=True).inset(3, 0).tall(24), self._patterns(), gap=4
            ).then(8),
            slider(settings["rate"]).inset(3, 0),
            slider(settings["speed"]).inset(3, 0),
            activation_row(settings).then(8),
            Row(challenges.share(1.45), more, gap=4).tall(FINGER),
            gap=6,
        )

    def _patterns(self) -> Node:
        def button(name: str, pattern: Pattern) -> Node:
            choose, help = (
                partial(self._dashboard.model.choose_pattern, pattern),
                f"{_(pattern.title)}\n{_(pattern.help)}",
            )
            return PatternButton(
                f"pattern.{name}", "", choose, help, selected=lambda: self._dashboard.model.pattern == pattern
            )

        buttons = [button(*each) for each in islice(listed_patterns().items(), _MOST_PATTERNS)]
        across = 3 if len(buttons) <= 9 else 4
        down = max(1, math.ceil(len(buttons) / across))
        return Grid(buttons, across, 2, down).fitted(
            lambda box: box.cut_top(min(box.h, box.w / across * down))[0]
        )

    def _more_pages(self) -> Node:
        pages = {"learning": self._learning, "dots": self._dots, "inputs": self._inputs, "share": self._share}
        tabs = (
            tab.only_with(make())
            for tab, make in zip(option_buttons(self.settings["page"]), pages.values(), strict=True)
        )
        help = _("Back to the patterns. Your settings stay.")
        back = Button("more", _("Back"), partial(setattr, self, "more", False), help, icon="left")
        return Column(
            Grid(tabs, 2, 4).tall(2 * FINGER + 4, 14),
            Pages(self.page, pages).then(0),
            Space(),
            back.tall(FINGER),
        )

    def _learning(self) -> Node:
        def captioned(name: str, *shares: float) -> Node:
            setting = self.settings[name]
            return Column(Label(setting.title, ink="quiet").tall(20), choice(setting, shares), gap=4)

        batch, strength = slider(self.settings["batch"]), slider(self.settings["strength"])
        return Column(captioned("optimizer", 1, 1.6), batch.then(12), captioned("penalty"), strength, gap=14)

    def _dots(self) -> Node:
        sliders = (slider(self.settings[name]) for name in ("noise", "count", "test_share"))
        return Column(*sliders, switch(self.settings["hard"]), gap=16)

    def _inputs(self) -> Node:
        words = _("It always gets x (across) and y (up). Good extra inputs let a smaller network do the job.")
        return Column(
            Label(words, 15, "quiet", wrap=True).tall(84), extra_inputs(self.settings).tall(2 * 52 + 4)
        )
