"""Bodies of every shape, from Naver's anny model."""

from dataclasses import dataclass
from functools import cache, cached_property

import anny
import numpy as np
import torch
from anny.face_segmentation import get_face_segmentation_mask
from numpy.random import Generator

SIDES = ("L", "R")


class Rig:
    """What all bodies share: the mesh's faces, and how the bones hold it."""

    def __init__(self) -> None:
        self.model = anny.Anny(phenotypes="all", skinning_method="lbs")
        self.names: list[str] = list(self.model.bone_labels)
        self.parents = [int(parent) for parent in self.model.bone_parents]
        self.faces: np.ndarray = self.model.faces.numpy()
        self.bones: np.ndarray = self.model.vertex_bone_indices.numpy()
        self.weights: np.ndarray = self.model.vertex_bone_weights.numpy()
        self.eyes = self._region("eye_front.L", "eye_front.R", "eye_back.L", "eye_back.R")

    def held_by(self, *prefixes: str) -> np.ndarray:
        """Which vertices mostly follow the bones whose names start so."""
        chosen = np.array([name.startswith(prefixes) for name in self.names])
        return (chosen[self.bones] * self.weights).sum(1) > 0.5

    def _region(self, *labels: str) -> np.ndarray:
        inside = np.zeros(len(self.bones), bool)
        inside[self.faces[get_face_segmentation_mask(self.model, list(labels)).numpy()]] = True
        return inside


@cache
def rig() -> Rig:
    return Rig()


@dataclass(frozen=True)
class Body:
    """A person in the rest pose."""

    vertices: np.ndarray  # [vertex, 3]
    joints: np.ndarray  # [bone, 3]: where each bone starts
    female: bool

    def joint(self, name: str) -> np.ndarray:
        return self.joints[rig().names.index(name)]

    @cached_property
    def height(self) -> float:
        return float(np.ptp(self.vertices[:, 2]))


def make_body(rng: Generator) -> Body:
    female = bool(rng.random() < 0.5)
    shape = {
        "gender": rng.uniform(0.8, 1) if female else rng.uniform(0, 0.2),
        "age": rng.uniform(0.28, 0.5) if rng.random() < 0.1 else rng.uniform(0.6, 1),
        "muscle": rng.uniform(0.2, 0.8),
        "weight": rng.uniform(0.2, 1),
        "height": rng.uniform(0.25, 0.55),
        "proportions": rng.uniform(0.2, 0.8),
        "cupsize": rng.uniform(0.1, 0.5),
        **dict(zip(("african", "asian", "caucasian"), rng.dirichlet([0.5, 1, 1]), strict=True)),
    }
    model = rig().model
    with torch.no_grad():
        rest = model.get_rest_model(model.get_phenotype_blendshape_coefficients(**shape))
    return Body(rest["rest_vertices"][0].numpy(), rest["rest_bone_heads"][0].numpy(), female)
