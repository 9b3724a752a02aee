"""Receiving a large file on a full disk without losing the text that was sent with it."""

from contextlib import suppress
from typing import Any

from django.core.files.uploadedfile import SimpleUploadedFile, UploadedFile
from django.core.files.uploadhandler import TemporaryFileUploadHandler
from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin

_FAULT = "asalto.upload_fault"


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

    def file_complete(self, file_size: int) -> "UploadedFile[Any] | None":
        if _FAULT in self._meta:
            # An empty file in its place, so that the page can say that one must be chosen again.
            return SimpleUploadedFile(self.file_name or "", b"")
        return super().file_complete(file_size)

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
        if fault := request.META.get(_FAULT):
            raise fault
