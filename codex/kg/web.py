"""The product's only way to the network: for `codex kg download` and `--kg wikidata`."""

import os
import shutil
from email.message import Message
from http.client import HTTPException, HTTPResponse
from pathlib import Path
from time import sleep
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

from codex import __version__
from codex.errors import CodexError, UsageError

MAX_ATTEMPTS = 5
TRY_AGAIN = (429, 502, 503, 504)
FIRST_WAIT = 5
MAX_WAIT = 120
TIMEOUT = 60
OBO_LIBRARY = "https://purl.obolibrary.org/obo"
VOCABULARIES = {
    "chebi": "Chemical Entities of Biological Interest",
    "cl": "Cell Ontology",
    "doid": "Human Disease Ontology",
    "go": "Gene Ontology",
    "hp": "Human Phenotype Ontology",
    "mondo": "Mondo Disease Ontology",
    "uberon": "Uberon anatomy ontology",
}


def open_url(url: str, attempt: int = 0) -> HTTPResponse:
    """Tries again while the server says that it is busy."""
    contact = os.environ.get("CODEX_SCI_CONTACT", "https://pypi.org/project/codex-sci/")
    request = Request(url, headers={"User-Agent": f"codex-sci/{__version__} ({contact}) urllib"})
    host = urlsplit(url).netloc
    try:
        response: HTTPResponse = urlopen(request, timeout=TIMEOUT)
    except HTTPError as error:
        error.close()
        if error.code not in TRY_AGAIN or attempt + 1 == MAX_ATTEMPTS:
            raise CodexError(f"{host} answers {error.code}", "try again later") from error
        wait(error.headers, attempt)
        return open_url(url, attempt + 1)
    except (OSError, HTTPException) as error:
        cause = getattr(error, "reason", error)
        raise CodexError(f"{host} cannot be reached ({cause})", "check the network") from error
    return response


def wait(headers: Message, attempt: int) -> None:
    asked = headers.get("Retry-After", "")
    seconds = int(asked) if asked.isdigit() else FIRST_WAIT * 2**attempt
    if seconds > MAX_WAIT:
        raise CodexError(f"the server asks for a wait of {seconds} s", "try again after that")
    sleep(seconds)


def download(name: str, folder: Path) -> Path:
    """Fetch one of the `VOCABULARIES` into a folder."""
    if name not in VOCABULARIES:
        raise UsageError(f"{name!r} cannot be downloaded", f"choose from {', '.join(VOCABULARIES)}")
    path = folder / f"{name}.obo"
    url = f"{os.environ.get('CODEX_SCI_OBO_LIBRARY', OBO_LIBRARY)}/{path.name}"
    with open_url(url) as response, path.open("wb") as file:
        shutil.copyfileobj(response, file)
        if response.length:
            raise CodexError(f"the download of {url} was cut short", "try again")
    return path
