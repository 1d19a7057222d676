"""moto's server, without two costs that change none of its answers and took most of the tests' time."""

import moto.backends
from moto.dynamodb.models.table import StreamRecord
from moto.server import main

__all__ = ["main"]

# Each transaction copies its whole table first, with every record of the stream. A record never changes.
StreamRecord.__deepcopy__ = lambda record, _memo: record

# Each request lists moto's own folder.
_modules: list[str] = list(moto.backends.list_of_moto_modules())
moto.backends.list_of_moto_modules = lambda: _modules
