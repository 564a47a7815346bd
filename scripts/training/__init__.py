"""The parts of `train_marshal.py`."""
