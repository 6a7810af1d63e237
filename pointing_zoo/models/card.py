"""Model cards. A card's metadata holds its record: how the weights were trained, and their scores."""

from pathlib import Path
from typing import Any

import yaml

from pointing_zoo.models.config import ModelConfig, SceneConfig
from pointing_zoo.models.zoo import CARD
from pointing_zoo.storage import replacing

KEY = "pointing_zoo"
SOUND_HELPS = 0.01  # of F1, over both muted and shuffled sound; less is within chance on a test split
SPEECH = {"none": "no sound", "segment": "a speech flag", "mfcc": "MFCCs", "mel": "a mel spectrogram"}
HEADS = {"transformer": "Transformer", "bilstm": "Bi-LSTM"}
CLOSING = """## Limits

- It follows up to four people, and gives a direction in the picture, not in the room.
- An arm held out for another reason, such as a handshake or an exercise, can pass for a point.
- A point is often missed when the arm is hidden, or aimed at or away from the camera with no finger
  to be seen, or when the person is under about 100 pixels tall.

## Credits

The design follows Nakagawa et al., "Pointing Frame Estimation with Audio-Visual Time Series Data"
(IEEE SMC 2024). These are not the authors' weights. Landmarks come from Google's MediaPipe models
(Apache-2.0). Simulated people are Naver's anny (Apache-2.0, MakeHuman assets CC0), and speak with
Open JTalk's HTS voice "Mei" (Nagoya Institute of Technology, CC BY 3.0).
"""


def read_record(folder: Path) -> dict[str, Any] | None:
    """None if the folder has no card of ours."""
    try:
        record = next(yaml.safe_load_all((folder / CARD).read_bytes()))[KEY]
    except (OSError, yaml.YAMLError, StopIteration, LookupError, TypeError):
        return None
    return record if isinstance(record, dict) else None


def write_card(folder: Path, config: ModelConfig, record: dict[str, Any]) -> None:
    """A README that is not a card of ours is somebody's own writing, and stays."""
    if (folder / CARD).exists() and read_record(folder) is None:
        return
    metadata = {
        "library_name": "pointing-zoo",
        "license": "mit",
        "pipeline_tag": "video-classification",
        "tags": ["gesture-recognition", "pointing", "robotics"],
        "metrics": ["f1"],
        KEY: record,
    }
    sections = [f"---\n{yaml.safe_dump(metadata, sort_keys=False)}---", *_about(config, record)]
    if "real" in record:
        sections += _real_scores(record["real"])
    if "test" in record:
        sections += _test_scores(config, record["test"])
    if config.scene:
        sections += _boxes(config.scene, record)
    with replacing(folder / CARD) as partial:
        partial.write_text("\n\n".join([*sections, CLOSING]), "utf-8")


def _about(config: ModelConfig, record: dict[str, Any]) -> list[str]:
    speech = "silent" if config.speech == "none" else config.speech
    ahead = "reads the whole clip" if config.look_ahead is None else f"looks {config.look_ahead} steps ahead"
    return [
        f"# {'grounded-' * bool(config.scene)}{speech}-{config.head}",
        f"Says five times a second whether a person is pointing, and with which arm. A {HEADS[config.head]}\n"
        f"reads body{' and hand' * config.hands} landmarks and {SPEECH[config.speech]}. It {ahead}.",
        "```python\nfrom pointing_zoo import PointingFrameModel\n\n"
        'model = PointingFrameModel.from_pretrained("...")  # its bundled name, folder or Hub id\n'
        'print(model.predict("kitchen.mov").events)\n```',
        "## Training",
        record.get(
            "training", "How these weights were trained is not recorded, and they have not been scored."
        ),
    ]


def _boxes(scene: SceneConfig, record: dict[str, Any]) -> list[str]:
    parts = [
        "## Boxes",
        "Its scene stream also reads the picture and the words, and boxes the target or says that it is out\n"
        f"of view. It needs the `scene` extra, and fetches `{Path(scene.image_encoder).name}`,\n"
        f"`{Path(scene.text_encoder).name}` and `{Path(scene.whisper).name}`.",
    ]
    if boxes := record.get("test", {}).get("boxes"):
        shares = ", ".join(f"{boxes[f'box_at_iou_{each}']:.2f} at IoU {each}" for each in (0.25, 0.5, 0.75))
        parts.append(
            f"On {boxes['targets_in_view']} test targets in view, the box is right {shares}.\n"
            f"In or out of view is right in {boxes['in_or_out_of_view_right']:.2f} of {boxes['targets']}."
        )
    if real := record.get("real_boxes"):
        parts.append(
            f"**On real frames** it boxes {real['right']} of {real['visible']} visible targets, and calls"
            f" {real['outside_right']} of {real['outside']} others out of view\n(model-labelled)."
            " It learnt from rendered rooms: for real ones, fine-tune it or use `predict --objects`."
        )
    return parts


def _real_scores(real: dict[str, Any]) -> list[str]:
    low, high = real["f1_interval"]
    return [
        "## Real clips",
        f"Development score on {real['clips']} model-labelled real clips: frame F1 **{real['f1']:.3f}**\n"
        f"(95% interval {low:.2f} to {high:.2f}, resampling people), leaving out a step on either side of\n"
        f"each labelled edge. It finds {real['points_found']} of {real['points']} points, with"
        f" {real['false_events_a_minute']:.1f} false events a minute.\n"
        "Nothing was fitted on these clips, but their mistakes guided the simulator.",
    ]


def _test_scores(config: ModelConfig, test: dict[str, Any]) -> list[str]:
    rows = ["| Frame F1 | True sound | Muted | Shuffled |", "|---|---|---|---|"]
    verdicts = []
    for key, steps in (("f1", "All steps"), ("f1_no_hand", "Steps with no readable hand")):
        true, muted, shuffled = (test[sound][key] for sound in ("true", "muted", "shuffled"))
        rows.append(f"| {steps} | {true:.3f} | {muted:.3f} | {shuffled:.3f} |")
        verdicts.append(true - max(muted, shuffled) >= SOUND_HELPS)
    verdict = (
        "Sound helps."
        if verdicts[0]
        else "Sound helps only where no hand can be read."
        if verdicts[1]
        else "Sound adds nothing."
    )
    return [
        f"## {'Simulated test' if test['simulated'] else 'Test'} clips",
        f"On {test['clips']} held-out clips, counting every step that can be seen:",
        "\n".join(rows),
        "It does not listen." if config.speech == "none" else verdict,
    ]
