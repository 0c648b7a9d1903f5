"""Files of either kind."""

from ._calls import FilePath, room, to_path
from ._dataset import Dataset
from ._errors import check
from ._library import ffi, lib
from ._model import Model
from ._options import Value, options_for


def read(source: FilePath, **options: Value) -> Dataset | Model:
    """Reads a source that may hold either data or a model."""
    data, model = room(lib.rbm_file_read, -2), room(lib.rbm_file_read)
    check(lib.rbm_file_read(to_path(source), options_for("data", options), data, model))
    if data[0]:
        return Dataset._of(ffi.gc(data[0], lib.rbm_dataset_free))._noted()
    return Model._of(ffi.gc(model[0], lib.rbm_model_free))._loaded()


def check_writable(path: FilePath) -> None:
    """Raises what saving to this path would, before the work that it is to hold."""
    check(lib.rbm_file_check_writable(to_path(path)))
