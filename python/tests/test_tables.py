"""pandas' series and frames, by stand-ins with the members of those that omino uses."""

import numpy as np
import pytest

import omino


class Series:
    def __init__(self, values, index=None):
        self.values, self.index = values, index or range(len(values))

    def __iter__(self):
        return iter(self.values)

    def __array__(self, dtype=None, copy=None):
        return np.array(self.values, object)

    def items(self):
        return zip(self.index, self.values, strict=True)


class Frame(Series):
    def __iter__(self):
        return iter(range(len(self.values[0])))  # the names of its columns


def test_the_labels_of_a_series_name_its_counts():
    assert omino.count("4x2", Series([2, 1], ["O", "I"])) == 1
    assert omino.count("4x2", Series(["O", "I"])) == 2
    assert omino.count("4x2", Series(["O", "I"], [3, 7])) == 2
    assert omino.count("4x2", Series([1, 3])) == 2


def test_the_labels_of_a_series_name_its_weights():
    def lines(agent):
        return omino.evaluate(agent, size="6x8", games=20).lines

    weights = {"holes": -4, "landing_height": -1}
    assert lines(Series([*weights.values()], [*weights])) == lines(weights) != lines([-4, -1])
    assert lines(Series([-4, -1])) == lines([-4, -1])


def test_what_could_mean_two_things_is_refused():
    with pytest.raises(ValueError, match="to_dict"):
        omino.tile("4x2", Series([3, 1], [1, 3]))
    with pytest.raises(TypeError, match="one row or column"):
        omino.evaluate(Frame([[-1, 1, -1, -1, -4, -1]]))


@pytest.mark.parametrize("rows", [[[True, 1, 0], [0, 1, True]], [[*"##."], [*".##"]]])
def test_a_frame_of_objects_is_a_target(rows):
    assert omino.tile(Frame(rows)).numbers.tolist() == [[1, 1, 0], [0, 1, 1]]


def test_a_saved_index_is_not_taken_for_cells():
    frame = Frame([[0, 1, 1], [1, 1, 1]])
    frame.columns = ["Unnamed: 0", "0", "1"]
    with pytest.raises(ValueError, match="index_col=0"):
        omino.tile(frame)


def test_a_frame_is_a_stock_in_which_nan_is_blank():
    stock = Frame([["Red", "1x2", 1.0], ["Red", "1x1", np.nan]])
    stock.columns = ["color", "piece", "count"]
    assert omino.mosaic(np.zeros((1, 5, 3)), stock=stock).pieces == 4


def test_a_frame_is_a_table_of_labels_unless_it_has_a_header():
    labels = Frame([["a", 1.0, 2.0], [3.0, 4.0, np.nan]])
    assert omino.count(labels, leave=2) == 1
    labels.columns = ["x", "y", "z"]
    with pytest.raises(ValueError, match="header=None"):
        omino.count(labels, leave=2)
