// Training. Include <rbm.hpp>, not this file.

#ifndef RBM_TRAINING_HPP
#define RBM_TRAINING_HPP

#include "model.hpp"

namespace rbm {

/// Trains a new model for a whole run. To stop early and keep the model, use a Trainer.
inline Model train(const Dataset &data, const Options &options = {},
                   const Callback &progress = {}) {
    return detail::make_watched<Model>(progress, rbm_model_train, data.get(), options.get());
}

/// How a run ended.
enum class Outcome { finished = RBM_OUTCOME_FINISHED, stopped = RBM_OUTCOME_STOPPED };

/// One number that a monitor found.
struct Measurement {
    std::uint64_t updates;
    std::string name;
    double value;
    std::optional<double> std_error;
};

/// One thing that the watch has to say. Its kind is "rolled-back", "kept-best" or "uneven-modes".
struct Event {
    std::uint64_t updates;
    std::string kind, message;
};

/// The gradient of the mean log-likelihood in the centered parametrisation: the way up.
struct Gradient {
    Matrix<float> weights;
    std::vector<float> visible_bias, hidden_bias;
};

/// A model in training. It serves one call at a time, so its own callback cannot use it.
class Trainer : public detail::Owner<rbm_trainer, rbm_trainer_free> {
public:
    using Owner::Owner;

    explicit Trainer(const Dataset &data, const Options &options = {})
        : Owner(detail::fetch<rbm_trainer *>(rbm_trainer_new, data.get(), options.get())) {}

    /// Starts from a copy of a model.
    Trainer(const Model &start, const Dataset &data, const Options &options = {})
        : Owner(detail::fetch<rbm_trainer *>(rbm_trainer_new_from_model, start.get(), data.get(),
                                             options.get())) {}

    /// Goes on from a checkpoint, with the data that it was made with. Of the options, only
    /// "threads" and "device" count.
    static Trainer resume(const Path &path, const Dataset &data, const Options &options = {}) {
        return Trainer(detail::fetch<rbm_trainer *>(
            rbm_trainer_resume, detail::c_str(path.string()), data.get(), options.get()));
    }

    /// Writes a checkpoint, which is also a model file.
    void save(const Path &path) { check(rbm_trainer_save(get(), detail::c_str(path.string()))); }

    /// Makes one update, on the next batch of the trainer's data or on the caller's.
    void step() { check(rbm_trainer_step(get(), nullptr)); }
    void step(const Dataset &batch) {
        check(rbm_trainer_step(get(), detail::present(batch.get())));
    }

    /// Makes one update with the caller's samples of the model, and any batch of the caller's.
    void step_with_negatives(const std::optional<Dataset> &batch, const Dataset &negatives) {
        check(rbm_trainer_step_with_negatives(get(), detail::if_any(batch), negatives.get()));
    }

    /// All of an update but its step, which apply() takes.
    Gradient gradient(const std::optional<Dataset> &batch = {},
                      const std::optional<Dataset> &negatives = {}) {
        rbm_trainer_state now = state();
        Gradient it{{now.visible, now.hidden, {}}, {}, {}};
        rbm_buffer w = detail::buffer(it.weights.values, now.visible, now.hidden);
        rbm_buffer b = detail::buffer(it.visible_bias, 1, now.visible);
        rbm_buffer c = detail::buffer(it.hidden_bias, 1, now.hidden);
        check(rbm_trainer_compute_gradient(get(), detail::if_any(batch), detail::if_any(negatives),
                                           &w, &b, &c));
        return it;
    }

    /// Adds these changes to the weights and to the centered biases.
    void apply(View weights, View visible_bias, View hidden_bias) {
        check(rbm_trainer_apply(get(), weights.get(), visible_bias.get(), hidden_bias.get()));
    }

    /// Makes the updates that the run still lacks. After a stop or an exception from the callback,
    /// running again goes on as if there had been none.
    Outcome run(const Callback &progress = {}) {
        detail::Relay relay(progress);
        rbm_outcome outcome = RBM_OUTCOME_STOPPED;
        relay.finish(rbm_trainer_run(get(), relay.on_progress, &relay, &outcome));
        return static_cast<Outcome>(outcome);
    }

    /// A copy of the model as it is now.
    Model model() { return Model(detail::fetch<rbm_model *>(rbm_trainer_get_model, get())); }

    /// Replaces the parameters and the offsets, and nothing else.
    void set_model(const Model &other) { check(rbm_trainer_set_model(get(), other.get())); }

    /// The states of the persistent chains, a row for each.
    Dataset chains(Layer layer) {
        return Dataset(detail::fetch<rbm_dataset *>(rbm_trainer_get_chains, get(),
                                                    static_cast<rbm_layer>(layer)));
    }

    void set_chains(Layer layer, const Dataset &states) {
        check(rbm_trainer_set_chains(get(), static_cast<rbm_layer>(layer), states.get()));
    }

    std::uint64_t updates() { return state().updates; }
    double seconds() { return state().seconds; }
    double learning_rate() { return state().learning_rate; }
    Mixing mixing() { return detail::fetch_mixing(rbm_trainer_get_mixing, get()); }

    /// From now on, measures the model as the options say, on any validation rows too, and writes
    /// to any log as it goes.
    void monitor(const Options &options = {}, const std::optional<Dataset> &valid = {},
                 const std::optional<Path> &log = {}) {
        check(rbm_trainer_monitor(get(), detail::if_any(valid), options.get(),
                                  log ? detail::c_str(log->string()) : nullptr));
    }

    /// What has been measured, oldest first.
    std::vector<Measurement> measurements() {
        return detail::collect(state().measurements, [this](std::size_t index) {
            auto it = detail::fetch<rbm_measurement>(rbm_trainer_get_measurement, get(), index);
            return Measurement{it.updates, it.name, it.value, detail::if_number(it.std_error)};
        });
    }

    /// What the watch has had to say, oldest first.
    std::vector<Event> events() {
        return detail::collect(state().events, [this](std::size_t index) {
            auto it = detail::fetch<rbm_event>(rbm_trainer_get_event, get(), index);
            return Event{it.updates, it.kind, it.message};
        });
    }

private:
    rbm_trainer_state state() {
        return detail::fetch<rbm_trainer_state>(rbm_trainer_get_state, get());
    }
};

}  // namespace rbm

#endif
