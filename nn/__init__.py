"""Small neural networks, written from scratch on numpy. Read `network`, `passes` and `trainer` in turn."""

from nn.network import Network
from nn.passes import LearningPass, Pass
from nn.prediction import Predictor, predict
from nn.trainer import Checkpoint, Trainer

__all__ = ["Checkpoint", "LearningPass", "Network", "Pass", "Predictor", "Trainer", "predict"]
