"""A page as it is served: its HTML names one script and one stylesheet, whose URLs change whenever their text does."""

import gzip
import re
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from tickwork.shipped import shipped_folder
from tickwork.web.pages.bundles import bundle_modules

HERE = Path(__file__).parent
CLIENT_FOLDER = shipped_folder("_client", "clients/javascript/src")
# The paths at which the client library and the bundles are served.
CLIENT, BUNDLES = "assets/client", "assets/bundles"

_SCRIPT = re.compile(r'<script type="module" src="([^"]+)"></script>')
_STYLESHEET = re.compile(r'<link rel="stylesheet" href="([^"]+)">\s*')


class Bundle(NamedTuple):
    media_type: str
    plain: bytes
    gzipped: bytes


class BuiltPage(NamedTuple):
    html: str
    # By file name.
    bundles: dict[str, Bundle]


@cache
def built_page(name: str) -> BuiltPage:
    html, bundles = _read(f"{name}.html"), {}

    def add_bundle(text: str, extension: str, media_type: str) -> str:
        file_name = f"{name}.{sha256(data := text.encode()).hexdigest()[:16]}.{extension}"
        bundles[file_name] = Bundle(media_type, data, gzip.compress(data, compresslevel=6))
        return f"{BUNDLES}/{file_name}"

    [entry] = _SCRIPT.findall(html)
    script = add_bundle(bundle_modules(entry, _read, BUNDLES), "js", "text/javascript")
    styles = add_bundle("".join(map(_read, _STYLESHEET.findall(html))), "css", "text/css")
    tags = f'<link rel="stylesheet" href="{styles}">\n    <script type="module" src="{script}"></script>'
    return BuiltPage(_SCRIPT.sub(tags, _STYLESHEET.sub("", html)), bundles)


def _read(path: str) -> str:
    file = CLIENT_FOLDER / Path(path).relative_to(CLIENT) if path.startswith(f"{CLIENT}/") else HERE / path
    return file.read_text(encoding="utf-8")
