"""Stock, batches, readings and models in one SQLite file: where the four jobs meet.

Open it with `open_cellar`, and pass it to the functions of the modules here, such as `batches.start`.
"""

from demijohn.cellar.database import Cellar, cellar_exists, open_cellar

__all__ = ["Cellar", "cellar_exists", "open_cellar"]
