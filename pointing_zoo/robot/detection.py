"""Finding named things in a picture with OWL-ViT."""

from collections.abc import Sequence

import cv2
import numpy as np
import torch
from transformers import AutoTokenizer, OwlViTForObjectDetection

from pointing_zoo.features.pretrained import model_folder, quiet_transformers

DEFAULT_DETECTOR = "google/owlvit-base-patch32"
# CLIP's, for values from 0 to 255.
MEAN, DEVIATION = (
    np.array([[0.48145466, 0.4578275, 0.40821073], [0.26862954, 0.26130258, 0.27577711]], np.float32) * 255
)


class OpenDetector:
    """Names are embedded once, and the picture goes straight to the network, past the slow pipeline."""

    def __init__(self, name: str = DEFAULT_DETECTOR) -> None:
        quiet_transformers()
        folder, self._device = model_folder(name), "cuda" if torch.cuda.is_available() else "cpu"
        self._tokenizer = AutoTokenizer.from_pretrained(folder)
        self._model = (
            OwlViTForObjectDetection.from_pretrained(folder, dtype=torch.float32).to(self._device).eval()
        )
        self._queries: dict[str, torch.Tensor] = {}

    @torch.inference_mode()
    def __call__(self, image: np.ndarray, names: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """A box in pixels for each patch, `[patch, 4]`, and scores `[patch, name]`."""
        model, size = self._model, self._model.config.vision_config.image_size
        if new := [name for name in names if name not in self._queries]:
            prompts = [f"a photo of a {name}" for name in new]
            tokens = self._tokenizer(
                prompts, padding=True, truncation=True, max_length=16, return_tensors="pt"
            )
            text = model.owlvit.text_model(**tokens.to(self._device)).pooler_output
            self._queries |= zip(new, model.owlvit.text_projection(text), strict=True)
        smoothing = cv2.INTER_AREA if min(image.shape[:2]) > size else cv2.INTER_CUBIC
        pixels = (cv2.resize(image, (size, size), interpolation=smoothing) - MEAN) / DEVIATION
        grid, _ = model.image_embedder(torch.from_numpy(pixels).permute(2, 0, 1)[None].to(self._device))
        patches = grid.flatten(1, 2)
        logits, _ = model.class_predictor(patches, torch.stack([self._queries[name] for name in names])[None])
        centres, sizes = np.split(model.box_predictor(patches, grid)[0].cpu().numpy(), 2, 1)
        boxes = np.hstack([centres - sizes / 2, centres + sizes / 2]) * (image.shape[1::-1] * 2)
        return boxes, logits[0].sigmoid().cpu().numpy()
