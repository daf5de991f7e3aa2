"""Small neural networks, written from scratch on numpy. Read `layers`, `network`, `passes` and `trainer`."""

from nn.convolution import Convolution, Pooling, Shape, as_maps
from nn.layers import BIAS, Dense, Layer, Normalization
from nn.network import Network
from nn.passes import LearningPass, Pass
from nn.prediction import Predictor, predict
from nn.trainer import Checkpoint, Trainer

__all__ = [
    "BIAS",
    "Checkpoint",
    "Convolution",
    "Dense",
    "Layer",
    "LearningPass",
    "Network",
    "Normalization",
    "Pass",
    "Pooling",
    "Predictor",
    "Shape",
    "Trainer",
    "as_maps",
    "predict",
]
