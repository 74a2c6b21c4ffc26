"""Lets Python start on an older SQLite than it was built for. The functions that are missing are never called."""

import os
import sys
from importlib import import_module

flags = sys.getdlopenflags()
sys.setdlopenflags(os.RTLD_LAZY)
import_module("_sqlite3")
sys.setdlopenflags(flags)
