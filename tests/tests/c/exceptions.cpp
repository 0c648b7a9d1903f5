// Failures are exceptions, a callback's exception reaches the caller, and nothing leaks.

#undef NDEBUG
#include <cassert>
#include <fstream>
#include <limits>

#include <rbm.hpp>

using namespace rbm;

// It does not derive from std::exception.
struct Mine {
    int code;
};

template <class Call>
void throws_mine(Call call) {
    try {
        call();
        assert(false);
    } catch (const Mine &mine) {
        assert(mine.code == 42);
    }
}

template <class Call>
void throws(rbm_status status, const char *words, Call call) {
    try {
        call();
        assert(false);
    } catch (const Error &error) {
        assert(error.status() == status &&
               std::string(error.what()).find(words) != std::string::npos);
    }
}

const Options brief{{"hidden", 2}, {"updates", 10}, {"burn-in", 2}, {"plot.pictures", 1}};

void failures_are_errors(const Dataset &data, const Model &model) {
    throws(RBM_ERROR_INVALID_OPTION, "'hidden'", [] { Options{{"hiden", 2}}; });
    throws(RBM_ERROR_INVALID_OPTION, "'seed'", [] { Options().set("seed", -1); });
    throws(RBM_ERROR_IO, "absent", [] { Model::load("absent"); });
    throws(RBM_ERROR_INVALID_ARGUMENT, "NUL", [&] { model.save(std::string("a\0b", 3)); });
    throws(RBM_ERROR_INVALID_DATA, "column 2", [] { Dataset(std::vector<int>{0, 2}); });
    throws(RBM_ERROR_INVALID_DATA, "no columns", [] { Dataset(std::vector<int>{}); });
    throws(RBM_ERROR_SHAPE_MISMATCH, "fewer values", [] { Dataset(Matrix<int>{2, 2, {0}}); });
    throws(RBM_ERROR_SHAPE_MISMATCH, "count", [&] { data.values(0, std::size_t(-1)); });
    throws(RBM_ERROR_SHAPE_MISMATCH, "states", [&] { model.free_energy(Layer::hidden, data); });

    Model wide = Trainer(Dataset::shifting_bar(70, 1)).model();
    throws(RBM_ERROR_TOO_LARGE, "70 visible", [&] { wide.distribution(); });

    Model changed = model;
    throws(RBM_ERROR_SHAPE_MISMATCH, "count",
           [&] { changed.set_reading({{}, true, 0, 0, {"a"}}); });
    assert(changed == model);

    auto most = std::numeric_limits<std::uint64_t>::max();
    assert(Options({{"seed", most}}).get("seed") == std::to_string(most));
    assert(Options({{"seed", 0}}).get("seed") == "0");
}

void handles_move_and_copy(const Dataset &data, const Model &model) {
    Model first = model, second = std::move(first);
    throws(RBM_ERROR_INVALID_ARGUMENT, "model is NULL", [&] { first.weights(); });
    first = second;
    second = Model(first.release());
    Model &same = second;
    second = std::move(same);
    assert(second == model);

    Dataset gone = data, kept = std::move(gone);
    Trainer trainer(kept, brief);
    throws(RBM_ERROR_INVALID_ARGUMENT, "moved from", [&] { trainer.step(gone); });
    throws(RBM_ERROR_INVALID_ARGUMENT, "moved from", [&] { model.evaluate(gone); });
    static_assert(!std::is_copy_constructible_v<Trainer> &&
                  std::is_nothrow_move_constructible_v<Model>);
}

// At the last report the work is done, and the library makes its result whatever the answer.
void exceptions_cross_every_long_call(const Dataset &data, const Model &model, bool at_the_end) {
    auto fail = [at_the_end](const Progress &it) {
        if (!at_the_end || it.done == it.total) throw Mine{42};
    };
    throws_mine([&] { train(data, brief, fail); });
    throws_mine([&] { model.evaluate(data, brief, fail); });
    throws_mine([&] { model.log_z(brief, fail); });
    throws_mine([&] { model.distribution(brief, fail); });
    throws_mine([&] { model.sample(3, brief, fail); });
    throws_mine([&] { Report::of_model("", model, data, brief, fail); });

    std::filesystem::remove_all("runs");
    std::ofstream("study.toml") << "data = 'shifter:1'\nupdates = 2\nhidden = 2\n";
    throws_mine([&] { Study::read("study.toml").run("runs", 2, fail); });

    Trainer trainer(data, brief);
    throws_mine([&] { trainer.run(fail); });
    assert(trainer.run() == Outcome::finished && trainer.model() == model);
}

void callbacks_can_stop(const Dataset &data, const Model &model) {
    auto stop = [](const auto &) { return Flow::stop; };
    Trainer trainer(data, brief);
    assert(trainer.run(stop) == Outcome::stopped && trainer.updates() == 0);
    throws(RBM_ERROR_CANCELLED, "cancelled", [&] { model.evaluate(data, {}, stop); });
    throws(RBM_ERROR_BUSY, "trainer",
           [&] { trainer.run([&](const Progress &) { trainer.step(); }); });

    int calls = 0;
    trainer.run(
        [&calls, own = std::make_unique<int>(0)](const Progress &) mutable { calls = ++*own; });
    assert(calls >= 2);
}

void a_stream_can_fail(const Dataset &data) {
    struct Throwing : std::streambuf {
        int_type overflow(int_type) override { throw Mine{42}; }
    } buffer;
    std::ostream quiet(&buffer), loud(&buffer);
    loud.exceptions(std::ios::badbit);
    throws(RBM_ERROR_IO, "write", [&] { data.write_csv(quiet); });
    throws_mine([&] { data.write_csv(loud); });
}

int main() {
    const Dataset data = Dataset::bars_and_stripes(2);
    const Model model = train(data, brief);
    assert(version() == RBM_VERSION);
    failures_are_errors(data, model);
    handles_move_and_copy(data, model);
    exceptions_cross_every_long_call(data, model, false);
    exceptions_cross_every_long_call(data, model, true);
    callbacks_can_stop(data, model);
    a_stream_can_fail(data);
}
