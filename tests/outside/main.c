/* Trains with the options NAME=VALUE of its arguments, and prints the likelihood. */

#include <rbm.h>
#include <stdio.h>
#include <string.h>

int main(int count, char **words) {
    rbm_options *options = NULL;
    rbm_dataset *data = NULL;
    rbm_model *model = NULL;
    rbm_evaluation found = {.size = sizeof found};
    int failed = rbm_options_new(&options);
    for (int index = 1; index < count && !failed; index++) {
        const char *name = strtok(words[index], "=");
        failed = rbm_options_set(options, name, strtok(NULL, ""));
    }
    failed = failed || rbm_dataset_read("bars-and-stripes:4", NULL, &data) ||
             rbm_model_train(data, options, NULL, NULL, &model) ||
             rbm_model_evaluate(model, data, NULL, NULL, NULL, &found, NULL);
    if (failed) return fprintf(stderr, "%s\n", rbm_last_error()), 1;
    printf("%f\n", found.log_likelihood);
}
