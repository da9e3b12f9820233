"""Times our SAM against transformers' stock 1024-pixel pipeline, and scores both on the simulator's true masks.

python benchmarks/sam.py [--seeds N] [--json FILE]
"""

import argparse
import json
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import cv2
import numpy as np
import torch
from figures import publish
from transformers import SamModel, SamProcessor

from sayso import Simulation
from sayso.models import hardware
from sayso.models.embedded import sam
from sayso.perception.photos.outlines import close_up, sharpened

SCENES = ("kitchen", "sorting")
LEAST_PIXELS = 100
Segment = Callable[[np.ndarray, np.ndarray], np.ndarray]
"""From a picture and boxes (n, 4) to masks (n, h, w)."""


def pictures(seeds: int) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """What each camera sees, with the true mask of each object in view."""
    for seed in range(seeds):
        for scene in SCENES:
            with Simulation(scene, seed) as simulation:
                for camera, lens in simulation.description.cameras.items():
                    shot = simulation.world.render(lens, simulation.camera_pose(camera), bodies=True)
                    masks = [shot.bodies == body.id for body in simulation.world.bodies.values()]
                    yield shot.color, np.array([mask for mask in masks if mask.sum() >= LEAST_PIXELS])


def stock(dtype: torch.dtype) -> Segment:
    processor = SamProcessor.from_pretrained(sam.REPO, revision=sam.REVISION)
    model = SamModel.from_pretrained(sam.REPO, revision=sam.REVISION, dtype=dtype).to(hardware.device())

    @torch.inference_mode()
    def segment(image: np.ndarray, boxes: np.ndarray) -> np.ndarray:
        inputs = processor(image, input_boxes=[boxes.tolist()], return_tensors="pt").to(model.device, model.dtype)
        logits = model(**inputs, multimask_output=False).pred_masks.float()
        sizes = inputs["original_sizes"], inputs["reshaped_input_sizes"]
        return processor.post_process_masks(logits, *sizes)[0][:, 0].cpu().numpy()

    return segment


def ours(image: np.ndarray, boxes: np.ndarray) -> np.ndarray:
    return np.array([sharpened(image, logits) for logits in close_up(image, boxes, sam.load_sam())])


def ours_unsharpened(image: np.ndarray, boxes: np.ndarray) -> np.ndarray:
    return close_up(image, boxes, sam.load_sam()) > 0


def measure(segment: Segment, image: np.ndarray, truth: np.ndarray) -> tuple[float, np.ndarray]:
    rectangles = np.array([cv2.boundingRect(mask.view(np.uint8)) for mask in truth], float)
    boxes = np.c_[rectangles[:, :2], rectangles[:, :2] + rectangles[:, 2:] - 1]
    started = time.process_time()
    masks = segment(image, boxes)
    return time.process_time() - started, (masks & truth).sum(axis=(1, 2)) / (masks | truth).sum(axis=(1, 2))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=1, help="each gives four pictures")
    parser.add_argument("--json", type=Path, metavar="FILE", help="write the figures here too")
    arguments = parser.parse_args()
    shots = list(pictures(arguments.seeds))
    pipelines = {
        "stock, 1024 px": stock(hardware.dtype()),
        "Sayso": ours,
        "Sayso, edges not sharpened": ours_unsharpened,
    }
    sam.load_sam().encode(sam.resized(shots[0][0], 64))  # Reads the weights in from disk.
    runs = [[measure(segment, *shot) for segment in pipelines.values()] for shot in shots]
    seconds = np.array([[taken for taken, _ in run] for run in runs]).mean(axis=0)
    ious = np.hstack([[iou for _, iou in run] for run in runs])
    rows = [
        {"Pipeline": name, "CPU seconds a picture": taken, "Times faster": seconds[0] / taken, "Mean IoU": iou.mean()}
        for name, taken, iou in zip(pipelines, seconds, ious, strict=True)
    ]
    method = f"""SAM ViT-B on {len(shots)} camera pictures of 640 x 480, with the same {ious.shape[1]} box prompts, in
    {hardware.dtype()} on {torch.get_num_threads()} thread(s). The pipelines take turns on each picture, and their
    times include resizing. Sayso encodes only the part that holds the boxes, and then moves each outline to the nearest
    colour edge. IoU is against the simulator's true masks; its edges are crisper than a photograph's, which favours
    that last step."""
    publish("sam", "SAM's speed", method, rows)
    if arguments.json:
        arguments.json.write_text(json.dumps(rows, indent=1) + "\n")


if __name__ == "__main__":
    main()
