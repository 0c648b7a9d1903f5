/* The same numbers, in every element type and layout, on their way in and out. */

#include "check.h"

enum { ROWS = 5, COLUMNS = 3, ELEMENTS = 128 };

static const double bits[ROWS][COLUMNS] = {{1, 0, 0}, {1, 1, 0}, {0, 0, 0}, {1, 1, 1}, {0, 1, 0}};

/* Element (0, 0) is the one at `origin`, which is a multiple of 8 so that it starts a byte. */
typedef struct {
    ptrdiff_t origin, row_stride, column_stride;
} layout;

static const layout layouts[] = {
    {0, COLUMNS, 1}, {0, 1, ROWS}, {8, 17, 2}, {16, 3, 29}, {64, -COLUMNS, 1}, {120, -2, -11},
};

#define PUT(TYPE, type)                                                \
    case TYPE: {                                                       \
        type element = (type)value;                                    \
        memcpy(start + at * sizeof element, &element, sizeof element); \
        return 8 * sizeof element;                                     \
    }

/* Stores one element, and returns its width in bits. */
static size_t put(unsigned char *start, rbm_type type, ptrdiff_t at, double value) {
    switch (type) {
        PUT(RBM_F32, float)
        PUT(RBM_F64, double)
        PUT(RBM_U8, uint8_t)
        PUT(RBM_U16, uint16_t)
        PUT(RBM_U32, uint32_t)
        PUT(RBM_U64, uint64_t)
        PUT(RBM_I8, int8_t)
        PUT(RBM_I16, int16_t)
        PUT(RBM_I32, int32_t)
        PUT(RBM_I64, int64_t)
    case RBM_BIT:
        start[at / 8] = (start[at / 8] & ~(1 << at % 8)) | (value != 0) << at % 8;
    }
    return 1;
}

/* Stores scale * bits, and returns the bytes from `start` to the origin. */
static size_t lay_out(unsigned char *start, rbm_type type, layout how, double scale) {
    size_t width = 0;
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            ptrdiff_t at = how.origin + row * how.row_stride + column * how.column_stride;
            width = put(start, type, at, scale * bits[row][column]);
        }
    }
    return how.origin * width / 8;
}

static void check(rbm_type type, layout how, int misalignment) {
    union {
        double aligned;
        unsigned char bytes[8 * ELEMENTS + 1];
    } in, out;
    memset(&in, 0x5a, sizeof in);
    memset(&out, 0x5a, sizeof out);
    size_t origin = misalignment + lay_out(in.bytes + misalignment, type, how, 1);
    rbm_matrix matrix = {in.bytes + origin, type, ROWS, COLUMNS, how.row_stride, how.column_stride};
    rbm_buffer room = {out.bytes + origin, type, ROWS, COLUMNS, how.row_stride, how.column_stride};

    rbm_dataset *data = NULL;
    double plain[ROWS][COLUMNS];
    OK(rbm_dataset_new(&matrix, NULL, &data));
    OK(rbm_dataset_get_rows(data, 0, BUFFER(plain, RBM_F64, ROWS, COLUMNS)));
    EXPECT(memcmp(plain, bits, sizeof bits) == 0);
    /* What lies between the elements must stay as it was. */
    OK(rbm_dataset_get_rows(data, 0, &room));
    EXPECT(memcmp(&in, &out, sizeof in) == 0);
    rbm_dataset_free(data);

    /* As parameters, with a value that tells signed from unsigned. The biases are W's edges. */
    bool is_unsigned = type >= RBM_U8 && type <= RBM_U64;
    double scale = type == RBM_BIT ? 1 : is_unsigned ? 200 : -100, b[ROWS], c[COLUMNS];
    lay_out(in.bytes + misalignment, type, how, scale);
    rbm_matrix first_column = matrix, first_row = matrix;
    first_column.columns = first_row.rows = 1;
    rbm_model *model = NULL;
    OK(rbm_model_new(&matrix, &first_column, &first_row, &model));
    OK(rbm_model_get_weights(model, BUFFER(plain, RBM_F64, ROWS, COLUMNS)));
    OK(rbm_model_get_bias(model, RBM_VISIBLE, BUFFER(b, RBM_F64, 1, ROWS)));
    OK(rbm_model_get_bias(model, RBM_HIDDEN, BUFFER(c, RBM_F64, COLUMNS, 1)));
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            EXPECT(plain[row][column] == scale * bits[row][column]);
            EXPECT(b[row] == scale * bits[row][0] && c[column] == scale * bits[0][column]);
        }
    }
    if (type == RBM_F32 || type == RBM_F64) {
        OK(rbm_model_get_weights(model, &room));
        EXPECT(memcmp(&in, &out, sizeof in) == 0);
    }
    rbm_model_free(model);
}

int main(void) {
    for (rbm_type type = RBM_F32; type <= RBM_BIT; type++) {
        for (size_t index = 0; index < sizeof layouts / sizeof *layouts; index++) {
            check(type, layouts[index], 0);
            check(type, layouts[index], 1);
        }
    }
}
