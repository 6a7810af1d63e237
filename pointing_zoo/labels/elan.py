"""ELAN's annotation files."""

import mimetypes
import os
from collections import defaultdict
from itertools import count, pairwise
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

import numpy as np
from pympi.Elan import Eaf, to_string

from pointing_zoo.labels.sheet import SUGGESTED, Mark, Sheet, free_tier_name
from pointing_zoo.labels.text import plain
from pointing_zoo.media.files import SUFFIX


def read_elan(path: Path) -> list[Sheet]:
    """A sheet for each linked video, with times on that video's own clock."""
    ElementTree.parse(path)  # pympi hides why a file cannot be parsed
    document = Eaf(path, suppress_version_warning=True)
    spans = _spans(document)
    links = [link for link in document.media_descriptors if SUFFIX.fullmatch(Path(link["MEDIA_URL"]).suffix)]
    people = {
        name: {plain(who)}
        for name, tier in document.tiers.items()
        if (who := tier[2].get("PARTICIPANT", "").strip())
    }
    sheets = []
    for link in links or document.media_descriptors[:1] or [{}]:
        origin, tiers = int(link.get("TIME_ORIGIN", 0)), {}
        for name, (aligned, referring, *_) in document.tiers.items():
            values = {key: each[2] for key, each in aligned.items()} | {
                key: each[1] for key, each in referring.items()
            }
            tiers[name] = [
                Mark((spans[key][0] + origin) / 1000, (spans[key][1] + origin) / 1000, value)
                for key, value in values.items()
            ]
        sheets.append(Sheet(path, _names(link) if links else [], tiers, people))
    return sheets


def _names(link: dict[str, str]) -> list[str]:
    """As they stand and unescaped: ELAN's versions differ."""
    urls = [link[key] for key in ("RELATIVE_MEDIA_URL", "MEDIA_URL") if link.get(key)]
    return ["/" + name.removeprefix("file:").lstrip("./") for url in urls for name in (url, unquote(url))]


def _spans(document: Eaf) -> dict[str, tuple[float, float]]:
    """Milliseconds for every annotation. Parts without times share their whole evenly, as ELAN shows them."""
    times, spans = dict(document.timeslots), {}
    parts = defaultdict(list)
    for name in sorted(document.tiers, key=lambda name: _depth(document, name)):
        aligned, referring, *_ = document.tiers[name]
        following = {first: last for first, last, *_ in aligned.values()}
        for first in [slot for slot in following if times[slot] is not None]:
            chain = [first, following[first]]
            while times[chain[-1]] is None and chain[-1] in following:
                chain.append(following.pop(chain[-1]))
            if times[chain[-1]] is not None:
                times.update(
                    zip(chain, np.linspace(times[first], times[chain[-1]], len(chain)).tolist(), strict=True)
                )
        for key, (first, last, value, _) in aligned.items():
            if times[first] is None or times[last] is None:
                raise ValueError(f"the annotation {value!r} on the tier {name!r} has no time")
            spans[key] = times[first], times[last]
        for key, (parent, *_) in referring.items():
            parts[name, parent].append(key)
        for parent in {parent for parent, *_ in referring.values()}:
            edges = np.linspace(*spans[parent], len(parts[name, parent]) + 1).tolist()
            spans.update(zip(parts[name, parent], pairwise(edges), strict=True))
    return spans


def _depth(document: Eaf, tier: str) -> int:
    parent = document.tiers[tier][2].get("PARENT_REF")
    return 1 + _depth(document, parent) if parent else 0


def with_suggestions(existing: Path | None, video: Path, marks: list[Mark], folder: Path) -> bytes:
    """An ELAN file to be saved in `folder`: `existing`, or a new one, with `marks` as one more tier.

    The XML is edited directly, because pympi drops what it does not know of a file.
    """
    root = ElementTree.parse(existing).getroot() if existing else _blank()
    origin = _link(root.findall("HEADER")[0], video, folder)
    taken = {value for element in root.iter() for name, value in element.items() if name.endswith("_ID")}
    slots, keys = (
        (name for n in count(1) if (name := f"{prefix}{n}") not in taken) for prefix in ("ts", "a")
    )
    name = free_tier_name([each.attrib["TIER_ID"] for each in root.iter("TIER")])
    tier, order = Element("TIER", TIER_ID=name, LINGUISTIC_TYPE_REF=SUGGESTED), root.findall("TIME_ORDER")[0]
    for mark in (mark for mark in marks if mark.end * 1000 > origin):
        first, last = next(slots), next(slots)
        for slot, time in ((first, mark.start), (last, mark.end)):
            SubElement(
                order, "TIME_SLOT", TIME_SLOT_ID=slot, TIME_VALUE=str(max(round(time * 1000) - origin, 0))
            )
        ends = {"ANNOTATION_ID": next(keys), "TIME_SLOT_REF1": first, "TIME_SLOT_REF2": last}
        annotation = SubElement(SubElement(tier, "ANNOTATION"), "ALIGNABLE_ANNOTATION", ends)
        SubElement(annotation, "ANNOTATION_VALUE").text = mark.value
    for counter in root.iterfind("HEADER/PROPERTY[@NAME='lastUsedAnnotationId']"):
        counter.text = str(max(int(counter.text or 0), int(next(keys)[1:])))
    after_tiers = list(root).index(root.findall("LINGUISTIC_TYPE")[0])
    if root.find(f"LINGUISTIC_TYPE[@LINGUISTIC_TYPE_ID='{SUGGESTED}']") is None:
        root.insert(
            after_tiers, Element("LINGUISTIC_TYPE", LINGUISTIC_TYPE_ID=SUGGESTED, TIME_ALIGNABLE="true")
        )
    root.insert(after_tiers, tier)
    ElementTree.indent(root, "    ")
    return ElementTree.tostring(root, "UTF-8", xml_declaration=True)


def _blank() -> Element:
    document = Eaf(author="")
    document.remove_tier("default")
    document.header["TIME_UNITS"] = "milliseconds"
    return ElementTree.fromstring(to_string(document))


def _link(header: Element, video: Path, folder: Path) -> int:
    """Make the file find `video` from its new place, and return that link's time origin."""
    links = header.findall("MEDIA_DESCRIPTOR")
    videos = [link for link in links if SUFFIX.fullmatch(Path(link.attrib["MEDIA_URL"]).suffix)]
    named = [
        link
        for link in videos
        if any(plain(Path(name).stem) == plain(video.stem) for name in _names(link.attrib))
    ]
    if not videos:
        origin = {"TIME_ORIGIN": links[0].get("TIME_ORIGIN", "0")} if links else {}
        videos.append(
            Element("MEDIA_DESCRIPTOR", origin, MIME_TYPE=mimetypes.guess_type(video)[0] or "video/*")
        )
        header.insert(len(links), videos[0])
    link, video, folder = (named or videos)[0], video.resolve(), folder.resolve()
    link.set("MEDIA_URL", unquote(video.as_uri()))
    if video.anchor == folder.anchor:
        link.set("RELATIVE_MEDIA_URL", "./" + Path(os.path.relpath(video, folder)).as_posix())
    return int(link.get("TIME_ORIGIN", 0))
