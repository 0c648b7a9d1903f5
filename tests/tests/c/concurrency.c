/* Threads share a model, each with its own message, and the library survives a fork. */

#define _POSIX_C_SOURCE 200809L

#include <dirent.h>
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

#include "check.h"

enum { ROWS = 512, ROUNDS = 3, DEADLINE_SECONDS = 120 };

/* Large enough that the library starts its helper threads. */
static const char settings[] = "hidden=128 batch-size=256 gibbs-steps=1 updates=2 threads=2";

static rbm_dataset *data;
static rbm_model *model;
static rbm_options *options;
static double expected[ROWS];
static pthread_barrier_t together;

static void score(double *energies) {
    const rbm_buffer *room = BUFFER(energies, RBM_F64, ROWS, 1);
    OK(rbm_model_compute_free_energy(model, RBM_VISIBLE, data, options, room));
}

static void *score_and_fail(void *name) {
    double energies[ROWS];
    char text[8];
    EXPECT(strcmp(rbm_last_error(), "") == 0);
    for (int round = 0; round < ROUNDS; round++) {
        EXPECT(rbm_options_get(options, name, text, sizeof text, NULL) != RBM_OK);
        pthread_barrier_wait(&together);
        score(energies);
        EXPECT(memcmp(energies, expected, sizeof expected) == 0);
        EXPECT(strstr(rbm_last_error(), name) != NULL);
    }
    return NULL;
}

static void threads_share_a_model(void) {
    pthread_t threads[2];
    EXPECT(pthread_barrier_init(&together, NULL, 2) == 0);
    EXPECT(pthread_create(&threads[0], NULL, score_and_fail, "first") == 0);
    EXPECT(pthread_create(&threads[1], NULL, score_and_fail, "second") == 0);
    EXPECT(pthread_join(threads[0], NULL) == 0 && pthread_join(threads[1], NULL) == 0);
}

static int count_threads(void) {
    DIR *tasks = opendir("/proc/self/task");
    int count = 0;
    for (struct dirent *task; (task = readdir(tasks));) {
        count += task->d_name[0] != '.';
    }
    closedir(tasks);
    return count;
}

static void finish(rbm_trainer *trainer) {
    rbm_model *finished = NULL;
    OK(rbm_trainer_step(trainer, NULL));
    OK(rbm_trainer_get_model(trainer, &finished));
    EXPECT(same_models(finished, model));
    rbm_model_free(finished);
    rbm_trainer_free(trainer);
}

static void a_forked_child_goes_on(rbm_trainer *trainer) {
    pid_t child = fork();
    if (child == 0) {
        double energies[ROWS];
        alarm(DEADLINE_SECONDS);
        finish(trainer);
        score(energies);
        EXPECT(memcmp(energies, expected, sizeof expected) == 0);
        /* What the parent's threads owned is lost here by design, so leave no leak check to run. */
        execlp("true", "true", (char *)NULL);
        _exit(EXIT_FAILURE);
    }
    int status = -1;
    EXPECT(waitpid(child, &status, 0) == child && status == 0);
    finish(trainer);
}

int main(void) {
    alarm(2 * DEADLINE_SECONDS);
    options = options_of(settings);
    OK(rbm_dataset_new_shifting_bar(ROWS, ROWS / 2, NULL, &data));
    rbm_trainer *trainer = trainer_of(data, settings);
    OK(rbm_trainer_step(trainer, NULL));
    EXPECT(count_threads() > 1);
    model = trained(data, settings);
    score(expected);

    a_forked_child_goes_on(trainer);
    threads_share_a_model();

    rbm_model_free(model);
    rbm_dataset_free(data);
    rbm_options_free(options);
}
