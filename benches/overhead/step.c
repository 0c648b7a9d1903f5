/* Prints the seconds that one update takes through C. Compiled as C++, it goes through rbm.hpp. */

#include <stdio.h>
#include <time.h>

#define OPTIONS {{"hidden", "500"}, {"batch-size", "100"}, {"gibbs-steps", "1"}, {"threads", "2"}}

#ifdef __cplusplus
#include <rbm.hpp>

static std::optional<rbm::Trainer> trainer;

static int start(const char *path) {
    return trainer.emplace(rbm::Dataset::read(path), rbm::Options OPTIONS), 0;
}

static int step(void) { return trainer->step(), 0; }
#else
#include <rbm.h>

static rbm_trainer *trainer;

static int start(const char *path) {
    const char *pairs[4][2] = OPTIONS;
    rbm_options *options = NULL;
    rbm_dataset *data = NULL;
    int failed = rbm_options_new(&options) || rbm_dataset_read(path, NULL, &data);
    for (int index = 0; index < 4; index++)
        failed = failed || rbm_options_set(options, pairs[index][0], pairs[index][1]);
    return failed || rbm_trainer_new(data, options, &trainer);
}

static int step(void) { return rbm_trainer_step(trainer, NULL); }
#endif

static double now(void) {
    struct timespec time;
    timespec_get(&time, TIME_UTC);
    return time.tv_sec + 1e-9 * time.tv_nsec;
}

int main(int count, char **words) {
    double best = 1e9;
    if (count != 2) return fputs("usage: step DATA\n", stderr), 2;
    int failed = start(words[1]);
    for (int round = 0; round <= 3; round++) {
        double begun = now();
        for (int done = 0; done < (round == 0 ? 200 : 1000) && !failed; done++) failed = step();
        if (round > 0 && now() - begun < best) best = now() - begun;
    }
    if (failed) return fprintf(stderr, "%s\n", rbm_last_error()), 1;
    printf("%g\n", best / 1000);
}
