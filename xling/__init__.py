"""Compare sentiment across languages, audit dictionaries, and check a translation's emotional fidelity.

The functions are named like the commands. Each is imported on first use, from the list in ``__init__.pyi``.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
