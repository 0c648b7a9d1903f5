/* A program written against the release. It passes or receives every struct of the header. */

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <rbm.h>

#define EXPECT(condition) expect(condition, #condition, __LINE__)
#define OK(call) EXPECT((call) == RBM_OK)
#define NEAR(a, b) EXPECT(fabs((a) - (b)) < 1e-6)
#define SAYS(a, b) EXPECT(strcmp(a, b) == 0)
#define MATRIX(data, rows, columns) (&(rbm_matrix){data, RBM_F64, rows, columns, columns, 1})
#define BUFFER(data, rows, columns) (&(rbm_buffer){data, RBM_F64, rows, columns, columns, 1})
/* On the heap, where Valgrind sees a write past its end. */
#define ROOM(type, name) type *name = malloc(sizeof(type)); name->size = sizeof(type)

/* By enumeration, for the model of every program here. */
static const double LOG_Z = 3.514546585;

static void expect(bool holds, const char *text, int line) {
    if (holds) return;
    fprintf(stderr, "line %d: %s\nlast error: %s\n", line, text, rbm_last_error());
    exit(EXIT_FAILURE);
}

static rbm_options *with(const char *text) {
    rbm_options *options = NULL;
    char name[64], value[64];
    OK(rbm_options_new(&options));
    for (int used = 0; sscanf(text, " %63[^=]=%63s%n", name, value, &used) == 2; text += used)
        OK(rbm_options_set(options, name, value));
    return options;
}

static int stop(const rbm_progress *progress, void *total) {
    *(uint64_t *)total = progress->total;
    return 1;
}

static rbm_dataset *reading(void) {
    ROOM(rbm_option_info, option);
    for (size_t at = 0; at == 0 || strcmp(option->name, "hidden") != 0; at++)
        OK(rbm_options_describe(at, option));
    EXPECT(option->kind == RBM_OPTION_INTEGER && option->uses & RBM_USE_TRAIN);
    EXPECT(option->minimum == 1 && option->maximum > 1e6);
    EXPECT(rbm_options_set(with(""), "hiden", "2") == RBM_ERROR_INVALID_OPTION);

    rbm_dataset *data = NULL;
    EXPECT(rbm_dataset_read("absent.csv", NULL, &data) == RBM_ERROR_IO);
    OK(rbm_dataset_read("survey.csv", with("weight-column=n"), &data));
    ROOM(rbm_dataset_info, info);
    OK(rbm_dataset_describe(data, info));
    EXPECT(info->missing == 1 && info->labels >= 1 && info->has_weights);
    ROOM(rbm_reading, how);
    OK(rbm_dataset_get_reading(data, how));
    EXPECT(how->column_names == 3 && !how->flip && how->image_height == 0);
    SAYS(how->coding, "n/y");
    return data;
}

static void scoring(const rbm_model *model, const rbm_dataset *data) {
    double scores[4], errors[4], means[3];
    ROOM(rbm_evaluation, found);
    OK(rbm_model_score(model, data, NULL, NULL, NULL, BUFFER(scores, 1, 4), BUFFER(errors, 1, 4),
                       found, NULL));
    SAYS(found->method, "exact");
    NEAR(found->log_z, LOG_Z);
    NEAR(exp(scores[0]), exp(scores[1]) + exp(scores[2]));
    NEAR(found->log_likelihood, (2 * scores[0] + scores[1] + scores[2] + scores[3]) / 5);
    EXPECT(found->std_error == 0 && isnan(found->effective_samples) && found->rows == 4);

    rbm_guard *guard = NULL;
    rbm_options *options = with("method=guarded ais.temperatures=50 ais.chains=32");
    OK(rbm_model_evaluate(model, NULL, options, NULL, NULL, found, &guard));
    ROOM(rbm_guard_summary, summary);
    OK(rbm_guard_get_summary(guard, summary));
    SAYS(summary->verdict, "consistent");
    EXPECT(summary->log_z_lower_bound < LOG_Z + 1e-6 && fabs(summary->ais_log_z - LOG_Z) < 0.3);
    ROOM(rbm_mode, mode);
    OK(rbm_guard_get_mode(guard, 0, mode, BUFFER(means, 1, 3)));
    EXPECT(mode->share > 0 && mode->share < 1.01 && !mode->is_missed);
}

static void sampling(const rbm_model *model, const rbm_dataset *data) {
    rbm_samples *samples = NULL;
    rbm_options *options = with("sample.method=pt pt.temperatures=3 burn-in=5");
    OK(rbm_model_sample(model, NULL, 20, options, NULL, NULL, &samples));
    double betas[3], rates[2];
    ROOM(rbm_mixing, mixing);
    OK(rbm_samples_get_mixing(samples, mixing, BUFFER(betas, 1, 3), BUFFER(rates, 1, 2)));
    EXPECT(mixing->temperatures == 3 && isnan(mixing->acceptance_rate) && betas[1] == 0.5);

    rbm_dataset *rows = NULL;
    rbm_comparison *comparison = NULL;
    OK(rbm_samples_get_dataset(samples, &rows));
    OK(rbm_dataset_compare(data, rows, NULL, NULL, NULL, &comparison));
    ROOM(rbm_figure, figure);
    for (size_t at = 0; at == 0 || strcmp(figure->name, "means") != 0; at++)
        OK(rbm_comparison_get_figure(comparison, at, figure));
    EXPECT(figure->is_list && figure->count == 3);
    NEAR(figure->values[0], 0.8);

    rbm_report *report = NULL;
    OK(rbm_report_new_for_comparison(comparison, "Survey", "Samples", &report));
    ROOM(rbm_report_info, page);
    OK(rbm_report_describe(report, page));
    EXPECT(strstr(page->html, "Survey") && strstr(page->plots.items[0], "<svg"));
    EXPECT(page->plot_names.count == page->plots.count);
}

static void training(const rbm_dataset *data) {
    rbm_trainer *trainer = NULL;
    rbm_outcome outcome;
    OK(rbm_trainer_resume("checkpoint-tt.safetensors", data, NULL, &trainer));
    OK(rbm_trainer_monitor(trainer, NULL, with("monitor=exact"), NULL));
    OK(rbm_trainer_run(trainer, NULL, NULL, &outcome));
    ROOM(rbm_trainer_state, state);
    OK(rbm_trainer_get_state(trainer, state));
    EXPECT(outcome == RBM_OUTCOME_FINISHED && state->updates == 10);
    EXPECT(state->visible == 3 && state->hidden == 2 && state->events == 0);
    ROOM(rbm_measurement, last);
    OK(rbm_trainer_get_measurement(trainer, state->measurements - 1, last));
    SAYS(last->name, "exact_log_likelihood");
    EXPECT(last->updates == 10 && last->value < 0);

    OK(rbm_trainer_new(data, with("hidden=2 learning-rate=500 updates=9 watch=on"), &trainer));
    OK(rbm_trainer_run(trainer, NULL, NULL, &outcome));
    ROOM(rbm_event, event);
    OK(rbm_trainer_get_event(trainer, 0, event));
    EXPECT(event->updates <= 9 && *event->kind && *event->message);

    uint64_t total = 0;
    rbm_model *model = NULL;
    rbm_options *endless = with("hidden=2 updates=1000000000");
    EXPECT(rbm_model_train(data, endless, stop, &total, &model) == RBM_ERROR_CANCELLED);
    EXPECT(total == 1000000000 && !model);
}

static void studies(void) {
    rbm_results *results = NULL;
    OK(rbm_results_read("study", &results));
    ROOM(rbm_results_info, info);
    OK(rbm_results_describe(results, info));
    SAYS(info->title, "Rates");
    EXPECT(info->axes == 1 && info->cells == 1 && info->other_runs == 0);
    ROOM(rbm_axis, axis);
    OK(rbm_results_get_axis(results, 0, axis));
    SAYS(axis->levels.items[0], "0.1");
    ROOM(rbm_cell, cell);
    OK(rbm_results_get_cell(results, 0, cell));
    EXPECT(cell->rows == 3 && cell->runs == 2 && cell->keys.count == cell->values.count);
    ROOM(rbm_run, run);
    OK(rbm_results_get_run(results, 0, 1, run));
    EXPECT(run->seed == 1 && run->state == RBM_RUN_FINISHED && !run->error && run->model_path);
    ROOM(rbm_mean_point, best);
    ROOM(rbm_mean_point, last);
    OK(rbm_results_get_summary(results, 0, info->measures.items[0], best, last));
    EXPECT(last->updates == 4 && last->runs == 2 && last->mean <= best->mean);

    rbm_study *study = NULL;
    OK(rbm_study_read("study.toml", &study));
    ROOM(rbm_submission, submission);
    OK(rbm_study_submit(study, "study", "rbm", 0, NULL, 0, submission));
    EXPECT(submission->runs == 2 && submission->finished == 2 && submission->submitted == 0);
}

int main(void) {
    const double w[] = {1, -2, 0.5, 0, -1, 1.5}, b[] = {0.5, -1, 0}, c[] = {0.25, -0.5};
    rbm_model *model = NULL, *stored = NULL;
    bool equal = false;
    OK(rbm_model_new(MATRIX(w, 3, 2), MATRIX(b, 1, 3), MATRIX(c, 1, 2), &model));
    OK(rbm_model_load("model.safetensors", &stored));
    OK(rbm_model_compare(model, stored, &equal));
    EXPECT(equal);

    /* The padding after `flip` holds whatever the caller's memory held. */
    rbm_reading how;
    memset(&how, 0xFF, sizeof how);
    how.size = sizeof how, how.binarize = NULL, how.coding = "0/1", how.flip = 0;
    how.image_height = how.image_width = how.column_names = 0;
    OK(rbm_model_set_reading(stored, &how));
    OK(rbm_model_compare(model, stored, &equal));
    EXPECT(equal);

    rbm_dataset *data = reading();
    scoring(model, data);
    sampling(model, data);
    training(data);
    studies();
    return 0;
}
