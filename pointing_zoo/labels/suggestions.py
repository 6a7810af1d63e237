"""Writing a result as a tier for an annotator to correct."""

from pathlib import Path

from pointing_zoo.errors import LabelError
from pointing_zoo.inference.result import Result
from pointing_zoo.labels import elan, textgrid
from pointing_zoo.labels.files import read_sheets
from pointing_zoo.labels.pairing import Videos
from pointing_zoo.labels.sheet import Mark
from pointing_zoo.media.files import SUFFIX
from pointing_zoo.storage import replacing


class Suggester:
    """Writes ELAN or TextGrid files, each a copy of the one that lies beside its video if there is one."""

    def __init__(self, suffix: str) -> None:
        self.suffix = suffix
        self._existing: dict[Path, dict[Path, list[Path]]] = {}  # by folder, then by video
        self._unread: dict[Path, LabelError] = {}

    def write(self, result: Result, path: Path) -> None:
        video = Path(result.file)
        marks = [Mark(event.start, event.end, f"{event.arm} arm") for event in result.events]
        if self.suffix == ".eaf":
            content = elan.with_suggestions(self._beside(video), video, marks, path.parent)
        else:
            content = textgrid.with_suggestions(
                self._beside(video), len(result.probability) / result.rate, marks
            )
        with replacing(path) as partial:
            partial.write_bytes(content)

    def _beside(self, video: Path) -> Path | None:
        if video.parent not in self._existing:
            self._existing[video.parent] = self._pair(video.parent)
        found = self._existing[video.parent].get(video, [])
        if video in self._unread:
            raise self._unread[video]
        if len(found) > 1:
            raise LabelError(f"{video} has two annotation files, {found[0].name} and {found[1].name}")
        return found[0] if found else None

    def _pair(self, folder: Path) -> dict[Path, list[Path]]:
        paths = sorted(folder.glob("[!.]*"))
        videos = Videos(folder, [path for path in paths if SUFFIX.fullmatch(path.suffix)])
        paired: dict[Path, list[Path]] = {}
        for path in (path for path in paths if path.suffix.lower() == self.suffix.lower()):
            try:
                sheets = read_sheets(path, expected=True)
            except LabelError as error:
                self._unread |= dict.fromkeys(videos.namesakes(Path(path.name)), error)
                continue
            for video, _ in videos.pair(sheets, Path(path.name), problems=[]):
                paired.setdefault(video, []).append(path)
        return paired
