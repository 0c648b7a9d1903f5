// The tour of tour.c, through rbm.hpp.

#undef NDEBUG
#include <cassert>
#include <cstdio>
#include <fstream>

#include <rbm.hpp>

using namespace rbm;

template <class T>
void show_all(const std::string &name, const std::vector<T> &numbers) {
    std::printf("%s:", name.c_str());
    for (T number : numbers) std::printf(" %.17g", double(number));
    std::printf("\n");
}

double number(std::optional<double> value) {
    assert(!value || !std::isnan(*value));
    return value.value_or(NAN);
}

template <class... Numbers>
void show(const std::string &name, Numbers... numbers) {
    show_all<double>(name, {number(numbers)...});
}

void show_options() {
    for (const rbm_option_info &it : Options::list()) {
        std::printf("%s = %s (%s) %s", it.name, Options().get(it.name).c_str(), it.choices,
                    it.help);
        show_all<double>("", {double(it.kind), it.minimum, it.maximum, double(it.uses)});
    }
}

void show_data(const Dataset &data) {
    Reading how = data.reading();
    show(how.binarize.value_or("bits"), data.rows(), data.ones(), how.flip, how.image_height);
    show_all("last rows", data.values(data.rows() - 2, 2).values);
    show_all("means", data.means());
    for (const std::string &name : how.column_names) show(name);
}

void tour_data() {
    Options options{{"flip", true}, {"binarize", "sample"}};
    show_data(Dataset::bars_and_stripes(2, options));
    show_data(Dataset::shifting_bar(5, 2, options));
    show_data(Dataset::shifter(3, options));

    const double by_columns[] = {0, 1, 0.25, 0.75};
    View grey = View::column_major(by_columns, 2, 2);
    Dataset data(grey, options), copy = data;
    copy.set_image_shape(2, 1);
    show_data(copy);
    show_data(Dataset(grey, Options().follow(data)));
}

void show_mixing(Mixing mixing) {
    mixing.betas.insert(mixing.betas.end(), mixing.swap_rates.begin(), mixing.swap_rates.end());
    show_all("betas and swap rates", mixing.betas);
    show("acceptance", mixing.acceptance_rate);
}

Model tour_training(const Dataset &data, const Dataset &valid) {
    Model start = train(data, {{"hidden", 3}, {"updates", 50}, {"learning-rate", 0.5}});
    Trainer trainer(start, data, {{"updates", 9}, {"sampler", "pt"}, {"pt.temperatures", 3}});
    Options monitors{{"monitor", "exact,ais"}, {"monitor-every", 4}};
    trainer.monitor(monitors.set("ais.temperatures", 9).set("ais.chains", "4"), valid, "log.csv");
    trainer.step(valid);
    trainer.step();
    show("state", trainer.updates(), trainer.learning_rate());
    assert(trainer.seconds() > 0 && trainer.run() == Outcome::finished);
    for (const Measurement &it : trainer.measurements()) {
        show(it.name, it.updates, it.value, it.std_error);
    }
    show_mixing(trainer.mixing());

    Trainer wild(data, {{"hidden", 3}, {"learning-rate", 500}, {"updates", 9}, {"watch", "on"}});
    wild.run();
    Event event = wild.events().at(0);
    show(event.kind, event.updates, wild.events().size());
    show(event.message, 0);
    return trainer.model();
}

void show_model(const Model &model) {
    show_all("W", model.weights().values);
    for (Layer layer : {Layer::visible, Layer::hidden}) {
        show_all("bias", model.bias(layer));
        show_all("centered", model.centered_bias(layer));
        show_all("offset", model.offset(layer));
    }
}

void tour_manual(const Model &start, const Dataset &data, const Dataset &own) {
    Trainer trainer(data, {{"hidden", 3}, {"chains", 9}});
    trainer.set_model(start);
    trainer.set_chains(Layer::visible, own);
    trainer.step_with_negatives(std::nullopt, own);
    for (bool is_own : {false, true}) {
        Gradient it = is_own ? trainer.gradient(own, data) : trainer.gradient();
        std::vector<float> all = it.weights.values;
        all.insert(all.end(), it.visible_bias.begin(), it.visible_bias.end());
        all.insert(all.end(), it.hidden_bias.begin(), it.hidden_bias.end());
        show_all("gradient", all);
        trainer.apply(it.weights, it.visible_bias, it.hidden_bias);
    }
    trainer.save("checkpoint");
    trainer = Trainer::resume("checkpoint", data);
    trainer.step();
    show_data(trainer.chains(Layer::hidden));
    show_all("p(v)", trainer.model().distribution());
}

void tour_centering() {
    Matrix<short> w{2, 1, {1, -2}};
    std::vector<float> pair{0.25, 0.5}, one{0.75};
    show_model(Model::centered(w, pair, one, pair, one));
    Model plain(w, pair, one), before = plain;
    plain.recenter(pair, one);
    assert(plain != before);
    show_model(plain);
}

void tour_scoring(const Model &model, const Dataset &data) {
    Dataset h = Dataset::read("shifting-bar:3"), v(data.values<std::uint8_t>(2, 3));
    show_all("E", model.energy(v, h));
    show_all("F(v)", model.free_energy(Layer::visible, v));
    show_all("F(h)", model.free_energy(Layer::hidden, h));
    show_all("p(h|v)", model.conditional(Layer::hidden, v).values);
    show_all("p(v|h)", model.conditional(Layer::visible, h).values);

    Options options{{"seed", 5}, {"ais.temperatures", 9}, {"ais.chains", 4}};
    for (const char *method : {"auto", "ais", "reverse-ais"}) {
        Evaluation it = model.evaluate(data, options.set("method", method));
        show(it.method, it.log_z, it.std_error, it.effective_samples, it.rows, it.log_likelihood);
    }
    assert(model.log_z().log_z == model.evaluate(data).log_z && !model.log_z().log_likelihood);
}

void tour_sampling(const Model &model) {
    Options options{{"seed", 5}, {"sample.method", "tt"}, {"tt.temperatures", 3}};
    Samples samples = model.sample(7, options.set("burn-in", 4).set("chains", 2));
    show(samples.method);
    show_mixing(samples.mixing);
    show_data(samples.rows);

    Options brief{{"ais.temperatures", 9}, {"ais.chains", 4}, {"burn-in", 1}};
    assert(model.sample_from(samples.rows, 3, brief).method == "gibbs");
    samples = model.sample(7, brief.set("sample.method", "guarded"));
    const Guard &it = samples.guard.value();
    show(it.verdict, it.log_z_lower_bound, it.ais_log_z, it.ais_std_error,
         samples.effective_samples);
    for (const Mode &mode : it.modes) show("mode", mode.share, mode.ais_share, mode.is_missed);
    assert(model.log_z(brief.set("method", "guarded")).guard->ais_log_z == it.ais_log_z);
    assert(it.modes.at(0).visible_means.size() == model.units(Layer::visible));
    assert(!model.log_z().guard);
}

void tour_files(Model model) {
    show("picture", model.reading().image_height, model.reading().image_width);
    model.set_reading({"threshold", true, 1, 9, {"i", "h", "g", "f", "e", "d", "c", "b", "a"}});
    model.set_training("a note", "from C");
    model.set_training("seed", std::nullopt);
    check_writable("model.safetensors");
    model.save("model.safetensors");

    show(model.training().begin()->first, model.training().size());
    assert(model.training().at("updates") == "9" && model.reading().column_names.at(1) == "h");
    assert(Options().follow(model).get("binarize") == "threshold");
    assert(Model::deserialize(model.serialize()) == model);
    assert(Model::load("model.safetensors") == model);
    assert(std::get<Model>(read_any("model.safetensors")) == model);

    show_data(std::get<Dataset>(read_any("named.csv")));
    Dataset data = model.read_data("named.csv");
    data.save("rows.csv");
    std::ofstream file("streamed.csv");
    data.write_csv(file);
    show_data(data);
}

void append(std::vector<double> &all, const MeanPoint &it) {
    all.insert(all.end(), {double(it.updates), double(it.runs), it.mean});
    all.insert(all.end(), {number(it.spread), number(it.std_error)});
}

void show_cell(const Results &results, std::size_t index, const Cell &cell) {
    for (const std::string &level : cell.levels) show(level);
    for (const auto &[key, value] : cell.settings) show(key + " = " + value);
    for (const Run &run : cell.runs) {
        show(run.error + run.model_path.string(), run.seed, int(run.state), cell.rows);
    }
    for (const std::string &name : results.measures()) {
        std::vector<double> curve, mean;
        for (const Point &it : results.curve(index, 1, name)) {
            curve.insert(curve.end(), {double(it.updates), it.value, number(it.std_error)});
        }
        for (const MeanPoint &it : results.mean_curve(index, name)) append(mean, it);
        show_all(name, curve);
        show_all("mean", mean);
        Summary summary = results.summary(index, name);
        for (const auto &point : {summary.best, summary.last}) {
            std::vector<double> fields;
            if (point) append(fields, *point);
            show_all("summary", fields);
        }
    }
}

void show_report(const Report &report, const char *page) {
    report.save(page);
    report.save_plots("plots");
    show(page, report.html().size());
    for (const Plot &plot : report.plots()) show(plot.name, plot.svg.size());
}

void tour_study() {
    const Study original = Study::read("grid.toml");
    Study(original).set("seeds", "2").set_data_dir("data").run("runs");
    Results results = Results::read("runs");
    show(results.title(), results.other_runs());
    for (const Axis &axis : results.axes()) {
        show(axis.name);
        for (const std::string &level : axis.levels) show(level);
    }
    std::size_t index = 0;
    for (const Cell &cell : results.cells()) show_cell(results, index++, cell);

    Options options{{"plot.sum", true}, {"plot.pictures", 2}, {"burn-in", 2}};
    show_report(Report::of_study(results, options), "study.html");
    Dataset data = Dataset::read("bars-and-stripes:2");
    Model model = train(data, {{"hidden", 2}, {"updates", 5}});
    show_report(Report::of_model("A & B", model, data, options), "model.html");
}

int main(int argc, char **argv) {
    std::string part = argc == 2 ? argv[1] : "";
    if (part == "options") {
        show_options();
    } else if (part == "study") {
        tour_study();
    } else {
        Dataset data = Dataset::read("bars-and-stripes:3");
        tour_data();
        Model model = tour_training(data, Dataset::read("shifting-bar:9"));
        show_model(model);
        tour_manual(model, data, Dataset::read("shifting-bar:9"));
        tour_centering();
        tour_scoring(model, data);
        tour_sampling(model);
        tour_files(model);
    }
}
