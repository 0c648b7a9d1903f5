// Chooses the number of hidden units by the likelihood of validation rows, and saves the best model
// with a report on it. Ctrl-C keeps the best model so far.
//
//     choose_hidden TRAIN VALID MODEL

#include <csignal>
#include <cstdio>
#include <optional>

#include <rbm.hpp>

namespace {

volatile std::sig_atomic_t interrupted = 0;

struct Candidate {
    rbm::Model model;
    double log_likelihood;
};

void choose(const rbm::Path &train_path, const rbm::Path &valid_path, rbm::Path model_path) {
    rbm::check_writable(model_path);
    rbm::Options options{{"updates", 3000}, {"learning-rate", 0.2}, {"seed", 1}};
    const rbm::Dataset train = rbm::Dataset::read(train_path);

    std::optional<rbm::Dataset> valid;
    std::optional<Candidate> best;
    for (int hidden : {2, 4, 8, 16}) {
        rbm::Trainer trainer(train, options.set("hidden", hidden));
        if (!valid) valid = trainer.model().read_data(valid_path);

        rbm::Outcome outcome = trainer.run([](const rbm::Progress &) {
            return interrupted ? rbm::Flow::stop : rbm::Flow::go_on;
        });
        if (outcome == rbm::Outcome::stopped) break;

        rbm::Model model = trainer.model();
        rbm::Evaluation found = model.evaluate(*valid);
        std::printf("%2d hidden: %.9f (%s)\n", hidden, *found.log_likelihood, found.method.c_str());
        if (!best || *found.log_likelihood > best->log_likelihood) {
            best = Candidate{std::move(model), *found.log_likelihood};
        }
    }
    if (!best) throw std::runtime_error("interrupted before the first model was trained");

    best->model.save(model_path);
    rbm::Report::of_model("The best model", best->model, valid).save(model_path.concat(".html"));
}

}  // namespace

int main(int argc, char **argv) {
    if (argc != 4) {
        std::fprintf(stderr, "usage: %s TRAIN VALID MODEL\n", argv[0]);
        return 2;
    }
    std::signal(SIGINT, [](int) { interrupted = 1; });
    try {
        choose(argv[1], argv[2], argv[3]);
    } catch (const std::exception &error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return 1;
    }
}
