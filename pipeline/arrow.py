"""Arrow's compute functions. They are generated on import, so a type checker cannot see them."""

from typing import Any

import pyarrow.compute

pc: Any = pyarrow.compute
