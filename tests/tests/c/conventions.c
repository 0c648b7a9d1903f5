/* What the top of the header promises of callbacks, structs, text and handles. */

#include "check.h"

static rbm_dataset *data;

static int stop(const rbm_progress *progress, void *calls) {
    EXPECT(progress->size == sizeof *progress && progress->done <= progress->total);
    return ++*(int *)calls;
}

static int keep_last(const rbm_progress *progress, void *last) {
    *(rbm_progress *)last = *progress;
    return 0;
}

static int reach_for_the_trainer(const rbm_progress *progress, void *trainer) {
    EXPECT(rbm_trainer_step(trainer, NULL) == RBM_ERROR_BUSY);
    return progress->done > progress->total;
}

static void callbacks_stop_calls(const rbm_model *model) {
    rbm_evaluation found = {.size = sizeof found};
    rbm_samples *samples = NULL;
    rbm_model *none = NULL;
    int calls = 0;
    EXPECT(rbm_model_evaluate(model, data, NULL, stop, &calls, &found, NULL) ==
           RBM_ERROR_CANCELLED);
    EXPECT(rbm_model_sample(model, NULL, 1, NULL, stop, &calls, &samples) == RBM_ERROR_CANCELLED);
    EXPECT(rbm_model_train(data, NULL, stop, &calls, &none) == RBM_ERROR_CANCELLED);
    EXPECT(calls == 3 && !found.method && !samples && !none);
}

static void a_stopped_run_goes_on(const rbm_model *expected, const char *settings) {
    rbm_trainer *trainer = trainer_of(data, settings);
    rbm_outcome outcome;
    rbm_progress last;
    int calls = 0;
    OK(rbm_trainer_step(trainer, NULL));
    OK(rbm_trainer_run(trainer, stop, &calls, &outcome));
    EXPECT(outcome == RBM_OUTCOME_STOPPED && state_of(trainer).updates == 1);
    OK(rbm_trainer_run(trainer, reach_for_the_trainer, trainer, &outcome));
    EXPECT(outcome == RBM_OUTCOME_FINISHED);
    OK(rbm_trainer_run(trainer, keep_last, &last, NULL));
    EXPECT(last.done == 20 && last.total == 20);

    rbm_model *model = NULL;
    OK(rbm_trainer_get_model(trainer, &model));
    rbm_trainer_free(trainer);
    EXPECT(same_models(model, expected));
    rbm_model_free(model);
}

static void divergence_keeps_the_last_good_model(void) {
    rbm_trainer *trainer = trainer_of(data, "learning-rate=1e38 l2=1 updates=20");
    rbm_model *model = NULL;
    EXPECT(rbm_trainer_run(trainer, NULL, NULL, NULL) == RBM_ERROR_DIVERGED);
    OK(rbm_trainer_get_model(trainer, &model));
    rbm_model_free(model);
    rbm_trainer_free(trainer);
}

static void structs_of_other_versions_are_filled(const rbm_model *model) {
    rbm_evaluation older = {.size = offsetof(rbm_evaluation, std_error), .std_error = 7};
    struct {
        rbm_evaluation known;
        double added;
    } newer = {.known.size = sizeof newer, .added = 7};
    OK(rbm_model_evaluate(model, NULL, NULL, NULL, NULL, &older, NULL));
    OK(rbm_model_evaluate(model, NULL, NULL, NULL, NULL, &newer.known, NULL));
    EXPECT(older.size == offsetof(rbm_evaluation, std_error) && older.std_error == 7);
    EXPECT(newer.known.size == sizeof newer.known && newer.added == 7);
    EXPECT(older.log_z == newer.known.log_z && older.log_z > 0);
    EXPECT(newer.known.rows == 0 && isnan(newer.known.log_likelihood));
}

static void text_fits_exactly(void) {
    size_t length = 0;
    OK(rbm_options_get(NULL, "initial_weights", NULL, 0, &length));
    char *text = malloc(length + 1);
    OK(rbm_options_get(NULL, "initial-weights", text, length + 1, NULL));
    EXPECT(strlen(text) == length && atof(text) > 0);
    free(text);
    EXPECT(strcmp(rbm_version(), RBM_VERSION) == 0);
}

static void a_path_need_not_be_utf8(const rbm_model *model) {
    rbm_model *loaded = NULL;
    OK(rbm_model_save(model, "mod\xe8le"));
    OK(rbm_model_load("mod\xe8le", &loaded));
    EXPECT(same_models(model, loaded));
    rbm_model_free(loaded);
}

static void one_place_serves_two_outputs(const rbm_model *model) {
    size_t either = 0;
    OK(rbm_dataset_get_shape(data, &either, &either));
    EXPECT(either == 16 || either == 9);
    OK(rbm_model_get_shape(model, &either, &either));
    EXPECT(either == 9 || either == 3);

    union {
        rbm_dataset *data;
        rbm_model *model;
    } one = {NULL};
    EXPECT(rbm_dataset_split(data, 0.5, 0, &one.data, &one.data) == RBM_ERROR_INVALID_ARGUMENT);
    EXPECT(strcmp(rbm_last_error(), "rest and held are the same pointer") == 0 && !one.data);
    EXPECT(rbm_file_read("shifter:2", NULL, &one.data, &one.model) == RBM_ERROR_INVALID_ARGUMENT);
    EXPECT(strcmp(rbm_last_error(), "data and model are the same pointer") == 0 && !one.data);
}

int main(void) {
    const char *settings = "hidden=3 updates=20";
    OK(rbm_dataset_read("bars-and-stripes:3", NULL, &data));
    rbm_model *model = trained(data, settings);
    callbacks_stop_calls(model);
    a_stopped_run_goes_on(model, settings);
    divergence_keeps_the_last_good_model();
    structs_of_other_versions_are_filled(model);
    text_fits_exactly();
    one_place_serves_two_outputs(model);
    a_path_need_not_be_utf8(model);
    rbm_model_free(model);
    rbm_dataset_free(data);
}
