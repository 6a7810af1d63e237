"""One set of labels, saved as each tool would. A writer takes a folder and `(start, end, value)` marks."""

import json

from pympi.Elan import Eaf


def table(folder, marks):
    rows = [f"clip.mp4,{start},{end},{value}" for start, end, value in marks] or ["clip.mp4,,,"]
    (folder / "labels.csv").write_text("\n".join(["file,start,end,label", *rows]))


def table_beside_its_video(folder, marks):
    rows = [f"{value}\t{start * 1000:.0f}\t{end * 1000:.0f}" for start, end, value in marks]
    (folder / "clip.tsv").write_text("\n".join(["Gesture\tBegin Time (ms)\tEnd Time (ms)", *rows]))


def elan(folder, marks, origin=100, name="session 1.eaf"):
    document = Eaf()
    document.add_linked_file("file:///C:/Users/lab/clip.mp4", "./clip.mp4", "video/mp4", origin)
    document.add_tier("gesture", part="P1")
    for start, end, value in marks:
        first, last = (document.generate_ts_id(round(time * 1000) - origin) for time in (start, end))
        key = document.generate_annotation_id()
        document.tiers["gesture"][0][key], document.annotations[key] = (first, last, value, None), "gesture"
    document.to_file(folder / name)
    return document


def textgrid(folder, marks):
    """Praat's short form, in UTF-16, with the gaps filled. Instants go on a point tier of the same name."""
    intervals, now = [], 0
    for start, end, value in sorted(mark for mark in marks if mark[0] < mark[1]):
        intervals += [f'{now}\n{start}\n""'] * (start > now) + [f'{start}\n{end}\n"{value}"']
        now = end
    intervals.append(f'{now}\n9000\n""')
    instants = [f'{start}\n"{value}"' for start, end, value in marks if start == end]
    lines = ['File type = "ooTextFile"', 'Object class = "TextGrid"', "", 0, 9000, "<exists>", 2]
    for kind, entries in (("IntervalTier", intervals), ("TextTier", instants)):
        lines += [f'"{kind}"', '"gesture"', 0, 9000, len(entries), *entries]
    (folder / "clip.TextGrid").write_text("".join(f"{line}\n" for line in lines), "utf-16")


def audacity(folder, marks):
    (folder / "clip.txt").write_text(
        "".join(f"{start:f}\t{end:f}\t{value}\n\\\t100.0\t4000.0\n" for start, end, value in marks)
    )


def boris_aggregated(folder, marks):
    header = "Source,Time offset (s),Subject,Behavior,Behavior type,Start (s),Stop (s),Media file name"
    rows = [
        f"player #1:D:/clip.mp4,10,No focal subject,{value},STATE,{start + 10:.3f},{end + 10:.3f},D:/clip.mp4"
        for start, end, value in marks or [(0, 1, "none")]
    ]
    (folder / "export.csv").write_text("\n".join([header, *rows]))


def boris_tabular(folder, marks):
    lines = [
        "Observation id\tobs",
        "",
        "Media file(s)",
        "Player #1\t/data/clip.mp4",
        "Time offset (s)\t2.0",
        "",
    ]
    lines.append("Time\tMedia file path\tTotal length\tFPS\tSubject\tBehavior\tComment\tStatus")
    for start, end, value in marks or [(0, 1, "none")]:
        for time, status in ((start, "START"), (end, "STOP")) if start < end else ((start, "POINT"),):
            lines.append(f"{time + 2:.3f}\t/data/clip.mp4\t2\t30\t\t{value}\t\t{status}")
    (folder / "export.tsv").write_text("\n".join(lines))


def label_studio(folder, marks):
    """At 50 frames a second. A task that was skipped says nothing of its video."""
    results = [
        {
            "type": "timelinelabels",
            "value": {
                "ranges": [
                    {"start": round(start * 50) + 1, "end": max(round(end * 50), round(start * 50) + 1)}
                ],
                "timelinelabels": [value],
            },
        }
        for start, end, value in marks
    ]
    done = {"data": {"video": "/data/upload/3/0a1b2c3d-clip.mp4"}, "annotations": [{"result": results}]}
    skipped = {
        "data": {"video": "/data/local-files/?d=other.mp4"},
        "annotations": [{"result": [], "was_cancelled": True}],
    }
    (folder / "project-3.json").write_text(json.dumps([done, skipped]))


WRITERS = [
    table,
    table_beside_its_video,
    elan,
    textgrid,
    audacity,
    boris_aggregated,
    boris_tabular,
    label_studio,
]
