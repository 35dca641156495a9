from typing import Any

__spec__: Any
ffi: Any
lib: Any
