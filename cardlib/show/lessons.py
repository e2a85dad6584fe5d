"""Each lesson's own pictures and widgets: `cardlib.show.lessons.NAME` is NAME/pictures.py."""

import sys
from importlib import import_module

from cardlib._engine.catalogue import LESSONS, all_lessons, has_part, part

MODULES = {name: part(name, "pictures") for name in all_lessons() if has_part(name, "pictures")}
MODULES["pairing"] = import_module(f"{LESSONS}.pairing")  # shared by two lessons

# Python makes `os.path` a module in the same way.
globals().update(MODULES)
sys.modules.update({f"{__name__}.{name}": module for name, module in MODULES.items()})
