import json
import os
import pickle

import cv2
import lightning
import numpy as np
import pytest
import safetensors.torch
import timm
import torch
import transformers
from hypothesis import given, settings
from hypothesis import strategies as st

from pointing_zoo import Detector, PointingFrameModel
from pointing_zoo.cli.predict import DEMO_CLIP
from pointing_zoo.errors import LabelError
from pointing_zoo.features.fields import limb_fields
from pointing_zoo.features.landmarks import ELBOW, WRIST, Landmarks
from pointing_zoo.labels.folder import read_folder
from pointing_zoo.models.boxes import from_slots, overlap, to_slots
from pointing_zoo.models.config import SceneConfig
from pointing_zoo.robot import EXAMPLE_CLIP
from tests.conftest import ROOT
from tests.test_checkpoints import REFERENCE
from tests.test_predict import rewritten

GROUNDED = "grounded-mel-transformer"
LAMP = [98.1, 229.8, 132.5, 283.4]  # the simulator's box in the example clip


@settings(max_examples=50, deadline=None, derandomize=True)
@given(
    st.lists(st.floats(0, 0.5), min_size=2, max_size=2),
    st.lists(st.floats(0.01, 0.49), min_size=2, max_size=2),
)
def test_a_box_survives_its_slot(corner, size):
    box = torch.tensor([*corner, *np.add(corner, size)]).float()
    torch.testing.assert_close(from_slots(*to_slots(box, 32), 32), box, atol=1e-4, rtol=0)


def test_a_limb_s_field_lies_on_it_and_runs_along_it(demo_result):
    body = demo_result.tracks.body(0, 15)
    elbow, wrist = body.body_pixels[[ELBOW + 1, WRIST + 1]]
    forearm = limb_fields(Landmarks(torch.tensor(body.flat[None])), 64)[0, ..., 24:26].numpy()
    column, row = ((elbow + wrist) / 2 / 640 * 64).astype(int)
    assert forearm[row, column] == pytest.approx((wrist - elbow) / np.linalg.norm(wrist - elbow), abs=1e-4)
    assert 4 < forearm.any(-1).sum() < 25


def test_a_grafted_scene_stream_first_changes_nothing(detector, demo_result):
    grafted = Detector(detector.network.grafted(scene=SceneConfig()))
    assert grafted.predict(DEMO_CLIP, text="").probability == pytest.approx(demo_result.probability, abs=0.05)


def test_the_checkpoint_matches_its_reference_and_boxes_the_target(tmp_path, cli):
    found = Detector.from_pretrained(ROOT / "hub" / GROUNDED).predict(DEMO_CLIP)
    assert found.probability == pytest.approx(json.loads(REFERENCE.read_bytes())[GROUNDED], abs=0.05)
    assert "持ってきて" in found.events[0].transcript
    assert (ROOT / "hub" / GROUNDED / "model.safetensors").stat().st_size < 25e6
    run = cli("predict", EXAMPLE_CLIP, "--model", GROUNDED, "--text", "ランプを取って", "--format", "jsonl")
    assert overlap(torch.tensor(json.loads(run.out)["events"][0]["box"]), torch.tensor(LAMP)) > 0.25


def test_with_the_target_cropped_away_it_says_so_and_keeps_the_time(tmp_path, demo_pictures, demo_result):
    cropped = rewritten(tmp_path / "cropped.mp4", demo_pictures, lambda image: image[:, 250:])
    [event] = Detector.from_pretrained(GROUNDED).predict(cropped, text="あの時計を取って").events
    assert (event.box, event.label) == (None, "out of view")
    assert (event.start, event.end) == pytest.approx(
        (demo_result.events[0].start, demo_result.events[0].end), abs=0.41
    )


def test_fine_tuning_learns_a_user_s_boxes(tmp_path, demo_pictures, monkeypatch):
    monkeypatch.setattr("pointing_zoo.training.finetuning.UPDATES", 25)
    rows = ["file;start;end;left;top;right;bottom;transcript"]
    for number in range(3):  # the user means the cupboard, which the model has never been asked for
        rewritten(tmp_path / f"{number}.mp4", demo_pictures[8 + number : 14 + number])
        rows.append(f"{number}.mp4;0;1,2;535;185;590;258;あの棚")
    (tmp_path / "labels.csv").write_text("\n".join(rows), "cp932")
    tuning = PointingFrameModel.from_pretrained(GROUNDED).finetune(tmp_path).tuning
    assert (tuning.before["box_at_iou_0.25"], tuning.after["box_at_iou_0.25"]) == (0, 1)


def yourefit(folder, image, annotations):
    for name in ("images", "pickle"):
        (folder / name).mkdir()
    for number, content in enumerate(annotations):
        cv2.imwrite(str(folder / "images" / f"{number}.jpg"), image[..., ::-1])
        (folder / "pickle" / f"{number}.p").write_bytes(content)
    (folder / "train_id.txt").write_text("".join(f"{number}\r\n" for number in range(len(annotations))))
    return folder


def annotation(box, protocol=2):
    return pickle.dumps({"bbox": box, "anno_sentence": "その本を取って", "anno_target": "book"}, protocol)


def test_yourefit_s_pickles_give_boxes_and_run_nothing(tmp_path, demo_pictures):
    box = [10, 20, 110, 70]
    forms = (box, np.array(box), np.array(box, ">f4"), list(np.array(box)))
    saved = [annotation(form, protocol) for form in forms for protocol in (2, 4, 5)]
    folder = yourefit(tmp_path, demo_pictures[0][:8, :8], saved)
    assert [each.points[0]["box"] for each in read_folder(folder)] == [box] * 12

    class Trap:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "ran"),)

    (folder / "pickle" / "0.p").write_bytes(annotation(Trap()))
    with pytest.raises(LabelError, match="asks to run"):
        read_folder(folder)
    assert not (tmp_path / "ran").exists()


def local_encoders(folder):
    """Of the paper's kinds, with random weights."""
    darknet, bert = folder / "darknet", folder / "bert"
    darknet.mkdir()
    (darknet / "config.json").write_text('{"architecture": "darknet53"}')
    safetensors.torch.save_file(timm.create_model("darknet53").state_dict(), darknet / "model.safetensors")
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "その", "本", "を", "取っ", "て"]
    transformers.BertModel(
        transformers.BertConfig(vocab_size=len(words), num_hidden_layers=3)
    ).save_pretrained(bert)
    (bert / "vocab.txt").write_text("\n".join(words), "utf-8")
    tokenizer = {
        "tokenizer_class": "BertJapaneseTokenizer",
        "word_tokenizer_type": "mecab",
        "mecab_kwargs": {"mecab_dic": "unidic_lite"},
    }
    (bert / "tokenizer_config.json").write_text(json.dumps(tokenizer))
    return str(darknet), str(bert)


def test_the_paper_s_recipe_takes_optimiser_steps_at_full_width(tmp_path, demo_pictures, cli):
    darknet, bert = local_encoders(tmp_path)
    (data := tmp_path / "data").mkdir()
    rewritten(data / "clip.mp4", demo_pictures[6:10])
    (data / "labels.csv").write_text(
        "file,start,end,left,top,right,bottom,transcript,split\nclip.mp4,0.4,0.8,230,240,250,270,その本を取って,train",
        "utf-8",
    )
    overrides = {"image_encoder": darknet, "text_encoder": bert, "size": 128}
    arguments = [
        each for name, value in overrides.items() for each in (f"--model.config.scene.{name}", value)
    ]
    more = ["--data.source", data, "--output", tmp_path / "run", "--trainer.max_epochs", 1]
    assert cli("fit", "--config", "recipes/paper-full.yaml", *arguments, *more).status == 0
    trained = PointingFrameModel.from_pretrained(tmp_path / "run").network
    assert sum(each.numel() for each in trained.head.layers.parameters()) == pytest.approx(33.6e6, rel=0.01)
    lightning.seed_everything(0)
    fresh = PointingFrameModel(trained.config).network.state_dict()
    for part in (
        "head.layers.3.merge",
        "scene.saliency.blocks.0.0.0",
        "scene.fusion.rounds.2.film.0",
        "scene.compress.0",
    ):
        [name] = (name for name in fresh if name.endswith(f"{part}.weight"))
        assert 0 < (trained.state_dict()[name] - fresh[name]).abs().max() < 0.01
