"""Gzip for what it makes smaller."""

from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware

_COMPRESSED_ALREADY = ("image/webp", "image/png", "application/pdf", "application/zip", "application/epub+zip")


class Middleware(GZipMiddleware):
    """Left alone, a picture or an archive keeps its length, and the server sends it straight from its file."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if response.get("Content-Type") in _COMPRESSED_ALREADY:
            return response
        return super().process_response(request, response)
