// Results by name. Include <rbm.hpp>, not this file.

#ifndef RBM_RECORD_HPP
#define RBM_RECORD_HPP

#include "comparison.hpp"
#include "stack.hpp"
#include "study.hpp"
#include "training.hpp"

namespace rbm {

/// A result under the keys of the command's --json, with the fields that the structs lack. A path
/// leads to a field: "log_z" or "modes/0/share". Asking for the wrong kind of value throws.
class Record : public detail::Owner<rbm_record, rbm_record_free> {
public:
    using Owner::Owner;

    /// The keys of `rbm inspect`.
    static Record of(const Dataset &data) { return make(rbm_dataset_inspect, data.get()); }
    static Record of(const Model &model) { return make(rbm_model_inspect, model.get()); }
    static Record of(const Stack &stack) { return make(rbm_stack_inspect, stack.get()); }
    /// The keys of `rbm train`, `rbm compare` and `rbm study`.
    static Record of(Trainer &trainer) { return make(rbm_trainer_inspect, trainer.get()); }
    static Record of(const Comparison &found) { return make(rbm_comparison_inspect, found.get()); }
    static Record of(const Results &results) { return make(rbm_results_inspect, results.get()); }

    /// rbm::train, with the model as the field "model".
    static Record train(const Dataset &data, const Options &options = {},
                        const Callback &progress = {}) {
        return detail::make_watched<Record>(progress, rbm_model_train_record, data.get(),
                                            options.get());
    }

    /// Model::evaluate, or with no data Model::log_z.
    static Record evaluate(const Model &model, const std::optional<Dataset> &data = {},
                           const Options &options = {}, const Callback &progress = {}) {
        return detail::make_watched<Record>(progress, rbm_model_evaluate_record, model.get(),
                                            detail::if_any(data), options.get());
    }

    /// Model::score, with the arrays "log_probabilities" and "std_errors".
    static Record score(const Model &model, const Dataset &data, const Options &options = {},
                        const Callback &progress = {}) {
        return detail::make_watched<Record>(progress, rbm_model_score_record, model.get(),
                                            data.get(), options.get());
    }

    /// Model::sample, with the states as the field "data".
    static Record sample(const Model &model, std::size_t count, const Options &options = {},
                         const Callback &progress = {}) {
        return detail::make_watched<Record>(progress, rbm_model_sample_record, model.get(), nullptr,
                                            count, options.get());
    }

    /// Model::sample_from, in the same way.
    static Record sample_from(const Model &model, const Dataset &start, std::size_t count,
                              const Options &options = {}, const Callback &progress = {}) {
        return detail::make_watched<Record>(progress, rbm_model_sample_record, model.get(),
                                            detail::present(start.get()), count, options.get());
    }

    /// Stack::sample, in the same way.
    static Record sample(const Stack &stack, std::size_t count, const Options &options = {},
                         const Callback &progress = {}) {
        return detail::make_watched<Record>(progress, rbm_stack_sample_record, stack.get(), count,
                                            options.get());
    }

    /// Trainer::gradient, as the arrays "weights", "visible_bias", "hidden_bias" and, if a column
    /// is real, "precisions".
    static Record gradient(Trainer &trainer, const std::optional<Dataset> &batch = {},
                           const std::optional<Dataset> &negatives = {}) {
        return Record(detail::fetch<rbm_record *>(rbm_trainer_compute_gradient_record,
                                                  trainer.get(), detail::if_any(batch),
                                                  detail::if_any(negatives)));
    }

    /// A field of any kind. Its strings last as long as this record.
    rbm_field field(const std::string &path) const {
        return detail::fetch<rbm_field>(rbm_record_get_field, get(), detail::c_str(path));
    }

    /// Whether a field applies to this result.
    bool applies(const std::string &path) const { return field(path).kind != RBM_FIELD_NULL; }

    double number(const std::string &path) const {
        return either(path, RBM_FIELD_REAL, RBM_FIELD_INTEGER, "a number").number;
    }

    /// A count, or a boolean as 0 or 1.
    std::uint64_t integer(const std::string &path) const {
        return either(path, RBM_FIELD_INTEGER, RBM_FIELD_BOOLEAN, "an integer").integer;
    }

    std::string text(const std::string &path) const {
        return either(path, RBM_FIELD_TEXT, RBM_FIELD_PATH, "a text").text;
    }

    std::vector<double> array(const std::string &path) const {
        return detail::fetch_vector<double>(field(path).count, rbm_record_get_array, get(),
                                            detail::c_str(path));
    }

    Dataset dataset(const std::string &path) const {
        return Dataset(
            detail::fetch<rbm_dataset *>(rbm_record_get_dataset, get(), detail::c_str(path)));
    }

    Model model(const std::string &path) const {
        return Model(detail::fetch<rbm_model *>(rbm_record_get_model, get(), detail::c_str(path)));
    }

    /// What a person should hear about the result.
    std::vector<std::string> notes() const {
        return detail::collect(field("notes").count, [this](std::size_t index) {
            return text("notes/" + std::to_string(index));
        });
    }

    /// A field as JSON, or by default what the command prints with --json.
    std::string json(const std::string &path = "") const {
        return detail::fetch_text(rbm_record_get_json, get(), detail::c_str(path));
    }

private:
    template <class Function, class Handle>
    static Record make(Function function, Handle *handle) {
        return Record(detail::fetch<rbm_record *>(function, handle));
    }

    rbm_field either(const std::string &path, rbm_field_kind one, rbm_field_kind other,
                     const char *wanted) const {
        rbm_field found = field(path);
        if (found.kind == one || found.kind == other) return found;
        throw Error(RBM_ERROR_INVALID_ARGUMENT, ("'" + path + "' is not " + wanted).c_str());
    }
};

}  // namespace rbm

#endif
