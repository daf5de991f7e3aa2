"""Layers for pictures: filters that slide over them, and pooling that shrinks them.

Between layers a picture is one column, like any other sample. It is laid out row by row, and within a row
channel by channel, so that neighbouring rows are one block of memory. `as_maps` gives the usual order.
"""

from math import prod
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from nn.arrays import Floats
from nn.layers import Layer


class Shape(NamedTuple):
    rows: int
    columns: int
    channels: int = 1


def as_maps(numbers: Floats, shape: Shape) -> Floats:
    """A view of a layer's inputs, sums, values or errors, by channel, row, column and sample."""
    return _by_row(numbers, shape).swapaxes(0, 1)


def _by_row(numbers: Floats, shape: Shape) -> Floats:
    if numbers.ndim != 2:
        raise ValueError("layers for pictures run one network at a time, not a population")
    return numbers.reshape(shape.rows, shape.channels, shape.columns, numbers.shape[-1])


def _bands(rows: Floats, size: int) -> Floats:
    """Rows 0 to size − 1 as one matrix, then rows 1 to size, and so on. They share the rows' memory."""
    count, height, width = rows.shape
    return sliding_window_view(rows.reshape(count * height, width), size * height, 0)[::height].mT


class PictureLayer(Layer):
    """It turns pictures of the shape `before` into pictures of the shape `after`."""

    def __init__(self, before: Shape, after: Shape, activation: str, parameter_count: int) -> None:
        if min(*before, *after) < 1 or activation == "softmax":
            raise ValueError(f"{type(self).__name__} with {activation} cannot turn {before} into {after}")
        super().__init__(prod(before), prod(after), activation, parameter_count)
        self.before, self.after = before, after
        self._is_linear = activation == "linear"

    def allocate(self, values: Floats) -> None:
        self.inputs = np.zeros((self.input_size, values.shape[-1]), values.dtype)
        self.values, self.sums = values, values if self._is_linear else np.zeros_like(values)

    def _activate(self) -> None:
        if not self._is_linear:
            self.activation.forward(self.sums, self.values)

    def allocate_backward(self, errors: Floats, gradient: Floats, is_first: bool, at_sums: bool) -> None:
        self.errors, self.input_errors, self.gradient = errors, np.zeros_like(self.inputs), gradient
        self._has_slope = not (self._is_linear or at_sums)
        self.deltas = np.zeros_like(errors) if self._has_slope else errors

    def _cross_activation(self) -> None:
        if self._has_slope:
            self.activation.backward(self.values, self.errors, self.deltas)


class Convolution(PictureLayer):
    """Each filter is one small neuron, `size` pixels a side, that is tried at every place of the picture.

    The picture is copied `size` times, each copy one more pixel to the left. In a band of `size` rows of
    those copies, each column is then the patch under the filter, and sliding is a product of matrices.
    """

    def __init__(self, before: Shape, filters: int, size: int, activation: str = "linear") -> None:
        self.size, self._patch = size, size * size * before.channels
        after = Shape(before.rows - size + 1, before.columns - size + 1, filters if size > 0 else 0)
        super().__init__(before, after, activation, (self._patch + 1) * filters)
        self.work = self._patch * self.neurons

    def forward(self) -> None:
        self._copies[...] = self._shifted
        np.matmul(self.weights, self._patches, self._sums)  # sums = weights · patch, at every place,
        self._sums += self._biases  # + bias
        self._activate()

    def backward(self) -> None:
        self._cross_activation()
        deltas, gradient = self._deltas, self.gradient
        # A weight is used at every place, so its gradient = deltas · patch, added over all of them.
        np.matmul(deltas, self._patches.mT).sum(axis=0, out=gradient[:, :-1])
        (deltas @ self._ones).sum(axis=0, out=gradient[:, -1])
        if self._passes_back:
            # A pixel's error = weights · deltas, added over all the patches that it lies in: first over
            # those above it, which meet it with the filter's rows in reverse, then over those beside it.
            self._delta_rows[...] = deltas
            np.matmul(
                self._upside_down.reshape(self._copy_errors.shape[1], -1), self._above, self._copy_errors
            )
            self.input_errors[...] = 0
            for pixels, errors in self._beside:
                pixels += errors

    def use(self, parameters: Floats) -> None:
        self._matrix = parameters.reshape(*parameters.shape[:-1], self.after.channels, self._patch + 1)
        self.weights, self.biases = self._matrix[..., :-1], self._matrix[..., -1]
        self._biases = self._matrix[..., -1:]

    @property
    def filters(self) -> Floats:
        """A view of the weights by filter, channel, row and column."""
        return self.weights.reshape(self.after.channels, self.size, -1, self.size).swapaxes(1, 2)

    def allocate(self, values: Floats) -> None:
        super().allocate(values)
        picture, places = _by_row(self.inputs, self.before), self.after.columns * values.shape[-1]
        self._sums = _by_row(self.sums, self.after).reshape(self.after.rows, self.after.channels, places)
        self._shifted = sliding_window_view(picture, self.after.columns, 2).swapaxes(3, 4)
        self._copies = np.zeros(self._shifted.shape, values.dtype)
        by_row = self._copies.reshape(self.before.rows, self.before.channels * self.size, places)
        self._patches = _bands(by_row, self.size)

    def allocate_backward(self, errors: Floats, gradient: Floats, is_first: bool, at_sums: bool) -> None:
        super().allocate_backward(errors, gradient.reshape(self._matrix.shape), is_first, at_sums)
        (rows, filters, places), size = self._sums.shape, self.size
        self._deltas, self._ones = self.deltas.reshape(self._sums.shape), np.ones(places, errors.dtype)
        self._passes_back = not is_first
        if self._passes_back:
            framed = np.zeros((rows + 2 * (size - 1), filters, places), errors.dtype)
            self._delta_rows, self._above = framed[size - 1 : size - 1 + rows], _bands(framed, size)
            self._upside_down = self.filters[:, :, ::-1].transpose(1, 3, 2, 0)
            copies, picture = np.zeros_like(self._copies), _by_row(self.input_errors, self.before)
            self._copy_errors = copies.reshape(self.before.rows, self.before.channels * size, places)
            self._beside = [(picture[:, :, k : k + self.after.columns], copies[:, :, k]) for k in range(size)]


class Pooling(PictureLayer):
    """Of each 2 × 2 pixels it keeps the largest. An odd last row or column is left out.

    A ReLU gives the same after it as before it, and then has a quarter of the work.
    """

    def __init__(self, before: Shape, activation: str = "linear") -> None:
        super().__init__(before, Shape(before.rows // 2, before.columns // 2, before.channels), activation, 0)

    def forward(self) -> None:
        np.maximum(*self._rows, out=self._of_rows)
        np.maximum(*self._columns, out=self._of_columns)
        self._activate()

    def backward(self) -> None:
        """Only the winner of each comparison counted, so it gets all of the error. The first wins a tie."""
        self._cross_activation()
        for pair, first_won, errors, (first, second) in self._comparisons:
            np.greater_equal(*pair, out=first_won)
            np.multiply(errors, first_won, first)
            np.subtract(errors, first, second)

    def use(self, parameters: Floats) -> None:
        """It has nothing to learn."""

    def _row_pair(self, numbers: Floats) -> tuple[Floats, Floats]:
        picture = _by_row(numbers, self.before)[: 2 * self.after.rows, :, : 2 * self.after.columns]
        return picture[::2], picture[1::2]

    def allocate(self, values: Floats) -> None:
        super().allocate(values)
        self._of_columns, self._rows = _by_row(self.sums, self.after), self._row_pair(self.inputs)
        self._of_rows = np.zeros(self._rows[0].shape, values.dtype)
        self._columns = self._of_rows[:, :, ::2], self._of_rows[:, :, 1::2]

    def allocate_backward(self, errors: Floats, gradient: Floats, is_first: bool, at_sums: bool) -> None:
        super().allocate_backward(errors, gradient, is_first, at_sums)
        deltas, halfway = _by_row(self.deltas, self.after), np.zeros_like(self._of_rows)
        self._comparisons = (
            (self._columns, np.zeros(deltas.shape, bool), deltas, (halfway[:, :, ::2], halfway[:, :, 1::2])),
            (self._rows, np.zeros(halfway.shape, bool), halfway, self._row_pair(self.input_errors)),
        )
