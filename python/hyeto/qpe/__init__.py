"""Rain from polarimetric radar. Zh is in dBZ, Zdr in dB, Kdp in deg/km and rain in mm/h."""

from hyeto.qpe._fields import RainResult, apply, match, rain
from hyeto.qpe._model import Model, TrainResult, load, predict, train
from hyeto.qpe._sweeps import read_sweep

__all__ = ["Model", "RainResult", "TrainResult", "apply", "load", "match", "predict", "rain", "read_sweep", "train"]
