// A program written against the release, which names every function and field of rbm.hpp.

#undef NDEBUG
#include <cassert>
#include <sstream>

#include <rbm.hpp>

using namespace rbm;
using std::optional, std::size_t, std::string, std::uint64_t, std::vector;

// By enumeration, for the model of every program here.
constexpr double LOG_Z = 3.514546585;

// Compiles only if the values have exactly these types.
template <class... Types, class... Values>
void are(const Values &...) {
    static_assert((std::is_same_v<Types, Values> && ...));
}

using Doubles = vector<double>;
using Maybe = optional<double>;

bool near(double a, double b) { return std::abs(a - b) < 1e-6; }

Dataset data_sets() {
    Dataset data = Dataset::read("survey.csv", Options().set("weight-column", "n"));
    assert(data.rows() == 4 && data.columns() == 3 && data.missing() == 1 && data.ones() == 6);
    assert(near(data.means()[0], 0.8) && data.weights()->at(0) == 2 && data.word(1, true) == "y");
    Label label = data.labels().at(0);
    are<size_t, string, vector<string>>(label.column, label.name, label.cells);
    Reading how = data.reading();
    are<optional<string>, bool, size_t, size_t, vector<string>, string>(
        how.binarize, how.flip, how.image_height, how.image_width, how.column_names, how.coding);
    assert(label.cells[2] == "cy" && how.coding == "n/y" && data.split(0.25, 1).second.rows() == 1);
    std::ostringstream text;
    Dataset::deserialize(data.serialize()).write_csv(text);
    assert(text.str().find("bob,y,n,n,1") != string::npos);

    Matrix<int> values{1, 2, {1, 9}}, mask{1, 2, {0, 1}};
    Dataset masked = Dataset::masked(values, mask);
    masked.set_weights(Doubles{0.5});
    masked.set_image_shape(1, 2);
    assert(masked.values(0, 1)(0, 0) == 1 && std::isnan(masked.values<double>().values[1]));
    const short bits[] = {1, 0, 1, 1};
    Dataset(View::column_major(bits, 2, 2), {{"flip", true}}).save("rows.csv");
    assert(std::get<Dataset>(read_any("rows.csv")).rows() == 2);
    assert(Dataset(View::row_major(bits, 1, 4)).ones() == Dataset(View(bits, 4, 1, 1, 1)).ones());
    assert(Dataset::bars_and_stripes(2).rows() == 8 && Dataset::shifting_bar(3, 1).rows() == 3);
    assert(Dataset::shifter(2).columns() == 7 && type_of<short>() == RBM_I16);
    assert(Options().follow(data).get("flip") == "false" && Options::list().at(0).name);
    return data;
}

void models(Model model) {
    assert(Model::load("model.safetensors") == model && model.units(Layer::hidden) == 2);
    Doubles mu{0.5, 0.5, 0.5}, lambda{0.25, 0.25};
    model.recenter(mu, lambda);
    Model same = Model::centered(model.weights(), model.centered_bias(Layer::visible),
                                 model.centered_bias(Layer::hidden), mu, lambda);
    assert(same.bias(Layer::visible)[1] == -1 && same.offset(Layer::hidden)[0] == 0.25);
    model.set_reading({"threshold", true, 1, 3, {"a", "b", "c"}, "0/1"});
    model.set_training("note", "kept");
    check_writable("saved.safetensors");
    model.save("saved.safetensors");
    same.export_to("model.npz", {{"format", "npz"}});
    assert(Model::deserialize(model.serialize()) != same && model.training().at("note") == "kept");
    assert(model.reading().flip && Options().follow(model).get("flip") == "true");
    assert(model.read_data("shifting-bar:3").ones() == 6);
}

void scoring(const Model &model, const Dataset &data) {
    Dataset v(Matrix<int>{1, 3, {1, 0, 0}}), h(Matrix<int>{1, 2, {1, 0}});
    assert(near(model.energy(v, h)[0], -1.75) && near(model.log_z().log_z, LOG_Z));
    assert(near(model.conditional(Layer::hidden, v)(0, 0), 1 / (1 + std::exp(-1.25))));
    assert(near(-model.free_energy(Layer::visible, v)[0] - LOG_Z, *model.evaluate(v).log_likelihood));
    assert(model.distribution().size() == 8 && model.transform(data).columns() == 2);
    Scores scores = model.score(data);
    are<Doubles, Doubles, Evaluation>(scores.log_probabilities, scores.std_errors, scores.evaluation);
    double share = std::exp(scores.log_probabilities[2] - scores.log_probabilities[0]);
    assert(near(model.complete(data).values()(0, 1), share));

    Evaluation it = model.log_z({{"method", "guarded"}, {"ais.temperatures", 50}});
    are<string, double, double, Maybe, size_t, Maybe, double, optional<Guard>>(
        it.method, it.log_z, it.std_error, it.effective_samples, it.rows, it.log_likelihood,
        it.seconds, it.guard);
    Guard guard = it.guard.value();
    are<string, double, double, double, vector<Mode>>(
        guard.verdict, guard.log_z_lower_bound, guard.ais_log_z, guard.ais_std_error, guard.modes);
    Mode mode = guard.modes.at(0);
    are<double, double, bool, vector<float>>(mode.share, mode.ais_share, mode.is_missed,
                                             mode.visible_means);
    assert(guard.verdict == "consistent" && !it.log_likelihood && mode.visible_means.size() == 3);
}

void sampling(const Model &model, const Dataset &data) {
    Samples it = model.sample(20, {{"sample.method", "pt"}, {"pt.temperatures", 3}, {"burn-in", 5}});
    are<Dataset, string, Mixing, Maybe, optional<Guard>>(it.rows, it.method, it.mixing,
                                                         it.effective_samples, it.guard);
    are<Doubles, Doubles, Maybe>(it.mixing.betas, it.mixing.swap_rates, it.mixing.acceptance_rate);
    assert(it.mixing.betas[1] == 0.5 && model.sample_from(it.rows, 3).rows.rows() == 3);
    Comparison found = compare(data, it.rows);
    assert(found.series().at("means") == data.means() && found.figures().at("mean_rmse") > 0);
    Report report = Report::of_comparison(found, "Survey", "Samples");
    report.save("page.html");
    report.save_plots("plots");
    Plot plot = report.plots().at(0);
    assert(std::filesystem::file_size(Path("plots") / plot.name) == plot.svg.size());
    assert(Report::of_model("Small", model, data).html().find("Small") != string::npos);

    Stack stack = Stack::train(data, {3, 2}, {{"updates", 5}});
    stack.save("stack.safetensors");
    assert(Stack::load("stack.safetensors").layers() == Stack(stack.layers()).layers());
    assert(stack.transform(data).columns() == 2 && stack.sample(4).rows.columns() == 3);
}

void training(const Model &model, const Dataset &data) {
    Trainer trainer = Trainer::resume("checkpoint-tt.safetensors", data);
    trainer.monitor({{"monitor", "exact"}}, std::nullopt, Path("log.csv"));
    assert(trainer.run() == Outcome::finished && trainer.updates() == 10);
    Measurement last = trainer.measurements().back();
    are<uint64_t, string, double, Maybe>(last.updates, last.name, last.value, last.std_error);
    assert(last.updates == 10 && trainer.mixing().acceptance_rate && trainer.seconds() > 0);

    Dataset bar = Dataset::shifting_bar(3, 1);
    Trainer own(model, bar, {{"chains", 3}, {"learning-rate", 0.5}, {"schedule", "constant"}});
    own.step(), own.step(bar), own.step_with_negatives(std::nullopt, bar);
    Gradient slope = own.gradient(bar, bar);
    are<Matrix<float>, vector<float>, vector<float>>(slope.weights, slope.visible_bias,
                                                     slope.hidden_bias);
    own.apply(slope.weights, slope.visible_bias, slope.hidden_bias);
    own.set_model(model), own.set_chains(Layer::visible, bar), own.save("checkpoint");
    assert(own.model().weights().values == model.weights().values && own.learning_rate() == 0.5);
    assert(near(slope.visible_bias[0], 0) && own.chains(Layer::hidden).rows() == 3);

    Trainer wild(data, {{"hidden", 2}, {"learning-rate", 500}, {"updates", 9}, {"watch", "on"}});
    wild.run();
    Event event = wild.events().at(0);
    are<uint64_t, string, string>(event.updates, event.kind, event.message);
    try {
        train(data, {{"updates", 1000000000}}, [](const Progress &) { return Flow::stop; });
        assert(!"training went on");
    } catch (const Error &error) {
        assert(error.status() == RBM_ERROR_CANCELLED && Flow::go_on != Flow::stop);
    }
}

void studies() {
    Study study = Study::read("study.toml");
    assert(study.submit("study").finished == 2);
    assert(study.set("seeds", "1").set_data_dir(".").run("again", 1).cells()[0].runs.size() == 1);
    Results results = Results::read("study");
    string measure = results.measures().at(0);
    Axis axis = results.axes().at(0);
    are<string, vector<string>>(axis.name, axis.levels);
    Cell cell = results.cells().at(0);
    are<vector<string>, std::map<string, string>, size_t, vector<Run>>(cell.levels, cell.settings,
                                                                       cell.rows, cell.runs);
    Run run = cell.runs.at(1);
    are<uint64_t, RunState, string, Path>(run.seed, run.state, run.error, run.model_path);
    Point point = results.curve(0, 1, measure).back();
    are<uint64_t, double, Maybe>(point.updates, point.value, point.std_error);
    MeanPoint mean = results.mean_curve(0, measure).back();
    are<uint64_t, size_t, double, Maybe, Maybe>(mean.updates, mean.runs, mean.mean, mean.spread,
                                                mean.std_error);
    Summary summary = results.summary(0, measure);
    assert(summary.last->mean == mean.mean && summary.best->mean >= mean.mean && point.updates == 4);
    assert(run.state == RunState::finished && RunState::failed != RunState::missing);
    assert(results.title() == "Rates" && results.other_runs() == 0);
    assert(!Report::of_study(results).plots().empty());
}

int main() {
    check(RBM_OK);
    assert(version() == RBM_VERSION);
    Model model(Matrix<double>{3, 2, {1, -2, 0.5, 0, -1, 1.5}}, Doubles{0.5, -1, 0},
                Doubles{0.25, -0.5});
    Dataset data = data_sets();
    models(model);
    scoring(model, data);
    sampling(model, data);
    training(model, data);
    studies();
}
