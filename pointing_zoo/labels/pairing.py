"""Finding the video that a label file is about."""

from collections import defaultdict
from pathlib import Path, PureWindowsPath

from pointing_zoo.labels.sheet import Sheet
from pointing_zoo.labels.text import plain


class Videos:
    """The videos in a folder, by every ending of their paths, with and without the suffix."""

    def __init__(self, folder: Path, paths: list[Path]) -> None:
        self._named: dict[str, list[Path]] = defaultdict(list)
        for video in paths:
            for path in {video, video.with_suffix("")}:
                parts = path.relative_to(folder).parts
                self._named["/" + plain("/".join(parts))].append(video)
                for first in range(len(parts)):
                    self._named[plain("/".join(parts[first:]))].append(video)

    def namesakes(self, label_file: Path) -> list[Path]:
        """The videos called as this label file is. Its path is from the folder of label files."""
        return self._matches(f"/{label_file.with_suffix('').as_posix()}")

    def pair(self, sheets: list[Sheet], place: Path, problems: list[str]) -> list[tuple[Path, Sheet]]:
        """Each sheet of the label file at `place` with its video: by media link or, failing that, by name."""
        pairs, named = [], self.namesakes(place)
        for sheet in sheets:
            beside = [f"{place.parent.as_posix()}/{name.lstrip('/')}" for name in sheet.media]
            linked = next(filter(None, map(self._matches, [*beside, *sheet.media])), [])
            # With several sheets, the file's own name cannot stand in for each.
            by_name = named if len(sheets) == 1 else []
            found = [video for video in linked if video in named] or linked or by_name
            if not found:
                name = PureWindowsPath((sheet.media or [place.stem])[-1]).name
                problems.append(f"{sheet.source}: there is no video called {name!r}")
            elif len(found) > 1:
                problems.append(f"{sheet.source}: its video could be {found[0]} or {found[1]}")
            elif by_name and found[0] not in by_name:  # a file copied as a template, and never linked anew
                problems.append(f"{sheet.source} is named for {named[0].name} but links to {found[0].name}")
            else:
                pairs.append((found[0], sheet))
        return pairs

    def _matches(self, name: str) -> list[Path]:
        """A path from the folder, or the end of one. One from another machine loses its first parts."""
        path = PureWindowsPath(plain(name))
        endings = ["/".join(path.parts[first:]) for first in range(len(path.parts) if path.root else 1)]
        keys = (prefix + ending for ending in endings for prefix in ("/", ""))
        return next((self._named[key] for key in keys if key in self._named), [])
