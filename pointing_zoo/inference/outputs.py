"""What `predict` prints and writes for each file."""

from pathlib import Path

from tqdm import tqdm

from pointing_zoo.inference.overlay import save_overlay
from pointing_zoo.inference.reports import CSV_HEADER, FORMATS, as_table
from pointing_zoo.inference.result import Result
from pointing_zoo.media.files import OVERLAY, PLOT
from pointing_zoo.storage import refuse_to_replace

ANNOTATION_FORMATS = {"eaf": ".eaf", "textgrid": ".TextGrid"}


class Outputs:
    """A video's `place` is its path within `folder`. Slow imports wait until they are needed."""

    def __init__(self, form: str, folder: Path, plot: bool, overlay: bool, overwrite: bool) -> None:
        self.form, self.folder, self.plot, self.overlay, self.overwrite = (
            form,
            folder,
            plot,
            overlay,
            overwrite,
        )
        self._suggester = None
        if form in ANNOTATION_FORMATS:
            from pointing_zoo.labels.suggestions import Suggester

            self._suggester = Suggester(ANNOTATION_FORMATS[form])

    def begin(self) -> None:
        if self.form == "csv":
            print(CSV_HEADER)

    def check(self, place: Path) -> None:
        """An annotation file may hold somebody's corrections. Pictures are ours, and are replaced."""
        if self._suggester:
            refuse_to_replace((self.folder / place).with_suffix(self._suggester.suffix), self.overwrite)

    def write(self, result: Result, place: Path) -> None:
        with tqdm.external_write_mode():
            print(FORMATS.get(self.form, as_table)(result), flush=True)
        if self._suggester:
            self._suggester.write(result, (self.folder / place).with_suffix(self._suggester.suffix))
        if self.plot:
            from pointing_zoo.inference.plot import save_plot

            save_plot(result, self.folder / f"{place}{PLOT}")
        if self.overlay:
            save_overlay(result, self.folder / f"{place}{OVERLAY}")
