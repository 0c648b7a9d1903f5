import gzip
import io
import pickle
import struct
import tracemalloc

import numpy as np
import pytest
import rbm
import scipy.sparse
from numpy.testing import assert_allclose, assert_array_equal

BITS = np.random.default_rng(0).integers(2, size=(6, 11))
GREY = np.random.default_rng(0).integers(256, size=(6, 12), dtype=np.uint8)
TYPES = ["?", "u1", "u2", "u4", "u8", "i1", "i2", "i4", "i8", "f4", "f8"]
LAYOUTS = {
    "rows": lambda x: x,
    "columns": np.asfortranarray,
    "reversed": lambda x: x[::-1, ::-1],
    "strided": lambda x: x[::2, 1::3],
    "unaligned": lambda x: np.frombuffer(b"." + x.tobytes(), x.dtype, offset=1).reshape(x.shape),
}


@pytest.mark.parametrize("dtype", TYPES)
@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_arrays_are_read_where_they_lie(dtype, layout):
    values = layout(np.tile(BITS, (100, 50)).astype(dtype))
    tracemalloc.start()
    data = rbm.Dataset(values)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < values.nbytes / 2
    assert_array_equal(data.to_numpy(dtype=dtype), values, strict=True)


def test_other_arrays_are_converted():
    records = np.zeros(BITS.shape, [("pad", "u1"), ("bit", "f4")])
    records["bit"] = BITS
    others = [BITS.astype(dtype) for dtype in ("f2", ">i4", np.longdouble, object)]
    for values in [*others, records["bit"], np.broadcast_to(BITS[0], (3, 11)), BITS.tolist()]:
        assert_array_equal(rbm.Dataset(values), values)


@pytest.mark.parametrize("kind", ["csr_matrix", "csc_array", "coo_array", "lil_matrix"])
def test_sparse_rows_equal_dense_ones(kind):
    sparse = getattr(scipy.sparse, kind)
    assert_array_equal(rbm.Dataset(sparse(BITS)), BITS)
    assert_array_equal(rbm.Dataset(sparse(BITS / 4), binarize="none"), BITS / 4)


def test_sparse_entries_count_as_scipy_counts_them():
    stored_zero = scipy.sparse.csr_array(([0, 1], [0, 1], [0, 2]), shape=(1, 2))
    assert_array_equal(rbm.Dataset(stored_zero), [[0, 1]])
    with pytest.raises(rbm.InvalidDataError, match="2 is not 0 or 1"):
        rbm.Dataset(scipy.sparse.csr_array(([1, 1], [1, 1], [0, 2]), shape=(1, 2)))


def test_packed_bits():
    packed = np.packbits(BITS, axis=1, bitorder="little")
    data = rbm.Dataset.from_bits(np.asfortranarray(packed), 11)
    assert_array_equal(data, BITS)
    assert_array_equal(data.to_bits(), packed)
    with pytest.raises(rbm.ShapeMismatchError):
        rbm.Dataset.from_bits(packed, 17)


def test_what_a_data_set_says_of_itself():
    data = rbm.Dataset(BITS, flip=True)
    assert (data.shape, len(data), data.count_ones()) == ((6, 11), 6, (1 - BITS).sum())
    assert_allclose(data.means(), 1 - BITS.mean(axis=0))
    assert_array_equal(data.to_numpy(2, -1), 1 - BITS[2:-1])
    assert data.to_numpy(9).shape == (0, 11)
    assert data.with_image_shape(1, 11).reading == rbm.Reading(flip=True, image_shape=(1, 11))
    assert data.reading == rbm.Dataset(BITS, like=data).reading == rbm.Reading(flip=True)
    assert rbm.Dataset(BITS.reshape(2, 3, 11)).reading.image_shape == (3, 11)


def test_built_in_sets():
    assert_array_equal(rbm.Dataset.shifting_bar(5), np.eye(5))
    assert_array_equal(rbm.Dataset.shifter(3), rbm.Dataset.read("shifter:3"))
    assert rbm.Dataset.bars_and_stripes(2).shape == (8, 4)


@pytest.mark.parametrize(
    ("values", "kind", "words"),
    [
        ([[0, 1], [1, 2]], rbm.InvalidDataError, "row 2: column 2: 2 is not 0 or 1"),
        ([[0, np.inf]], rbm.InvalidDataError, "inf"),
        ([[0.5]], rbm.InvalidDataError, "binarize"),
        (np.empty((0, 3)), rbm.InvalidDataError, "no rows"),
        (np.empty((3, 0)), rbm.InvalidDataError, "no columns"),
        ([0, 1], rbm.ShapeMismatchError, "must be a matrix"),
        ([["a"]], rbm.InvalidDataError, "categorical"),
        (np.zeros((1, 1), "M8[D]"), TypeError, "real numbers"),
        ([[1j]], TypeError, "real numbers"),
        ("rows.csv", TypeError, "Dataset.read"),
    ],
)
def test_bad_rows_are_refused(values, kind, words):
    with pytest.raises(kind, match=words):
        rbm.Dataset(values)


def test_files(tmp_path):
    path, streamed = tmp_path / "zeilen ü.csv.gz", io.BytesIO()
    data = rbm.Dataset(BITS, flip=True)
    data.save(path)
    data.write_csv(streamed)
    assert gzip.decompress(path.read_bytes()) == streamed.getvalue()
    assert_array_equal(np.loadtxt(path, delimiter=","), BITS)
    assert_array_equal(rbm.read(path), BITS)
    with pytest.warns(rbm.NoteWarning, match="flipped"):
        assert_array_equal(rbm.Dataset.read(bytes(path), like=data), 1 - BITS)

    rbm.check_writable(path)
    with pytest.raises(rbm.FileError):
        rbm.check_writable(tmp_path / "absent" / "file")
    with pytest.raises(OSError, match="absent"):
        rbm.Dataset.read(tmp_path / "absent")
    with pytest.raises(ValueError, match="NUL"):
        data.save(f"{tmp_path}/cut\0short")


@pytest.mark.parametrize("flip", [False, True])
@pytest.mark.parametrize("binarize", ["threshold", "sample", "none"])
def test_pickling_keeps_the_rows_and_how_they_were_read(tmp_path, binarize, flip):
    header = ",".join(['"a, ""b"""', *"cdefghijklü"])
    np.savetxt(tmp_path / "csv", GREY / 256.1, delimiter=",", header=header, comments="")
    (tmp_path / "idx").write_bytes(struct.pack(">4I", 0x803, 6, 3, 4) + GREY.tobytes())
    options = {"binarize": binarize, "flip": flip}
    for data in [
        rbm.Dataset(BITS, **options),
        rbm.Dataset(GREY.reshape(6, 3, 4) / 255, **options),
        rbm.Dataset.read(tmp_path / "csv", **options),
        rbm.Dataset.read(tmp_path / "idx", **options),
    ]:
        copy = pickle.loads(pickle.dumps(data))
        assert copy.reading == data.reading
        assert_array_equal(copy.to_numpy(), data.to_numpy(), strict=True)
