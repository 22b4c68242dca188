"""Has a larger model say what it makes of each lesson, for a smaller one to learn from (Hinton et al. 2015)."""

from collections.abc import Sequence

import numpy as np
import torch
from tqdm import tqdm

from streamer.training.encoder.batches import batch, grouped
from streamer.training.encoder.lessons import UNKNOWN, Lesson
from streamer.training.encoder.tuning import Model


def distil(teacher: Model, lessons: Sequence[Lesson], trust: float) -> None:
    """Give the lessons the teacher's vectors, and its chances mixed with their own labels, which count for `trust`."""
    teacher.network.training = False
    for group in tqdm(list(grouped(lessons)), "Distilling", unit=" steps", leave=False, disable=None):
        step = batch(group)
        with torch.no_grad():
            vectors = teacher.vectors(step)
            answers = teacher.heads.answers(vectors, step)
        for lesson, own in zip(group, vectors.split([len(lesson.places) for lesson in group]), strict=True):
            lesson.vectors = own.numpy()
        for head, (chances, _) in answers.items():
            parts = [part for lesson in group for part in lesson.parts.get(head, ())]
            for part, own in zip(parts, chances.split([len(part.right) for part in parts]), strict=True):
                said = own.numpy()
                part.right = np.where(part.right == UNKNOWN, said, trust * part.right + (1 - trust) * said)
