"""The verifier as one HTML file, built from the very modules that the site's pages use."""

import base64
import json
import re
from pathlib import Path

from django.conf import settings
from django.template.loader import render_to_string

_FOLDERS = ("js/dice", "vendor/noble-hashes", "vendor/noble-ed25519")
_RELATIVE_IMPORT = re.compile(r"""(?<=["'])\.\.?/(?:[\w.-]+/)*(?=[\w-]+\.js["'])""")


def offline_page() -> str:
    static = Path(settings.STATICFILES_DIRS[0])
    imports = {}
    for path in (path for folder in _FOLDERS for path in sorted((static / folder).glob("*.js"))):
        # A module in a data address has no folder, so it imports by bare name, through the page's import map.
        source = _RELATIVE_IMPORT.sub("", path.read_text("utf-8"))
        imports[path.name] = "data:text/javascript;base64," + base64.b64encode(source.encode()).decode()
    context = {
        "import_map": json.dumps({"imports": imports}),
        "styles": "\n".join(
            (static / "css" / f"{name}.css").read_text("utf-8") for name in ("tokens", "page", "forms", "dice")
        ),
        "licences": [path.read_text("utf-8") for path in sorted(static.glob("vendor/*/LICENSE"))],
    }
    return render_to_string("dice/offline.html", context)
