/*
 * Trains a centered RBM one update at a time, and prints its exact log-likelihood as it goes.
 *
 *     cc train.c $(pkg-config --cflags --libs rbm) -o train
 *     ./train bars-and-stripes:4 [model.safetensors]
 */

#include <stdio.h>
#include <stdlib.h>

#include <rbm.h>

enum { HIDDEN = 8, UPDATES = 5000, INTERVAL = 1000 };

static void check(rbm_status status) {
    if (status != RBM_OK) {
        fprintf(stderr, "error: %s\n", rbm_last_error());
        exit(EXIT_FAILURE);
    }
}

int main(int argc, char **argv) {
    if (argc < 2 || argc > 3) {
        fprintf(stderr, "usage: %s DATA [MODEL]\n", argv[0]);
        return 2;
    }

    rbm_options *options = NULL;
    check(rbm_options_new(&options));
    check(rbm_options_set_integer(options, "hidden", HIDDEN));
    check(rbm_options_set_integer(options, "updates", UPDATES)); /* The rate decays over these. */
    check(rbm_options_set_real(options, "learning-rate", 0.3));
    check(rbm_options_set_integer(options, "seed", 1));
    check(rbm_options_set(options, "method", "exact"));

    rbm_dataset *data = NULL;
    check(rbm_dataset_read(argv[1], options, &data));

    rbm_trainer *trainer = NULL;
    check(rbm_trainer_new(data, options, &trainer));

    rbm_model *model = NULL;
    for (int update = 1; update <= UPDATES; update++) {
        check(rbm_trainer_step(trainer, NULL));
        if (update % INTERVAL == 0) {
            rbm_model_free(model);
            check(rbm_trainer_get_model(trainer, &model));

            rbm_evaluation found = {.size = sizeof found};
            check(rbm_model_evaluate(model, data, options, NULL, NULL, &found, NULL));
            printf("update %d: log-likelihood %.9f\n", update, found.log_likelihood);
        }
    }
    if (argc == 3) {
        check(rbm_model_save(model, argv[2]));
    }

    rbm_model_free(model);
    rbm_trainer_free(trainer);
    rbm_dataset_free(data);
    rbm_options_free(options);
    return EXIT_SUCCESS;
}
