"""Everything that is wrong or doubtful in a labelled folder, at once."""

from dataclasses import dataclass
from pathlib import Path

from tqdm import tqdm

from pointing_zoo.clock import RATE
from pointing_zoo.data.clips import NOT_POINTING, Clip, make_clip
from pointing_zoo.errors import PointingZooError, printable
from pointing_zoo.features.landmarks import Landmarks
from pointing_zoo.labels.choice import LabelChoice
from pointing_zoo.labels.folder import Labels, survey
from pointing_zoo.parallel import map_ahead, usable_cores


@dataclass
class Findings:
    errors: list[str]  # each stops `finetune` and `evaluate`
    warnings: list[str]
    summary: str = ""

    def __str__(self) -> str:
        lines = [*(f"error: {each}" for each in self.errors), *(f"warning: {each}" for each in self.warnings)]
        return "\n".join([*map(printable, lines), self.summary])


def check_folder(folder: Path, choice: LabelChoice) -> Findings:
    found = survey(folder, choice)
    findings = Findings(
        found.problems, [f"{video} has no labels, and is left out" for video in found.unlabelled]
    )
    steps = pointing = 0
    clips = tqdm(
        map_ahead(_clip_or_error, found.labelled, usable_cores()),
        "Reading",
        len(found.labelled),
        leave=False,
        disable=None,
    )
    for labels, clip in zip(found.labelled, clips, strict=True):
        if isinstance(clip, str):
            findings.errors.append(clip)
        else:
            findings.warnings += [f"{labels.video}: {doubt}" for doubt in _doubts(labels, clip)]
            steps += int((~clip.unsure).sum())
            pointing += int((clip.label[~clip.unsure] != NOT_POINTING).sum())
    people = {each.person for each in found.labelled if each.person != each.name}
    counts = [len(each.points) for each in found.labelled]
    findings.summary = (
        f"{len(counts)} labelled videos, {counts.count(0)} of them without pointing;"
        f" {len(people) or 'no'} people named; {steps / RATE / 60:.1f} minutes annotated;"
        f" {sum(counts)} points, in {pointing / max(steps, 1):.0%} of the steps."
        + f"\nRead as pointing: {found.reading}."
        * bool(found.reading)
    )
    return findings


def _clip_or_error(labels: Labels) -> Clip | str:
    try:
        return make_clip(labels)
    except (PointingZooError, OSError) as error:
        return str(error)


def _doubts(labels: Labels, clip: Clip) -> list[str]:
    length, last = len(clip.label) / RATE, max((point["end"] for point in labels.points), default=0)
    nobody = not Landmarks(clip.landmarks).presence.any()
    doubts = {
        f"a point ends at {last:g} s, after the video's {length:g} s": last > length + 0.5,
        "it has no sound": not clip.sound.any(),
        "nobody is in view": nobody,
        f"nobody is found in {clip.unseen.sum()} of its pointing steps": not nobody and clip.unseen.sum() > 2,
    }
    return [doubt for doubt, holds in doubts.items() if holds]
