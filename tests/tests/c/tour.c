/* Calls what the library offers and prints each result. Rust and C++ take the same tour. */

#include "check.h"

static double values[512];
static char text[64];

#define ROOM(rows, columns) BUFFER(values, RBM_F64, rows, columns)
#define TEXT text, sizeof text, NULL
#define SHOW(name, ...) \
    show(name, (double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}) / sizeof(double))
#define SHOW_ROOM(name, count, call) (OK(call), show(name, values, count))

static void show(const char *name, const double *numbers, size_t count) {
    printf("%s:", name);
    for (size_t index = 0; index < count; index++) {
        printf(" %.17g", numbers[index]);
    }
    printf("\n");
}

static void show_options(void) {
    for (size_t index = 0; index < rbm_options_count(); index++) {
        rbm_option_info info = {.size = sizeof info};
        OK(rbm_options_describe(index, &info));
        printf("%s = %s (%s) %s", info.name, info.default_value, info.choices, info.help);
        SHOW("", info.kind, info.minimum, info.maximum, info.uses);
    }
}

/* Frees the data set. */
static void show_data(rbm_dataset *data) {
    size_t rows, columns;
    uint64_t ones;
    rbm_reading how = {.size = sizeof how};
    OK(rbm_dataset_get_shape(data, &rows, &columns));
    OK(rbm_dataset_count_ones(data, &ones));
    OK(rbm_dataset_get_reading(data, &how));
    SHOW(how.binarize ? how.binarize : "bits", rows, ones, how.flip, how.image_height);
    SHOW_ROOM("last rows", 2 * columns, rbm_dataset_get_rows(data, rows - 2, ROOM(2, columns)));
    SHOW_ROOM("means", columns, rbm_dataset_get_means(data, ROOM(1, columns)));
    for (size_t column = 0; column < how.column_names; column++) {
        OK(rbm_dataset_get_column_name(data, column, TEXT));
        show(text, NULL, 0);
    }
    rbm_dataset_free(data);
}

static void tour_data(void) {
    rbm_options *options = options_of("flip=on binarize=sample"), *following = NULL;
    const rbm_matrix *grey = MATRIX(((float[]){0, 0.25, 1, 0.75}), RBM_F32, 2, 2);
    rbm_dataset *data = NULL, *copy = NULL;
    OK(rbm_dataset_new_bars_and_stripes(2, options, &data));
    show_data(data);
    OK(rbm_dataset_new_shifting_bar(5, 2, options, &data));
    show_data(data);
    OK(rbm_dataset_new_shifter(3, options, &data));
    show_data(data);

    OK(rbm_dataset_new(grey, options, &data));
    OK(rbm_dataset_clone(data, &copy));
    OK(rbm_dataset_set_image_shape(copy, 2, 1));
    OK(rbm_options_clone(NULL, &following));
    OK(rbm_options_follow_dataset(following, data));
    show_data(copy);
    rbm_dataset_free(data);
    OK(rbm_dataset_new(grey, following, &data));
    show_data(data);
    rbm_options_free(following);
    rbm_options_free(options);
}

static void show_mixing(rbm_mixing mixing) {
    show("betas and swap rates", values, mixing.temperatures ? 2 * mixing.temperatures - 1 : 0);
    SHOW("acceptance", mixing.acceptance_rate);
}

static rbm_model *tour_training(const rbm_dataset *data, const rbm_dataset *valid) {
    rbm_options *options = options_of("updates=9 sampler=pt pt.temperatures=3 monitor-every=4 "
                                      "monitor=exact,ais ais.temperatures=9 ais.chains=4");
    rbm_model *model = trained(data, "hidden=3 updates=50 learning-rate=0.5");
    rbm_trainer *trainer = NULL;
    OK(rbm_trainer_new_from_model(model, data, options, &trainer));
    OK(rbm_trainer_monitor(trainer, valid, options, "log.csv"));
    OK(rbm_trainer_step(trainer, valid));
    OK(rbm_trainer_step(trainer, NULL));
    SHOW("state", state_of(trainer).updates, state_of(trainer).learning_rate);
    EXPECT(state_of(trainer).seconds > 0);
    OK(rbm_trainer_run(trainer, NULL, NULL, NULL));
    for (size_t index = 0; index < state_of(trainer).measurements; index++) {
        rbm_measurement found = {.size = sizeof found};
        OK(rbm_trainer_get_measurement(trainer, index, &found));
        SHOW(found.name, found.updates, found.value, found.std_error);
    }
    rbm_mixing mixing = {.size = sizeof mixing};
    OK(rbm_trainer_get_mixing(trainer, &mixing, ROOM(1, 3), BUFFER(values + 3, RBM_F64, 1, 2)));
    show_mixing(mixing);

    rbm_model_free(model);
    OK(rbm_trainer_get_model(trainer, &model));
    rbm_trainer_free(trainer);

    trainer = trainer_of(data, "hidden=3 learning-rate=500 updates=9 watch=on");
    OK(rbm_trainer_run(trainer, NULL, NULL, NULL));
    rbm_event event = {.size = sizeof event};
    OK(rbm_trainer_get_event(trainer, 0, &event));
    SHOW(event.kind, event.updates, state_of(trainer).events);
    SHOW(event.message, 0);
    rbm_trainer_free(trainer);
    rbm_options_free(options);
    return model;
}

static void show_model(const rbm_model *model) {
    size_t units[3];
    OK(rbm_model_get_shape(model, &units[RBM_VISIBLE], &units[RBM_HIDDEN]));
    SHOW_ROOM("W", units[1] * units[2], rbm_model_get_weights(model, ROOM(units[1], units[2])));
    for (rbm_layer layer = RBM_VISIBLE; layer <= RBM_HIDDEN; layer++) {
        const rbm_buffer *room = ROOM(1, units[layer]);
        SHOW_ROOM("bias", units[layer], rbm_model_get_bias(model, layer, room));
        SHOW_ROOM("centered", units[layer], rbm_model_get_centered_bias(model, layer, room));
        SHOW_ROOM("offset", units[layer], rbm_model_get_offset(model, layer, room));
    }
}

static void tour_manual(const rbm_model *start, const rbm_dataset *data, const rbm_dataset *own) {
    rbm_trainer *trainer = trainer_of(data, "hidden=3 chains=9");
    rbm_dataset *chains = NULL;
    rbm_model *model = NULL;
    EXPECT(state_of(trainer).visible == 9 && state_of(trainer).hidden == 3);
    OK(rbm_trainer_set_model(trainer, start));
    OK(rbm_trainer_set_chains(trainer, RBM_VISIBLE, own));
    OK(rbm_trainer_step_with_negatives(trainer, NULL, own));
    for (int is_own = 0; is_own < 2; is_own++) {
        double *b = values + 27, *c = values + 36;
        OK(rbm_trainer_compute_gradient(trainer, is_own ? own : NULL, is_own ? data : NULL,
                                        ROOM(9, 3), BUFFER(b, RBM_F64, 1, 9),
                                        BUFFER(c, RBM_F64, 1, 3)));
        show("gradient", values, 39);
        OK(rbm_trainer_apply(trainer, MATRIX(values, RBM_F64, 9, 3), MATRIX(b, RBM_F64, 1, 9),
                             MATRIX(c, RBM_F64, 1, 3)));
    }
    OK(rbm_trainer_save(trainer, "checkpoint"));
    rbm_trainer_free(trainer);
    OK(rbm_trainer_resume("checkpoint", data, NULL, &trainer));
    OK(rbm_trainer_step(trainer, NULL));
    OK(rbm_trainer_get_chains(trainer, RBM_HIDDEN, &chains));
    show_data(chains);
    OK(rbm_trainer_get_model(trainer, &model));
    SHOW_ROOM("p(v)", 512, rbm_model_compute_distribution(model, NULL, NULL, NULL, ROOM(512, 1)));
    rbm_model_free(model);
    rbm_trainer_free(trainer);
}

static void tour_centering(void) {
    const rbm_matrix *w = MATRIX(((float[]){1, -2}), RBM_F32, 2, 1);
    const rbm_matrix *pair = MATRIX(((float[]){0.25, 0.5}), RBM_F32, 1, 2);
    const rbm_matrix *one = MATRIX((float[]){0.75}, RBM_F32, 1, 1);
    rbm_model *centered = NULL, *plain = NULL;
    OK(rbm_model_new_centered(w, pair, one, pair, one, &centered));
    OK(rbm_model_new(w, pair, one, &plain));
    OK(rbm_model_recenter(plain, pair, one));
    EXPECT(!same_models(centered, plain));
    show_model(centered);
    show_model(plain);
    rbm_model_free(centered);
    rbm_model_free(plain);
}

static void tour_scoring(const rbm_model *model, const rbm_dataset *data) {
    rbm_dataset *h = NULL, *v = NULL;
    OK(rbm_dataset_read("shifting-bar:3", NULL, &h));
    OK(rbm_dataset_get_rows(data, 2, ROOM(3, 9)));
    OK(rbm_dataset_new(MATRIX(values, RBM_F64, 3, 9), NULL, &v));
    SHOW_ROOM("E", 3, rbm_model_compute_energy(model, v, h, NULL, ROOM(3, 1)));
    SHOW_ROOM("F(v)", 3, rbm_model_compute_free_energy(model, RBM_VISIBLE, v, NULL, ROOM(3, 1)));
    SHOW_ROOM("F(h)", 3, rbm_model_compute_free_energy(model, RBM_HIDDEN, h, NULL, ROOM(3, 1)));
    SHOW_ROOM("p(h|v)", 9, rbm_model_compute_conditional(model, RBM_HIDDEN, v, NULL, ROOM(3, 3)));
    SHOW_ROOM("p(v|h)", 27, rbm_model_compute_conditional(model, RBM_VISIBLE, h, NULL, ROOM(3, 9)));
    rbm_dataset_free(h);
    rbm_dataset_free(v);

    rbm_options *options = options_of("seed=5 ais.temperatures=9 ais.chains=4");
    const char *methods[] = {"auto", "ais", "reverse-ais"};
    for (int index = 0; index < 3; index++) {
        rbm_evaluation it = {.size = sizeof it};
        OK(rbm_options_set(options, "method", methods[index]));
        OK(rbm_model_evaluate(model, data, options, NULL, NULL, &it, NULL));
        SHOW(it.method, it.log_z, it.std_error, it.effective_samples, it.rows, it.log_likelihood);
        EXPECT(it.seconds > 0);
    }
    rbm_options_free(options);
}

static void tour_sampling(const rbm_model *model) {
    rbm_options *options =
        options_of("seed=5 sample.method=tt tt.temperatures=3 burn-in=4 chains=2");
    rbm_samples *samples = NULL;
    rbm_dataset *rows = NULL;
    rbm_mixing mixing = {.size = sizeof mixing};
    const char *method = NULL;
    OK(rbm_model_sample(model, NULL, 7, options, NULL, NULL, &samples));
    OK(rbm_samples_get_method(samples, &method));
    OK(rbm_samples_get_mixing(samples, &mixing, NULL, NULL));
    OK(rbm_samples_get_dataset(samples, &rows));
    rbm_samples_free(samples);
    show(method, NULL, 0);
    show_mixing(mixing);
    show_data(rows);
    rbm_options_free(options);

    rbm_guard *guard = NULL;
    rbm_guard_summary it = {.size = sizeof it};
    double worth = 0;
    options = options_of("sample.method=guarded ais.temperatures=9 ais.chains=4 burn-in=1");
    OK(rbm_model_sample(model, NULL, 7, options, NULL, NULL, &samples));
    OK(rbm_samples_get_effective_count(samples, &worth));
    OK(rbm_samples_get_guard(samples, &guard));
    rbm_samples_free(samples);
    OK(rbm_guard_get_summary(guard, &it));
    SHOW(it.verdict, it.log_z_lower_bound, it.ais_log_z, it.ais_std_error, worth);
    for (size_t index = 0; index < it.modes; index++) {
        rbm_mode mode = {.size = sizeof mode};
        OK(rbm_guard_get_mode(guard, index, &mode, NULL));
        SHOW("mode", mode.share, mode.ais_share, mode.is_missed);
    }
    rbm_guard_free(guard);
    rbm_options_free(options);
}

static int write_to(const void *bytes, size_t length, void *file) {
    return fwrite(bytes, 1, length, file) != length;
}

/* Leaves model.safetensors, rows.csv and streamed.csv. */
static void tour_files(rbm_model *model) {
    const char *names[] = {"i", "h", "g", "f", "e", "d", "c", "b", "a"};
    rbm_reading how = {.size = sizeof how};
    OK(rbm_model_get_reading(model, &how));
    SHOW("picture", how.image_height, how.image_width);
    how = (rbm_reading){sizeof how, "threshold", 1, 9, .flip = 1};
    OK(rbm_model_set_reading(model, &how));
    OK(rbm_model_set_column_names(model, names, 9));
    OK(rbm_model_set_training_value(model, "a note", "from C"));
    OK(rbm_model_set_training_value(model, "seed", NULL));
    OK(rbm_file_check_writable("model.safetensors"));
    OK(rbm_model_save(model, "model.safetensors"));

    size_t count = 0;
    OK(rbm_model_get_training_count(model, &count));
    OK(rbm_model_get_training_name(model, 0, TEXT));
    SHOW(text, count);
    OK(rbm_model_get_training_value(model, "updates", TEXT));
    EXPECT(strcmp(text, "9") == 0);
    OK(rbm_model_get_column_name(model, 1, TEXT));
    EXPECT(strcmp(text, "h") == 0);
    rbm_options *options = options_of("");
    OK(rbm_options_follow_model(options, model));
    OK(rbm_options_get(options, "binarize", TEXT));
    EXPECT(strcmp(text, "threshold") == 0);
    rbm_options_free(options);

    rbm_model *copies[3] = {NULL}, *none = model;
    rbm_dataset *data = NULL;
    OK(rbm_model_serialize(model, NULL, 0, &count));
    void *bytes = malloc(count);
    OK(rbm_model_serialize(model, bytes, count, NULL));
    OK(rbm_model_deserialize(bytes, count, &copies[0]));
    OK(rbm_model_clone(model, &copies[1]));
    OK(rbm_file_read("model.safetensors", NULL, &data, &copies[2]));
    for (int index = 0; index < 3; index++) {
        EXPECT(same_models(model, copies[index]) && !data);
        rbm_model_free(copies[index]);
    }
    free(bytes);

    OK(rbm_file_read("named.csv", NULL, &data, &none));
    EXPECT(!none);
    show_data(data);
    OK(rbm_dataset_read_for_model(model, "named.csv", NULL, &data));
    OK(rbm_dataset_save(data, "rows.csv"));
    FILE *file = fopen("streamed.csv", "w");
    OK(rbm_dataset_write_csv(data, write_to, file));
    fclose(file);
    show_data(data);
}

static void show_strings(rbm_strings list) {
    for (size_t index = 0; index < list.count; index++) {
        show(list.items[index], NULL, 0);
    }
}

static void show_cell(const rbm_results *results, size_t index, rbm_strings measures) {
    rbm_cell cell = {.size = sizeof cell};
    size_t count;
    OK(rbm_results_get_cell(results, index, &cell));
    show_strings(cell.levels);
    for (size_t key = 0; key < cell.keys.count; key++) {
        printf("%s = %s:\n", cell.keys.items[key], cell.values.items[key]);
    }
    for (size_t number = 0; number < cell.runs; number++) {
        rbm_run run = {.size = sizeof run};
        OK(rbm_results_get_run(results, index, number, &run));
        SHOW(run.error ? run.error : run.model_path, run.seed, run.state, cell.rows);
    }
    for (size_t at = 0; at < measures.count; at++) {
        const char *name = measures.items[at];
        OK(rbm_results_get_curve(results, index, 1, name, NULL, &count));
        SHOW_ROOM(name, 3 * count,
                  rbm_results_get_curve(results, index, 1, name, ROOM(count, 3), NULL));
        OK(rbm_results_get_mean_curve(results, index, name, NULL, &count));
        SHOW_ROOM("mean", 5 * count,
                  rbm_results_get_mean_curve(results, index, name, ROOM(count, 5), NULL));
        rbm_mean_point both[2] = {{.size = sizeof *both}, {.size = sizeof *both}};
        OK(rbm_results_get_summary(results, index, name, &both[0], &both[1]));
        for (const rbm_mean_point *it = both; it < both + 2; it++) {
            double fields[] = {it->updates, it->runs, it->mean, it->spread, it->std_error};
            show("summary", fields, it->runs ? 5 : 0);
        }
    }
}

/* Frees the report. */
static void show_report(rbm_report *report, const char *page) {
    rbm_report_info info = {.size = sizeof info};
    OK(rbm_report_describe(report, &info));
    OK(rbm_report_save(report, page));
    OK(rbm_report_save_plots(report, "plots"));
    SHOW(page, strlen(info.html));
    for (size_t index = 0; index < info.plots.count; index++) {
        SHOW(info.plot_names.items[index], strlen(info.plots.items[index]));
    }
    rbm_report_free(report);
}

static void tour_study(void) {
    rbm_study *original = NULL, *study = NULL;
    rbm_results *results = NULL;
    OK(rbm_study_read("grid.toml", &original));
    OK(rbm_study_clone(original, &study));
    rbm_study_free(original);
    OK(rbm_study_set(study, "seeds", "2"));
    OK(rbm_study_set_data_dir(study, "data"));
    OK(rbm_study_run(study, "runs", 0, NULL, NULL, &results));
    rbm_study_free(study);
    rbm_results_free(results);
    OK(rbm_results_read("runs", &results));

    rbm_results_info info = {.size = sizeof info};
    OK(rbm_results_describe(results, &info));
    SHOW(info.title, info.other_runs);
    for (size_t index = 0; index < info.axes; index++) {
        rbm_axis axis = {.size = sizeof axis};
        OK(rbm_results_get_axis(results, index, &axis));
        show(axis.name, NULL, 0);
        show_strings(axis.levels);
    }
    for (size_t index = 0; index < info.cells; index++) {
        show_cell(results, index, info.measures);
    }

    rbm_options *options = options_of("plot.sum=on plot.pictures=2 burn-in=2");
    rbm_report *report = NULL;
    OK(rbm_report_new_for_study(results, options, &report));
    rbm_results_free(results);
    show_report(report, "study.html");

    rbm_dataset *data = NULL;
    OK(rbm_dataset_read("bars-and-stripes:2", NULL, &data));
    rbm_model *model = trained(data, "hidden=2 updates=5");
    OK(rbm_report_new_for_model("A & B", model, data, options, NULL, NULL, &report));
    show_report(report, "model.html");
    rbm_model_free(model);
    rbm_dataset_free(data);
    rbm_options_free(options);
}

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "options") == 0) {
        show_options();
        return 0;
    }
    if (argc == 2 && strcmp(argv[1], "study") == 0) {
        tour_study();
        return 0;
    }
    rbm_dataset *data = NULL, *valid = NULL;
    OK(rbm_dataset_read("bars-and-stripes:3", NULL, &data));
    OK(rbm_dataset_read("shifting-bar:9", NULL, &valid));
    tour_data();
    rbm_model *model = tour_training(data, valid);
    show_model(model);
    tour_manual(model, data, valid);
    tour_centering();
    tour_scoring(model, data);
    tour_sampling(model);
    tour_files(model);
    rbm_model_free(model);
    rbm_dataset_free(data);
    rbm_dataset_free(valid);
}
