"""Pandoc as a reader, and what a text is expected to be once it has been read back."""

import json
import shutil
import subprocess
import unicodedata

import pytest

needs_pandoc = pytest.mark.skipif(not shutil.which("pandoc"), reason="pandoc is not installed")


def pandoc(data, source, target="json"):
    command = ["pandoc", "--from", source, "--to", target]
    return json.loads(subprocess.run(command, input=data, capture_output=True, check=True).stdout)


def nodes(tree, *kinds):
    """The contents of pandoc's nodes of these kinds, at any depth."""
    if isinstance(tree, dict):
        if tree.get("t") in kinds:
            yield tree["c"]
        else:
            yield from nodes(list(tree.values()), *kinds)
    elif isinstance(tree, list):
        for branch in tree:
            yield from nodes(branch, *kinds)


def words(inlines):
    """Pandoc's inlines as text. Any markup but a link to a bare address shows as a tag."""
    parts = []
    for node in inlines:
        if node["t"] == "Str":
            parts.append(node["c"])
        elif node["t"] == "Link" and node["c"][2][0].endswith(words(node["c"][1])):
            parts.append(words(node["c"][1]))
        else:
            parts.append(" " if node["t"] == "Space" else f"<{node['t']}>")
    return "".join(parts)


def kept(text):
    """Control characters are replaced one for one."""

    def forbidden(character):
        control = unicodedata.category(character) == "Cc" and character not in "\t\n\r"
        return control or character == "\uffff"

    return "".join("\ufffd" if forbidden(character) else character for character in text)


def one_line(text):
    return " ".join(kept(text).split())
