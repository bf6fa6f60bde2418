"""A corpus's files, which may be packed by gzip or xz."""

import gzip
import lzma
import zlib
from collections.abc import Callable
from pathlib import Path

from lxml import etree

from codex.errors import InputError

Element = etree._Element

UNPACK: dict[str, Callable[[bytes], bytes]] = {".gz": gzip.decompress, ".xz": lzma.decompress}


def read_packed(path: Path) -> bytes:
    data = path.read_bytes()
    try:
        return UNPACK.get(path.suffix, bytes)(data)
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        raise InputError(f"{path.name} cannot be unpacked", "replace or remove it") from error


def read_xml(path: Path) -> Element:
    """The root, without namespaces, comments or entities. Loads no DTD, and forgives slips."""
    parser = etree.XMLParser(
        recover=True, resolve_entities=False, remove_comments=True, remove_pis=True
    )
    data = read_packed(path)
    root = etree.fromstring(data, parser) if data.strip() else None
    if root is None:
        raise InputError(f"{path.name} cannot be read as XML", "replace or remove it")
    etree.strip_tags(root, etree.Entity)
    for element in root.iter(etree.Element):
        element.tag = str(element.tag).rpartition("}")[2]
    return root
