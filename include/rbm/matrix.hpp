// Numbers on their way in and out. Include <rbm.hpp>, not this file.

#ifndef RBM_MATRIX_HPP
#define RBM_MATRIX_HPP

#include "base.hpp"

namespace rbm {

/// The rbm_type of a C++ type.
template <class T>
constexpr rbm_type type_of() {
    static_assert(std::is_arithmetic_v<T> && sizeof(T) <= 8, "no rbm_type has such elements");
    constexpr rbm_type naturals[] = {RBM_U8, RBM_U16, RBM_U32, RBM_U64};
    constexpr rbm_type integers[] = {RBM_I8, RBM_I16, RBM_I32, RBM_I64};
    constexpr int width = (sizeof(T) > 1) + (sizeof(T) > 2) + (sizeof(T) > 4);
    if (std::is_floating_point_v<T>) return sizeof(T) == 4 ? RBM_F32 : RBM_F64;
    return std::is_signed_v<T> ? integers[width] : naturals[width];
}

/// A result of rows and columns.
template <class T>
struct Matrix {
    std::size_t rows = 0, columns = 0;
    /// Row after row.
    std::vector<T> values;

    T &operator()(std::size_t row, std::size_t column) { return values[row * columns + column]; }
    const T &operator()(std::size_t row, std::size_t column) const {
        return values[row * columns + column];
    }
};

/// Numbers of the caller's, as an argument. It does not own them.
class View {
public:
    /// Element (r, c) is data[r * row_stride + c * column_stride].
    template <class T>
    View(const T *data, std::size_t rows, std::size_t columns, std::ptrdiff_t row_stride,
         std::ptrdiff_t column_stride)
        : matrix_{data, type_of<T>(), rows, columns, row_stride, column_stride} {}

    View(const rbm_matrix &matrix) : matrix_(matrix) {}

    template <class T>
    View(const std::vector<T> &vector) : View(row_major(vector.data(), 1, vector.size())) {}

    template <class T>
    View(const Matrix<T> &all) : View(row_major(all.values.data(), all.rows, all.columns)) {
        if (all.columns > 0 && all.rows > all.values.size() / all.columns) {
            throw Error(RBM_ERROR_SHAPE_MISMATCH, "a Matrix has fewer values than its shape says");
        }
    }

    template <class T>
    static View row_major(const T *data, std::size_t rows, std::size_t columns) {
        return {data, rows, columns, static_cast<std::ptrdiff_t>(columns), 1};
    }

    template <class T>
    static View column_major(const T *data, std::size_t rows, std::size_t columns) {
        return {data, rows, columns, 1, static_cast<std::ptrdiff_t>(rows)};
    }

    const rbm_matrix *get() const noexcept { return &matrix_; }

private:
    rbm_matrix matrix_;
};

namespace detail {

template <class T>
rbm_buffer buffer(std::vector<T> &values, std::size_t rows, std::size_t columns) {
    values.resize(rows * columns);
    return {values.data(), type_of<T>(), rows, columns, static_cast<std::ptrdiff_t>(columns), 1};
}

/// The matrix that a C function writes into its last argument.
template <class T, class Function, class... Arguments>
Matrix<T> fetch_matrix(std::size_t rows, std::size_t columns, Function function,
                       Arguments... arguments) {
    Matrix<T> matrix{rows, columns, {}};
    rbm_buffer room = buffer(matrix.values, rows, columns);
    check(function(arguments..., &room));
    return matrix;
}

template <class T, class Function, class... Arguments>
std::vector<T> fetch_vector(std::size_t length, Function function, Arguments... arguments) {
    return fetch_matrix<T>(1, length, function, arguments...).values;
}

}  // namespace detail
}  // namespace rbm

#endif
