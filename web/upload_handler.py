"""Receiving a large file on a full disk without losing the text that was sent with it."""

import errno
from contextlib import suppress
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.core.files.uploadhandler import TemporaryFileUploadHandler
from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin

CUT_SHORT = "cut_short"
"""The header that a server adds if it had no room for the whole body. Any that a client sends arrives in capitals."""
_FAULT = "asalto.upload_fault"


def upload_fault(request: HttpRequest) -> OSError | None:
    """Why only part of a form was received, if that is so."""
    if f"HTTP_{CUT_SHORT}" in request.META:
        return OSError(errno.ENOSPC, "No room for the request's body")
    return request.META.get(_FAULT)


class UploadHandler(TemporaryFileUploadHandler):
    """Django's own gives up on the whole form. This reads on to its end, and leaves the error to the middleware."""

    def new_file(self, *args: Any, **kwargs: Any) -> None:
        try:
            super().new_file(*args, **kwargs)
        except OSError as error:
            self._give_up(error)

    def receive_data_chunk(self, raw_data: bytes, start: int) -> None:
        if _FAULT in self._meta:
            return
        try:
            self.file.write(raw_data)
            self.file.flush()
        except OSError as error:
            self._give_up(error)

    def file_complete(self, file_size: int) -> UploadedFile | None:
        return None if _FAULT in self._meta else super().file_complete(file_size)

    def _give_up(self, error: OSError) -> None:
        self._meta[_FAULT] = error
        if file := vars(self).pop("file", None):
            with suppress(OSError):
                file.close()

    @property
    def _meta(self) -> dict[str, Any]:
        assert self.request is not None
        return self.request.META


class UploadFaultMiddleware(MiddlewareMixin):
    """Stops a form whose file could not be received. It follows `CsrfViewMiddleware`, which reads the form."""

    def process_view(self, request: HttpRequest, view: Any, args: Any, kwargs: Any) -> None:
        if fault := upload_fault(request):
            raise fault
