"""The palette. A variant with n colours uses the first n; the wire counts them from 0."""

from typing import NamedTuple


class Colour(NamedTuple):
    key: str
    marker: str
    name: str
    other_names: str
    """English variants, French and Bulgarian, in each gender, separated by spaces."""


COLOURS = (
    Colour("1", "Re", "red", "rouge червен червена червено"),
    Colour("2", "Ye", "yellow", "jaune жълт жълта жълто"),
    Colour("3", "Bl", "blue", "bleu bleue син синя синьо"),
    Colour("4", "Or", "orange", "оранжев оранжева оранжево"),
    Colour("5", "Pu", "purple", "violet violette виолетов виолетова виолетово лилав лилава лилаво"),
    Colour("6", "Gr", "green", "vert verte зелен зелена зелено"),
    Colour("7", "Br", "brown", "marron кафяв кафява кафяво"),
    Colour("8", "Bk", "black", "noir noire черен черна черно"),
    Colour("9", "Gy", "grey", "gray gris grise сив сива сиво"),
    Colour("0", "Pk", "pink", "rose розов розова розово"),
)
