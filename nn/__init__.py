"""Small neural networks, written from scratch on numpy. Read `layers`, `network`, `passes` and `trainer`."""

from nn.layers import BIAS, Dense, Layer
from nn.network import Network
from nn.passes import LearningPass, Pass
from nn.prediction import Predictor, predict
from nn.trainer import Checkpoint, Trainer

__all__ = [
    "BIAS",
    "Checkpoint",
    "Dense",
    "Layer",
    "LearningPass",
    "Network",
    "Pass",
    "Predictor",
    "Trainer",
    "predict",
]
