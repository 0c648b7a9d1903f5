/* What the C tests share. */

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <rbm.h>

#define EXPECT(condition) expect(condition, #condition, __LINE__)
#define OK(call) EXPECT((call) == RBM_OK)

#define MATRIX(data, type, rows, columns) (&(rbm_matrix){data, type, rows, columns, columns, 1})
#define BUFFER(data, type, rows, columns) (&(rbm_buffer){data, type, rows, columns, columns, 1})

static inline void expect(bool holds, const char *text, int line) {
    if (!holds) {
        fprintf(stderr, "line %d: %s\nlast error: %s\n", line, text, rbm_last_error());
        exit(EXIT_FAILURE);
    }
}

/* Options from text such as "hidden=4 seed=1". */
static inline rbm_options *options_of(const char *text) {
    rbm_options *options = NULL;
    char name[64], value[64];
    OK(rbm_options_new(&options));
    for (int used = 0; sscanf(text, " %63[^=]=%63s%n", name, value, &used) == 2; text += used) {
        OK(rbm_options_set(options, name, value));
    }
    return options;
}

static inline rbm_study *study_of(const char *toml) {
    FILE *file = fopen("study.toml", "w");
    EXPECT(file && fputs(toml, file) >= 0 && fclose(file) == 0);
    rbm_study *study = NULL;
    OK(rbm_study_read("study.toml", &study));
    return study;
}

static inline rbm_model *trained(const rbm_dataset *data, const char *settings) {
    rbm_options *options = options_of(settings);
    rbm_model *model = NULL;
    OK(rbm_model_train(data, options, NULL, NULL, &model));
    rbm_options_free(options);
    return model;
}

static inline rbm_trainer *trainer_of(const rbm_dataset *data, const char *settings) {
    rbm_options *options = options_of(settings);
    rbm_trainer *trainer = NULL;
    OK(rbm_trainer_new(data, options, &trainer));
    rbm_options_free(options);
    return trainer;
}

static inline rbm_trainer_state state_of(rbm_trainer *trainer) {
    rbm_trainer_state state = {.size = sizeof state};
    OK(rbm_trainer_get_state(trainer, &state));
    return state;
}

static inline bool same_models(const rbm_model *model, const rbm_model *other) {
    bool equal = false;
    OK(rbm_model_compare(model, other, &equal));
    return equal;
}
