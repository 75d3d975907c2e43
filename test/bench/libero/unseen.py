"""Spares LIBERO from loading what only cameras see, which takes most of the time of opening a task."""

from __future__ import annotations

from contextlib import AbstractContextManager
from typing import Any
from unittest.mock import patch
from xml.etree import ElementTree

from robosuite.utils.binding_utils import MjSim

SPECK = "0 0 0  .001 0 0  0 .001 0  0 0 .001"


def _without_looks(xml: str) -> str:
    root = ElementTree.fromstring(xml)
    # robosuite's colliders are in group 0, and it weighs no other.
    colliders = {geom.get("mesh") for geom in root.iter("geom") if geom.get("group", "0") == "0"}
    for texture in root.iter("texture"):
        texture.attrib.pop("file", None)
        texture.attrib.update(builtin="flat", width="1", height="1")
    for mesh in root.iter("mesh"):
        if mesh.attrib["name"] not in colliders:
            mesh.attrib = {"name": mesh.attrib["name"], "vertex": SPECK}
    return ElementTree.tostring(root, encoding="unicode")


def unseen() -> AbstractContextManager[Any]:
    """Inside this, models get blank textures, and specks for the meshes that are only drawn."""
    build = MjSim.from_xml_string
    return patch.object(MjSim, "from_xml_string", lambda xml: build(_without_looks(xml)))
