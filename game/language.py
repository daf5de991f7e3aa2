"""Translation. Every text that a user reads passes through `_` or `ngettext` when it is shown."""

import gettext

from game.resources import ASSETS

_catalog: gettext.NullTranslations = gettext.NullTranslations()


def use_language(code: str) -> None:
    """Switch language. Text that the language's catalog lacks stays English."""
    global _catalog
    _catalog = gettext.translation("neuron_park", ASSETS / "translations", [code], fallback=True)


def _(message: str) -> str:
    # gettext keeps a catalog's header under the empty string.
    return _catalog.gettext(message) if message else ""


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalog.ngettext(singular, plural, count)


def N_(message: str) -> str:
    """Mark a constant for extraction. Pass it through `_` where it is shown."""
    return message
