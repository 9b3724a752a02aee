"""Where waitress keeps a request's body, which on a full disk would otherwise cost the sender their connection."""

import io
from contextlib import suppress
from typing import Any

from waitress.buffers import OverflowableBuffer

from web.faults import is_full_disk
from web.upload_handler import CUT_SHORT


class BodyBuffer(OverflowableBuffer):
    """With no room for a body, it gives the site the start, where a form has its text, and a header that says so."""

    def __init__(self, overflow: int, headers: dict[str, str]) -> None:
        super().__init__(overflow)
        self._headers = headers
        self._start = bytearray()

    def append(self, s: bytes) -> None:
        self._start += s[: self.overflow - len(self._start)]
        if CUT_SHORT in self._headers:
            return
        try:
            super().append(s)
        except OSError as error:
            if not is_full_disk(error):
                raise
            self._headers[CUT_SHORT] = "1"
            self.close()

    def getfile(self) -> Any:
        return io.BytesIO(self._start) if CUT_SHORT in self._headers else super().getfile()

    def close(self) -> None:
        # Closing writes what the file still holds.
        with suppress(OSError):
            super().close()
