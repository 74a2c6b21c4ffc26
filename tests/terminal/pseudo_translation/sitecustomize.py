"""With this folder on PYTHONPATH, Python starts with a catalogue that writes every message in Cyrillic letters."""

import re
from gettext import NullTranslations
from string import ascii_letters

from logik_protocol import translation

LETTERS = str.maketrans(ascii_letters, "абцдефгхийклмнопщрстувшжызАБЦДЕФГХИЙКЛМНОПЩРСТУВШЖЫЗ")


class PseudoTranslations(NullTranslations):
    def gettext(self, message):
        return re.sub(r"(\{\w+\})|[a-zA-Z]", lambda found: found[1] or found[0].translate(LETTERS), message)

    def ngettext(self, singular, plural, count):
        return self.gettext(singular if count == 1 else plural)

    def pgettext(self, context, message):
        return self.gettext(message)


translation.use(PseudoTranslations(), "bg")  # which gives dates and numbers no Latin letters either
