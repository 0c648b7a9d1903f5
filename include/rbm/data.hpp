// Data sets. Include <rbm.hpp>, not this file.

#ifndef RBM_DATA_HPP
#define RBM_DATA_HPP

#include <ostream>
#include <string_view>

#include "columns.hpp"
#include "options.hpp"

namespace rbm {

/// How a data set was read. A model remembers this of its training data.
struct Reading {
    /// A word of the option "binarize", if there were values between 0 and 1.
    std::optional<std::string> binarize;
    bool flip = false;
    /// Both are 0 unless a row is a picture.
    std::size_t image_height = 0, image_width = 0;
    /// A name for each column, or none.
    std::vector<std::string> column_names;
    /// How off and on were spelt.
    std::string coding = "0/1";
};

/// A column of a file that is no unit, such as an identifier.
struct Label {
    /// Its place among the file's columns, from 0.
    std::size_t column;
    std::string name;
    std::vector<std::string> cells;
};

namespace detail {

template <class Handle, class Get, class GetName>
Reading fetch_reading(const Handle *handle, Get get, GetName get_name) {
    auto found = fetch<rbm_reading>(get, handle);
    auto name = [&](std::size_t index) { return fetch_text(get_name, handle, index); };
    return {found.binarize ? std::optional<std::string>(found.binarize) : std::nullopt,
            found.flip != 0, found.image_height, found.image_width,
            collect(found.column_names, name), found.coding};
}

}  // namespace detail

/// Rows of bits, levels, numbers or probabilities. Copies share their memory.
class Dataset : public detail::Value<rbm_dataset, rbm_dataset_free, rbm_dataset_clone> {
public:
    using Value::Value;

    /// A copy of the caller's rows. NaN is a missing value.
    explicit Dataset(View values, const Options &options = {})
        : Dataset(make(rbm_dataset_new, values.get(), options.get())) {}

    /// The same, with the values missing where `mask` is not 0.
    static Dataset masked(View values, View mask, const Options &options = {}) {
        return make(rbm_dataset_new_masked, values.get(), mask.get(), options.get());
    }

    /// Rows whose cells are codes: the places of their words among their column's `levels`.
    static Dataset coded(View codes, const Levels &levels, const Options &options = {}) {
        if (levels.size() != codes.get()->columns) {
            throw Error(RBM_ERROR_SHAPE_MISMATCH, "levels must have a list for each column");
        }
        detail::LevelLists lists(levels);
        return make(rbm_dataset_new_coded, codes.get(), lists.get(), options.get());
    }

    /// Named columns, read as a file with a header is. Options can name them, and where those
    /// follow a model, they are matched by name.
    static Dataset of_columns(const std::vector<Column> &columns, const Options &options = {}) {
        return Dataset(detail::new_dataset(columns, options.get()));
    }

    /// Aligned sequences, read as those of a FASTA file are.
    static Dataset of_sequences(const std::vector<std::string> &sequences,
                                const Options &options = {}) {
        auto texts = detail::c_strs(sequences);
        return make(rbm_dataset_new_sequences, texts.data(), texts.size(), options.get());
    }

    /// Bytes that hold all of it, for another process, and back.
    std::string serialize() const { return detail::fetch_text(rbm_dataset_serialize, get()); }
    static Dataset deserialize(std::string_view bytes) {
        return make(rbm_dataset_deserialize, bytes.data(), bytes.size());
    }

    /// Reads a file, "-" for standard input, or a built-in such as "shifter:8".
    static Dataset read(const Path &source, const Options &options = {}) {
        return make(rbm_dataset_read, detail::c_str(source.string()), options.get());
    }

    static Dataset bars_and_stripes(std::size_t side, const Options &options = {}) {
        return make(rbm_dataset_new_bars_and_stripes, side, options.get());
    }

    static Dataset shifting_bar(std::size_t width, std::size_t length,
                                const Options &options = {}) {
        return make(rbm_dataset_new_shifting_bar, width, length, options.get());
    }

    static Dataset shifter(std::size_t width, const Options &options = {}) {
        return make(rbm_dataset_new_shifter, width, options.get());
    }

    std::size_t rows() const { return shape().first; }
    std::size_t columns() const { return shape().second; }
    std::uint64_t ones() const {
        return detail::fetch<std::uint64_t>(rbm_dataset_count_ones, get());
    }

    /// A copy of all rows as a model sees them: a categorical or binned cell is its code, and a real
    /// one is standardised. Those, probabilities and gaps need reals.
    template <class T = float>
    Matrix<T> values() const {
        return values<T>(0, rows());
    }

    /// A copy of `count` rows, from row `first` on.
    template <class T = float>
    Matrix<T> values(std::size_t first, std::size_t count) const {
        if (count > rows()) throw Error(RBM_ERROR_SHAPE_MISMATCH, "count is past the data's rows");
        return detail::fetch_matrix<T>(count, columns(), rbm_dataset_get_rows, get(), first);
    }

    /// A copy of all rows with any flip undone, and with levels that are numbers as those. Real
    /// and binned cells are in their own units, and `double` keeps all their digits.
    template <class T = float>
    Matrix<T> decoded_values() const {
        return detail::fetch_matrix<T>(rows(), columns(), rbm_dataset_get_decoded_rows, get(),
                                       std::size_t{0});
    }

    /// For each column, the words that its decoded values stand for, or none if they are numbers.
    Levels legend() const {
        return detail::Described(rbm_dataset_get_legend, get()).words("words", columns());
    }

    /// The decoded values as columns, with their names and their legend. Labels are not among them.
    std::vector<Column> decoded_columns() const {
        Matrix<double> all = decoded_values<double>();
        std::vector<std::string> names = reading().column_names;
        names.resize(all.columns);
        Levels words = legend();
        return detail::collect(all.columns, [&](std::size_t at) {
            auto cell = [&](std::size_t row) { return all(row, at); };
            return Column{names[at], detail::collect(all.rows, cell), words[at]};
        });
    }

    /// The letters of each row of an alignment.
    std::vector<std::string> sequences() const {
        return detail::collect(rows(), [&](std::size_t row) {
            return detail::fetch_text(rbm_dataset_get_sequence, get(), row);
        });
    }

    /// The mean of each binary or standardised column, and the share of each level or bin.
    std::vector<double> means() const {
        auto units = static_cast<std::size_t>(described().field("units").integer);
        return detail::fetch_vector<double>(units, rbm_dataset_get_means, get());
    }

    /// For each column "binary", "categorical", "real" or "binned".
    std::vector<std::string> types() const { return described().types(columns()); }
    Levels levels() const { return described().words("levels", columns()); }
    Residues residues() const { return described().residues(); }

    Reading reading() const {
        return detail::fetch_reading(get(), rbm_dataset_get_reading, rbm_dataset_get_column_name);
    }

    void set_image_shape(std::size_t height, std::size_t width) {
        check(rbm_dataset_set_image_shape(get(), height, width));
    }

    /// The number of missing cells.
    std::uint64_t missing() const { return info().missing; }

    /// How much each row counts, if that was given.
    std::optional<std::vector<double>> weights() const {
        if (!info().has_weights) return std::nullopt;
        return detail::fetch_vector<double>(rows(), rbm_dataset_get_weights, get());
    }

    void set_weights(View weights) { check(rbm_dataset_set_weights(get(), weights.get())); }

    std::vector<Label> labels() const {
        return detail::collect(info().labels, [&](std::size_t index) {
            Label label{};
            label.name = detail::fetch_text(rbm_dataset_get_label, get(), index, &label.column);
            label.cells = detail::collect(rows(), [&](std::size_t row) {
                return detail::fetch_text(rbm_dataset_get_label_cell, get(), index, row);
            });
            return label;
        });
    }

    /// How a binary column spelt off or on.
    std::string word(std::size_t column, bool is_on) const {
        return detail::fetch_text(rbm_dataset_get_word, get(), column, int{is_on});
    }

    /// Holds out a random share of the rows. Gives the rest, and then those.
    std::pair<Dataset, Dataset> split(double share, std::uint64_t seed = 0) const {
        rbm_dataset *rest = nullptr, *held = nullptr;
        check(rbm_dataset_split(get(), share, seed, &rest, &held));
        return {Dataset(rest), Dataset(held)};
    }

    /// Writes the rows in the format that the name asks for, whole or not at all.
    void save(const Path &path) const {
        check(rbm_dataset_save(get(), detail::c_str(path.string())));
    }

    /// Writes CSV to a stream.
    void write_csv(std::ostream &stream) const {
        auto write = [&](const char *bytes, std::size_t length) {
            return stream.write(bytes, static_cast<std::streamsize>(length)) ? Flow::go_on
                                                                             : Flow::stop;
        };
        detail::Relay relay(write);
        relay.finish(rbm_dataset_write_csv(get(), relay.on_bytes, &relay));
    }

private:
    detail::Described described() const { return {rbm_dataset_inspect, get()}; }

    rbm_dataset_info info() const {
        return detail::fetch<rbm_dataset_info>(rbm_dataset_describe, get());
    }

    template <class Function, class... Arguments>
    static Dataset make(Function function, Arguments... arguments) {
        return Dataset(detail::fetch<rbm_dataset *>(function, arguments...));
    }

    std::pair<std::size_t, std::size_t> shape() const {
        std::pair<std::size_t, std::size_t> both;
        check(rbm_dataset_get_shape(get(), &both.first, &both.second));
        return both;
    }
};

namespace detail {

inline const rbm_dataset *if_any(const std::optional<Dataset> &data) {
    return data ? present(data->get()) : nullptr;
}

}  // namespace detail

inline Options &Options::follow(const Dataset &data) {
    check(rbm_options_follow_dataset(get(), data.get()));
    return *this;
}

}  // namespace rbm

#endif
