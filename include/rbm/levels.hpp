// The words of columns, on their way in and out. Include <rbm.hpp>, not this file.

#ifndef RBM_LEVELS_HPP
#define RBM_LEVELS_HPP

#include "base.hpp"

namespace rbm {

/// A list of words for each column, in the order of their codes. Only a categorical one has any.
using Levels = std::vector<std::vector<std::string>>;

/// For each site of an alignment, the number of its residue in the first sequence, if that has one.
using Residues = std::vector<std::optional<std::uint64_t>>;

namespace detail {

inline std::vector<const char *> c_strs(const std::vector<std::string> &texts) {
    return collect(texts.size(), [&](std::size_t at) { return c_str(texts[at]); });
}

/// Levels as C takes them. They must outlive it.
class LevelLists {
public:
    explicit LevelLists(const Levels &levels)
        : words_(collect(levels.size(), [&](std::size_t at) { return c_strs(levels[at]); })) {
        for (const auto &words : words_) lists_.push_back({words.data(), words.size()});
    }
    LevelLists(const LevelLists &) = delete;

    const rbm_strings *get() const noexcept { return lists_.data(); }

private:
    std::vector<std::vector<const char *>> words_;
    std::vector<rbm_strings> lists_;
};

/// What the record of a data set or of a model says of its columns.
class Described : Owner<rbm_record, rbm_record_free> {
    template <class Read>
    auto items(const std::string &path, Read read) const -> std::vector<decltype(read(path))> {
        return collect(field(path).count,
                       [&](std::size_t at) { return read(path + '/' + std::to_string(at)); });
    }

public:
    template <class Function, class Handle>
    Described(Function function, const Handle *handle)
        : Owner(fetch<rbm_record *>(function, handle)) {}

    rbm_field field(const std::string &path) const {
        return fetch<rbm_field>(rbm_record_get_field, get(), path.c_str());
    }

    /// The lists under `name`, with one for each of so many `columns`.
    Levels words(const std::string &name, std::size_t columns) const {
        Levels all = items(name, [&](const std::string &list) {
            return items(list, [&](const std::string &it) { return std::string(field(it).text); });
        });
        all.resize(columns);
        return all;
    }

    std::vector<std::string> types(std::size_t columns) const {
        auto all =
            items("types", [&](const std::string &it) { return std::string(field(it).text); });
        all.resize(columns, "binary");
        return all;
    }

    std::vector<std::optional<double>> deviations(std::size_t columns) const {
        auto all =
            items("deviations", [&](const std::string &it) { return if_number(field(it).number); });
        all.resize(columns);
        return all;
    }

    Residues residues() const {
        return items("residues", [&](const std::string &path) {
            rbm_field it = field(path);
            return it.kind == RBM_FIELD_NULL ? std::nullopt : std::optional(it.integer);
        });
    }
};

}  // namespace detail
}  // namespace rbm

#endif
