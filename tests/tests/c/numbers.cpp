// Real and binned columns, against closed forms.

#undef NDEBUG
#include <cassert>

#include <rbm.hpp>

using namespace rbm;

using Numbers = std::vector<double>;
using Words = std::vector<std::string>;

static const double gap = std::nan(""), two_pi = 8 * std::atan(1.0);

static bool is_near(double a, double b) { return std::abs(a - b) < 1e-5; }

template <class Call>
static bool is_refused(const char *words, Call call) {
    try {
        call();
    } catch (const Error &error) {
        return std::string(error.what()).find(words) != std::string::npos;
    }
    return false;
}

static void meet_a_published_log_z() {
    // PyDeep's model of two Laplace sources. Its weights are in units of the variance.
    Numbers sigma = {0.74241256, 0.73101419};
    Matrix<double> w{2, 4, {-2.13559806, -0.71220501, 0.64841691, 2.17880554,
                            0.75840129, -2.13979672, 2.09910978, -0.64721076}};
    Numbers precisions = {1 / (sigma[0] * sigma[0]), 1 / (sigma[1] * sigma[1])};
    for (std::size_t at = 0; at < 8; at++) w.values[at] *= precisions[at / 4];
    Model model(w, Numbers(2), Numbers{-7.87792514, -7.60603139, -7.73935758, -7.722771});
    assert(model.precisions() == std::vector<float>(2) && model.types() == Words(2, "binary"));
    assert(model.deviations() == std::vector<std::optional<double>>(2));

    model.set_precisions(precisions);
    assert(model.types() == Words(2, "real") && is_near(model.precisions()[1], precisions[1]));
    assert(is_near(*model.deviations()[0], sigma[0]));
    assert(is_near(model.log_z().log_z, 1.40422867));
    assert(is_refused("real", [&] { model.distribution(); }));
}

// A float has none of the digits that tell these times apart.
static const Numbers times = {1700000000.25, 1700000001.5, gap, 1700000004.75};
static const std::vector<Column> table = {{"who", {0, 1, 2, 3}, {"ann", "bo", "cy", "di"}},
                                          {"time", times},
                                          {"colour", {1, 0, 1, gap}, {"red", "blue"}},
                                          {"debt", {0.1, 0, 0, 900}}};

static Options typed() {
    return {{"real", "time"}, {"binned", "debt"}, {"categorical", "colour"}, {"labels", "who"}};
}

static void keep_every_digit() {
    Dataset data = Dataset::of_columns(table, typed());
    assert(data.types() == Words({"real", "categorical", "binned"}));
    assert(data.labels()[0].cells == table[0].words && data.missing() == 2);
    std::vector<Column> back = data.decoded_columns();
    assert(back[0].name == "time" && back[0].cells[3] == times[3] && std::isnan(back[0].cells[2]));
    assert(back[1].words == Words({"blue", "red"}) && back[1].cells[1] == 1);
    assert(back[2].cells == table[3].cells && back[2].words.empty());

    Matrix<double> rows{2, 2, {times[0], 1, times[1], 0}};
    Dataset coded = Dataset::coded(rows, {{}, {"a", "b"}}, Options().set("real", "1"));
    assert(coded.decoded_values<double>().values == rows.values);
    assert(coded.values<double>()(0, 0) == -coded.values<double>()(1, 0));
    assert(is_refused("RBM_F64", [&] { coded.decoded_values<std::int64_t>(); }));
    assert(is_refused("RBM_F64", [&] { coded.values<int>(); }));
    assert(is_refused("numbers", [&] { coded.word(0, true); }));

    Dataset binned = Dataset::of_columns({{"x", {0.5, 1e100}}}, Options().set("binned", "x"));
    assert(binned.values<int>().rows == 2 && binned.decoded_values<double>()(1, 0) == 1e100);
    assert(is_refused("cannot hold 1e100", [&] { binned.decoded_values<float>(); }));
    assert(is_refused("\"y\" has 1 cells",
                      [] { Dataset::of_columns({{"x", {0, 1}}, {"y", {1}}}); }));
}

static void work_in_the_callers_units() {
    Dataset data = Dataset::of_columns(table, typed());
    Trainer trainer(data, {{"hidden", 2}, {"updates", 20}, {"threads", 1}});
    trainer.run();
    Model model = trainer.model();

    std::vector<Column> shuffled = {table[3], table[2], table[0], table[1]};
    Dataset other = Dataset::of_columns(shuffled, Options().follow(model));
    assert(model.score(other).log_probabilities == model.score(data).log_probabilities);

    std::vector<Column> filled =
        model.complete(other, Options().set("fill.spread", true)).decoded_columns();
    assert(filled[0].cells[1] == times[1] && std::abs(filled[0].cells[2] - times[1]) < 5);
    assert(filled[3].name == "time_sd" && filled[3].cells[1] == 0 && filled[3].cells[2] > 0);
    assert(std::abs(model.sample(1).rows.decoded_values<double>()(0, 0) - times[1]) < 50);

    Record record = Record::of(model);
    double center = record.number("scalings/0/center"), scale = record.number("scalings/0/scale");
    Dataset off(std::vector<int>{0, 0});
    double mean = center + scale * model.bias(Layer::visible)[0] / model.precisions()[0];
    assert(is_near(model.decoded_conditional<double>(Layer::visible, off)(0, 0), mean));
}

static void follow_the_gradient_of_a_precision() {
    // With no weights, ln p(v) = (ln P - P v^2 - ln 2 pi) / 2.
    Model model(Numbers{0}, Numbers{0}, Numbers{0});
    model.set_precisions(Numbers{4});
    auto rows = [&](Numbers cells) {
        return Dataset::of_columns({{"", std::move(cells)}}, Options().follow(model));
    };
    Dataset data = rows({-2, 2});
    assert(is_near(*model.evaluate(data).log_likelihood, (std::log(4 / two_pi) - 16) / 2));

    // These negatives have the model's variance, so the slope is (1 / P - v^2) / 2.
    Trainer trainer(model, data, Options().set("threads", 1));
    Record slope = Record::gradient(trainer, data, rows({-0.5, 0.5}));
    assert(is_near(slope.array("precisions")[0], (0.25 - 4) / 2));

    Trainer binary(Dataset::shifter(1), Options().set("hidden", 2));
    assert(!Record::gradient(binary).applies("precisions"));
}

int main() {
    meet_a_published_log_z();
    keep_every_digit();
    work_in_the_callers_units();
    follow_the_gradient_of_a_precision();
}
