import pytest
from django.http import HttpResponse

from web.compressing import Middleware


@pytest.mark.parametrize(("kind", "encoding"), [("text/html; charset=utf-8", "gzip"), ("application/pdf", None)])
def test_only_what_is_not_compressed_already_is_gzipped(rf, kind, encoding):
    middleware = Middleware(lambda request: HttpResponse(1000 * "a", content_type=kind))
    assert middleware(rf.get("/", headers={"Accept-Encoding": "gzip"})).get("Content-Encoding") == encoding
