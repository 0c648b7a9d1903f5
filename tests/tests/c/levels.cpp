// Categorical columns and alignments, against enumeration.

#undef NDEBUG
#include <cassert>

#include <rbm.hpp>

using namespace rbm;

static bool is_near(double a, double b) { return std::abs(a - b) < 1e-5; }

template <class Call>
static bool is_refused(Call call) {
    try {
        call();
    } catch (const Error &) {
        return true;
    }
    return false;
}

static const Levels levels = {{"red", "green", "blue"}, {}, {"-5", "300"}};
static const std::vector<double> w = {0.5, -1, 0.25, 2, -0.5, 1}, b = {0, 1, -1, 0.5, 0.25, 0};

static double log_weight(std::size_t colour, std::size_t bit, std::size_t size) {
    double on = static_cast<double>(bit);
    double input = 0.5 + w[colour] + on * w[3] + w[4 + size];
    return b[colour] + on * b[3] + b[4 + size] + std::log1p(std::exp(input));
}

static void use_a_mixed_model() {
    Model model(View::row_major(w.data(), 6, 1), b, std::vector<double>{0.5});
    model.set_levels(levels);
    assert(model.columns() == 3 && model.units(Layer::visible) == 6 && model.levels() == levels);
    Reading how = model.reading();
    how.column_names = {"colour", "bit", "size"};
    model.set_reading(how);
    assert(Model::deserialize(model.serialize()) == model);

    std::vector<double> p = model.distribution();
    double log_z = model.log_z().log_z;
    assert(p.size() == 12);
    for (std::size_t k = 0; k < 12; k++) {
        assert(is_near(std::log(p[k]), log_weight(k / 4, k / 2 % 2, k % 2) - log_z));
    }

    // Its own order of the words, and numbers for the last column: blue 1 300, then red 0 -5.
    Matrix<int> codes{2, 3, {0, 1, 300, 1, 0, -5}};
    Dataset data = Dataset::coded(codes, {{"blue", "red"}, {}, {}}, Options().follow(model));
    assert(data.values<int>().values == std::vector<int>({2, 1, 1, 0, 0, 0}));
    assert(data.decoded_values<int>().values == std::vector<int>({2, 1, 300, 0, 0, -5}));
    assert(data.legend() == Levels({levels[0], {}, {}}));
    assert(data.means() == std::vector<double>({0.5, 0, 0.5, 0.5, 0.5, 0.5}));
    assert(is_refused([&] { data.decoded_values<std::int8_t>(); }));
    assert(is_refused([&] { data.decoded_values<std::uint16_t>(); }));
    assert(is_near(model.score(data).log_probabilities[0], std::log(p[11])));

    Effects found = effects(model, data);
    assert(found.changes.size() == 8);
    Effect last = found.changes[3];
    assert(last.row == 0 && last.column == 2 && last.from == 300 && last.to == -5);
    assert(is_near(last.effect, log_weight(2, 1, 0) - log_weight(2, 1, 1)));

    Dataset filled = model.complete(data, Options().set("fill.columns", "colour"));
    assert(filled.columns() == 3 && filled.values<int>()(1, 0) == 1);
    assert(model.complete(data, Options().set("fill", "probabilities")).columns() == 6);
    assert(model.conditional(Layer::visible, model.transform(data)).columns == 6);
    assert(model.sample(5, Options().set("sample.method", "guarded").set("ais.temperatures", 20))
               .guard->modes[0].visible_means.size() == 6);

    Trainer trainer(model, data, Options().set("chains", 2));
    trainer.set_chains(Layer::visible, data);
    trainer.step(data);
    assert(trainer.gradient().weights.rows == 6 && trainer.chains(Layer::visible).levels() == levels);
}

static void reweight_numbers() {
    Matrix<int> rows{3, 2, {7, 1, 7, 1, 9, 0}};
    Dataset data(rows, Options().set("categorical", "1").set("reweight", 0.9).set("threads", 1));
    assert(data.levels() == Levels({{"7", "9"}, {}}));
    assert(*data.weights() == std::vector<double>({0.5, 0.5, 1}));
    Matrix<int> bits{3, 2, {0, 1, 0, 1, 1, 0}};
    assert(Dataset(bits, Options().set("reweight", 0.9)).weights() == data.weights());
}

static void use_an_alignment() {
    std::vector<std::string> family = {"A-CGU", "AACGU", "GANGC"};
    Dataset data = Dataset::of_sequences(family, Options().set("alphabet", "rna"));
    assert(data.sequences() == family && data.missing() == 1);
    Model model = train(data, {{"hidden", 2}, {"updates", 5}, {"sampler", "pcd"}});
    assert(model.residues() == Residues({1, std::nullopt, 2, 3, 4}));
    assert(model.complete(data).sequences()[2].find('N') == std::string::npos);

    Couplings found = couplings(model, data);
    assert(found.pairs.size() == 10 && found.pairs[0].score >= found.pairs[9].score);
    assert(found.pairs[0].first < found.pairs[0].second && !found.pairs[0].coupling);
}

int main() {
    use_a_mixed_model();
    reweight_numbers();
    use_an_alignment();
}
