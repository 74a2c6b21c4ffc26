"""The palette. A variant with n colours uses the first n; the wire counts them from 0."""

from typing import NamedTuple

from logik_protocol.translation import N_, translate


class Colour(NamedTuple):
    """`id` is the English name, and never changes. People are shown `name` and `marker`."""

    key: str
    english_marker: str
    id: str
    other_names: str
    """English variants, French and Bulgarian, in each gender, separated by spaces."""

    @property
    def name(self) -> str:
        return translate(self.id)

    @property
    def marker(self) -> str:
        """The two letters on a peg."""
        return translate(self.english_marker)


COLOURS = (
    Colour("1", N_("Re"), N_("red"), "rouge червен червена червено"),
    Colour("2", N_("Ye"), N_("yellow"), "jaune жълт жълта жълто"),
    Colour("3", N_("Bl"), N_("blue"), "bleu bleue син синя синьо"),
    Colour("4", N_("Or"), N_("orange"), "оранжев оранжева оранжево"),
    Colour("5", N_("Pu"), N_("purple"), "violet violette виолетов виолетова виолетово лилав лилава лилаво"),
    Colour("6", N_("Gr"), N_("green"), "vert verte зелен зелена зелено"),
    Colour("7", N_("Br"), N_("brown"), "marron кафяв кафява кафяво"),
    Colour("8", N_("Bk"), N_("black"), "noir noire черен черна черно"),
    Colour("9", N_("Gy"), N_("grey"), "gray gris grise сив сива сиво"),
    Colour("0", N_("Pk"), N_("pink"), "rose розов розова розово"),
)
