"""The simulator's inner loops, compiled: skinning, lighting and filling triangles."""

import numpy as np
from numba import njit

NEAR = 0.12  # metres; triangles that come closer to the camera are dropped
compiled = njit(nogil=True, fastmath=True, cache=True, error_model="numpy")


@compiled
def skin(rest: np.ndarray, bones: np.ndarray, weights: np.ndarray, moves: np.ndarray) -> np.ndarray:
    """Blend each bone's move `[bone, 3, 4]` into the vertices `[vertex, 3]` that it holds."""
    posed = np.zeros_like(rest)
    for vertex in range(len(rest)):
        x, y, z = rest[vertex]
        for slot in range(bones.shape[1]):
            weight = weights[vertex, slot]
            if weight > 0:
                for axis in range(3):
                    row = moves[bones[vertex, slot], axis]
                    posed[vertex, axis] += weight * (row[0] * x + row[1] * y + row[2] * z + row[3])
    return posed


@compiled
def normals(vertices: np.ndarray, faces: np.ndarray) -> np.ndarray:
    total = np.zeros_like(vertices)
    for face in range(len(faces)):
        a, b, c = faces[face]
        for axis in range(3):
            i, j = (axis + 1) % 3, (axis + 2) % 3
            part = (vertices[b, i] - vertices[a, i]) * (vertices[c, j] - vertices[a, j])
            part -= (vertices[b, j] - vertices[a, j]) * (vertices[c, i] - vertices[a, i])
            total[a, axis] += part
            total[b, axis] += part
            total[c, axis] += part
    for vertex in range(len(total)):
        x, y, z = total[vertex]
        scale = 1 / (np.sqrt(x * x + y * y + z * z) + 1e-20)
        for axis in range(3):
            total[vertex, axis] *= scale
    return total


@compiled
def fill(
    image: np.ndarray,
    nearness: np.ndarray,
    points: np.ndarray,
    colours: np.ndarray,
    faces: np.ndarray,
    closed: bool,
) -> None:
    """Draw into `image`. `points` are pixels and depth; `nearness` is the inverse depth drawn so far.

    The faces of a `closed` mesh that look away are skipped.
    """
    height, width = nearness.shape
    for face in range(len(faces)):
        a, b, c = faces[face, 0], faces[face, 1], faces[face, 2]
        ax, ay, az = points[a, 0] - 0.5, points[a, 1] - 0.5, points[a, 2]
        bx, by, bz = points[b, 0] - 0.5, points[b, 1] - 0.5, points[b, 2]
        cx, cy, cz = points[c, 0] - 0.5, points[c, 1] - 0.5, points[c, 2]
        area = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)
        if (closed and area > 0) or min(az, bz, cz) < NEAR or abs(area) < 1e-9:
            continue
        scale, az, bz, cz = 1 / area, 1 / az, 1 / bz, 1 / cz
        left, right = max(int(min(ax, bx, cx) + 1), 0), min(int(max(ax, bx, cx) + 1), width)
        for y in range(max(int(min(ay, by, cy) + 1), 0), min(int(max(ay, by, cy) + 1), height)):
            for x in range(left, right):
                u = ((bx - x) * (cy - y) - (by - y) * (cx - x)) * scale
                v = ((cx - x) * (ay - y) - (cy - y) * (ax - x)) * scale
                w = 1 - u - v
                near = u * az + v * bz + w * cz
                if min(u, v, w) > -1e-5 and near > nearness[y, x]:
                    nearness[y, x] = near
                    for channel in range(3):
                        value = u * colours[a, channel] + v * colours[b, channel] + w * colours[c, channel]
                        image[y, x, channel] = min(int(value * 255), 255)
