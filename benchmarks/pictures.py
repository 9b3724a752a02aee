"""The memory of a web process that is sent the largest pictures. docs/benchmarks.md gives the method."""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import Any

from django.core.files.base import ContentFile
from django.urls import reverse
from PIL import Image

from benchmarks import Figures
from benchmarks.isolation import make_site
from benchmarks.serving import peak_kilobytes, served
from benchmarks.tables import MeasuredCampaign

AT_ONCE = 3
_LARGEST: dict[str, tuple[str, str, tuple[int, int], dict[str, Any]]] = {
    "PNG in colour": ("PNG", "RGBA", (5650, 5650), {}),
    "PNG with a palette": ("PNG", "P", (7990, 7990), {}),
    "JPEG": ("JPEG", "RGB", (7990, 7990), {}),
    "progressive JPEG": ("JPEG", "RGB", (5000, 5000), {"progressive": True}),
    "WebP": ("WEBP", "RGBA", (2820, 2820), {"method": 0}),
    "AVIF": ("AVIF", "RGBA", (4160, 3120), {"speed": 10, "subsampling": "4:4:4"}),
    "HEIC": ("HEIF", "RGB", (5712, 4284), {"tile_size": 512, "enc_params": {"preset": "ultrafast"}}),
    "animated GIF": ("GIF", "L", (1920, 1080), {"save_all": True}),
}
"""The format, mode, size and options of the largest picture of each kind that is accepted."""
_FRAMES = 48


def memory(quick: bool) -> Figures:
    make_site()
    table = MeasuredCampaign("pictures")
    scene = table.thread(30)
    address = reverse("add_picture", args=[scene.campaign.slug, scene.uid])
    slowest = 0.0
    with served(sys.executable, {}, table.client.cookies["sessionid"].value, threads=8) as browser:
        browser.get(scene.get_absolute_url())
        for name, (kind, mode, size, options) in _LARGEST.items():
            picture = _picture(kind, mode, (64, 64) if quick else size, options)
            forms = [{"redraw": "1", "picture": ContentFile(picture, name="picture")} for _ in range(AT_ONCE)]
            start = time.perf_counter()
            with ThreadPoolExecutor(AT_ONCE) as senders:
                list(senders.map(browser.upload, [address] * AT_ONCE, forms))
            seconds = (time.perf_counter() - start) / AT_ONCE
            slowest = max(slowest, seconds)
            print(f"pictures: {name}: {seconds:.1f} s each, peak so far {_peak_megabytes(browser.server_pid)} MB")
        return {"pictures_rss_mb": _peak_megabytes(browser.server_pid), "pictures_slowest_s": round(slowest, 1)}


def _picture(kind: str, mode: str, size: tuple[int, int], options: dict[str, Any]) -> bytes:
    first = Image.linear_gradient("L").resize(size).convert(mode)
    later = [first.rotate(5 * frame) for frame in range(1, _FRAMES)] if options.get("save_all") else []
    first.save(file := BytesIO(), kind, append_images=later, **options)
    return file.getvalue()


def _peak_megabytes(pid: int) -> int:
    peak = peak_kilobytes(pid)
    assert peak
    return round(peak * 1024 / 1_000_000)
