/* The released header, without its comments. */
#ifndef RBM_H
#define RBM_H
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#define RBM_VERSION "0.1.0"
#define RBM_VERSION_MAJOR 0
#define RBM_VERSION_MINOR 1
#define RBM_VERSION_PATCH 0
#ifdef __cplusplus
extern "C" {
#endif
typedef enum { RBM_OK = 0, RBM_ERROR_INVALID_ARGUMENT = 1, RBM_ERROR_INVALID_OPTION = 2,
    RBM_ERROR_INVALID_DATA = 3, RBM_ERROR_SHAPE_MISMATCH = 4, RBM_ERROR_IO = 5,
    RBM_ERROR_TOO_LARGE = 6, RBM_ERROR_TOO_SLOW = 7, RBM_ERROR_DIVERGED = 8,
    RBM_ERROR_CANCELLED = 9, RBM_ERROR_DEVICE = 10, RBM_ERROR_BUSY = 11, RBM_ERROR_INTERNAL = 12,
    } rbm_status;
const char *rbm_last_error(void);
const char *rbm_version(void);
typedef enum { RBM_F32 = 1, RBM_F64 = 2, RBM_U8 = 3, RBM_U16 = 4, RBM_U32 = 5, RBM_U64 = 6,
    RBM_I8 = 7, RBM_I16 = 8, RBM_I32 = 9, RBM_I64 = 10, RBM_BIT = 11, } rbm_type;
typedef struct { const void *data; rbm_type type; size_t rows; size_t columns; ptrdiff_t row_stride;
    ptrdiff_t column_stride; } rbm_matrix;
typedef struct { void *data; rbm_type type; size_t rows; size_t columns; ptrdiff_t row_stride;
    ptrdiff_t column_stride; } rbm_buffer;
typedef struct { size_t size; uint64_t done; uint64_t total; } rbm_progress;
typedef int (*rbm_progress_fn)(const rbm_progress *progress, void *context);
typedef enum { RBM_OPTION_SWITCH = 1, RBM_OPTION_INTEGER = 2, RBM_OPTION_REAL = 3,
    RBM_OPTION_CHOICE = 4, RBM_OPTION_TEXT = 5, } rbm_option_kind;
typedef enum { RBM_USE_DATA = 1, RBM_USE_TRAIN = 2, RBM_USE_EVALUATE = 4, RBM_USE_SAMPLE = 8,
    RBM_USE_COMPUTE = 16, RBM_USE_MONITOR = 32, RBM_USE_REPORT = 64, RBM_USE_COMPLETE = 128,
    RBM_USE_TRANSFORM = 256, RBM_USE_COMPARE = 512, RBM_USE_EXPORT = 1024, } rbm_option_use;
typedef struct rbm_options rbm_options;
typedef struct { size_t size; const char *name; const char *help; const char *default_value;
    const char *choices; double minimum; double maximum; rbm_option_kind kind; unsigned int uses;
    } rbm_option_info;
rbm_status rbm_options_new(rbm_options **options);
rbm_status rbm_options_clone(const rbm_options *options, rbm_options **copy);
void rbm_options_free(rbm_options *options);
rbm_status rbm_options_set(rbm_options *options, const char *name, const char *value);
rbm_status rbm_options_set_integer(rbm_options *options, const char *name, int64_t value);
rbm_status rbm_options_set_real(rbm_options *options, const char *name, double value);
rbm_status rbm_options_get(const rbm_options *options, const char *name, char *value,
    size_t capacity, size_t *length);
size_t rbm_options_count(void);
rbm_status rbm_options_describe(size_t index, rbm_option_info *info);
typedef struct rbm_dataset rbm_dataset;
rbm_status rbm_dataset_new(const rbm_matrix *values, const rbm_options *options,
    rbm_dataset **data);
rbm_status rbm_dataset_new_bars_and_stripes(size_t side, const rbm_options *options,
    rbm_dataset **data);
rbm_status rbm_dataset_new_shifting_bar(size_t width, size_t length, const rbm_options *options,
    rbm_dataset **data);
rbm_status rbm_dataset_new_shifter(size_t width, const rbm_options *options, rbm_dataset **data);
rbm_status rbm_dataset_clone(const rbm_dataset *data, rbm_dataset **copy);
void rbm_dataset_free(rbm_dataset *data);
rbm_status rbm_dataset_get_shape(const rbm_dataset *data, size_t *rows, size_t *columns);
rbm_status rbm_dataset_get_rows(const rbm_dataset *data, size_t first, const rbm_buffer *values);
rbm_status rbm_dataset_get_means(const rbm_dataset *data, const rbm_buffer *means);
rbm_status rbm_dataset_count_ones(const rbm_dataset *data, uint64_t *ones);
rbm_status rbm_dataset_set_image_shape(rbm_dataset *data, size_t height, size_t width);
typedef struct { size_t size; uint64_t missing; size_t labels; int has_weights; } rbm_dataset_info;
rbm_status rbm_dataset_new_masked(const rbm_matrix *values, const rbm_matrix *mask,
    const rbm_options *options, rbm_dataset **data);
rbm_status rbm_dataset_describe(const rbm_dataset *data, rbm_dataset_info *info);
rbm_status rbm_dataset_set_weights(rbm_dataset *data, const rbm_matrix *weights);
rbm_status rbm_dataset_get_weights(const rbm_dataset *data, const rbm_buffer *weights);
rbm_status rbm_dataset_get_label(const rbm_dataset *data, size_t index, size_t *column, char *name,
    size_t capacity, size_t *length);
rbm_status rbm_dataset_get_label_cell(const rbm_dataset *data, size_t index, size_t row, char *text,
    size_t capacity, size_t *length);
rbm_status rbm_dataset_get_word(const rbm_dataset *data, size_t column, int is_on, char *word,
    size_t capacity, size_t *length);
rbm_status rbm_dataset_split(const rbm_dataset *data, double share, uint64_t seed,
    rbm_dataset **rest, rbm_dataset **held);
typedef enum { RBM_VISIBLE = 1, RBM_HIDDEN = 2, } rbm_layer;
typedef struct rbm_model rbm_model;
rbm_status rbm_model_new(const rbm_matrix *weights, const rbm_matrix *visible_bias,
    const rbm_matrix *hidden_bias, rbm_model **model);
rbm_status rbm_model_new_centered(const rbm_matrix *weights, const rbm_matrix *visible_bias,
    const rbm_matrix *hidden_bias, const rbm_matrix *visible_offset,
    const rbm_matrix *hidden_offset, rbm_model **model);
rbm_status rbm_model_clone(const rbm_model *model, rbm_model **copy);
void rbm_model_free(rbm_model *model);
rbm_status rbm_model_compare(const rbm_model *model, const rbm_model *other, bool *equal);
rbm_status rbm_model_get_shape(const rbm_model *model, size_t *visible, size_t *hidden);
rbm_status rbm_model_get_weights(const rbm_model *model, const rbm_buffer *weights);
rbm_status rbm_model_get_bias(const rbm_model *model, rbm_layer layer, const rbm_buffer *bias);
rbm_status rbm_model_get_centered_bias(const rbm_model *model, rbm_layer layer,
    const rbm_buffer *bias);
rbm_status rbm_model_get_offset(const rbm_model *model, rbm_layer layer, const rbm_buffer *offset);
rbm_status rbm_model_recenter(rbm_model *model, const rbm_matrix *visible_offset,
    const rbm_matrix *hidden_offset);
typedef int (*rbm_write_fn)(const void *bytes, size_t length, void *context);
rbm_status rbm_dataset_read(const char *source, const rbm_options *options, rbm_dataset **data);
rbm_status rbm_dataset_read_for_model(const rbm_model *model, const char *source,
    const rbm_options *options, rbm_dataset **data);
rbm_status rbm_dataset_write_csv(const rbm_dataset *data, rbm_write_fn write, void *context);
rbm_status rbm_dataset_save(const rbm_dataset *data, const char *path);
rbm_status rbm_dataset_serialize(const rbm_dataset *data, void *bytes, size_t capacity,
    size_t *length);
rbm_status rbm_dataset_deserialize(const void *bytes, size_t length, rbm_dataset **data);
rbm_status rbm_model_load(const char *path, rbm_model **model);
rbm_status rbm_model_save(const rbm_model *model, const char *path);
rbm_status rbm_model_export(const rbm_model *model, const char *path, const rbm_options *options);
rbm_status rbm_model_serialize(const rbm_model *model, void *bytes, size_t capacity,
    size_t *length);
rbm_status rbm_model_deserialize(const void *bytes, size_t length, rbm_model **model);
rbm_status rbm_file_read(const char *source, const rbm_options *options, rbm_dataset **data,
    rbm_model **model);
rbm_status rbm_file_check_writable(const char *path);
rbm_status rbm_model_compute_energy(const rbm_model *model, const rbm_dataset *visible,
    const rbm_dataset *hidden, const rbm_options *options, const rbm_buffer *energies);
rbm_status rbm_model_compute_free_energy(const rbm_model *model, rbm_layer layer,
    const rbm_dataset *states, const rbm_options *options, const rbm_buffer *energies);
rbm_status rbm_model_compute_conditional(const rbm_model *model, rbm_layer layer,
    const rbm_dataset *given, const rbm_options *options, const rbm_buffer *probabilities);
typedef struct { size_t size; const char *binarize; size_t image_height; size_t image_width;
    size_t column_names; const char *coding; int flip; } rbm_reading;
rbm_status rbm_dataset_get_reading(const rbm_dataset *data, rbm_reading *reading);
rbm_status rbm_model_get_reading(const rbm_model *model, rbm_reading *reading);
rbm_status rbm_model_set_reading(rbm_model *model, const rbm_reading *reading);
rbm_status rbm_dataset_get_column_name(const rbm_dataset *data, size_t index, char *name,
    size_t capacity, size_t *length);
rbm_status rbm_model_get_column_name(const rbm_model *model, size_t index, char *name,
    size_t capacity, size_t *length);
rbm_status rbm_model_set_column_names(rbm_model *model, const char *const *names, size_t count);
rbm_status rbm_options_follow_model(rbm_options *options, const rbm_model *model);
rbm_status rbm_options_follow_dataset(rbm_options *options, const rbm_dataset *data);
rbm_status rbm_model_get_training_count(const rbm_model *model, size_t *count);
rbm_status rbm_model_get_training_name(const rbm_model *model, size_t index, char *name,
    size_t capacity, size_t *length);
rbm_status rbm_model_get_training_value(const rbm_model *model, const char *name, char *value,
    size_t capacity, size_t *length);
rbm_status rbm_model_set_training_value(rbm_model *model, const char *name, const char *value);
typedef enum { RBM_OUTCOME_FINISHED = 1, RBM_OUTCOME_STOPPED = 2, } rbm_outcome;
typedef struct rbm_trainer rbm_trainer;
typedef struct { size_t size; uint64_t updates; double seconds; double learning_rate;
    size_t measurements; size_t visible; size_t hidden; size_t events; } rbm_trainer_state;
rbm_status rbm_model_train(const rbm_dataset *data, const rbm_options *options,
    rbm_progress_fn progress, void *context, rbm_model **model);
rbm_status rbm_trainer_new(const rbm_dataset *data, const rbm_options *options,
    rbm_trainer **trainer);
rbm_status rbm_trainer_new_from_model(const rbm_model *model, const rbm_dataset *data,
    const rbm_options *options, rbm_trainer **trainer);
void rbm_trainer_free(rbm_trainer *trainer);
rbm_status rbm_trainer_step(rbm_trainer *trainer, const rbm_dataset *batch);
rbm_status rbm_trainer_run(rbm_trainer *trainer, rbm_progress_fn progress, void *context,
    rbm_outcome *outcome);
rbm_status rbm_trainer_get_model(rbm_trainer *trainer, rbm_model **model);
rbm_status rbm_trainer_get_state(rbm_trainer *trainer, rbm_trainer_state *state);
rbm_status rbm_trainer_save(rbm_trainer *trainer, const char *path);
rbm_status rbm_trainer_resume(const char *path, const rbm_dataset *data, const rbm_options *options,
    rbm_trainer **trainer);
rbm_status rbm_trainer_step_with_negatives(rbm_trainer *trainer, const rbm_dataset *batch,
    const rbm_dataset *negatives);
rbm_status rbm_trainer_compute_gradient(rbm_trainer *trainer, const rbm_dataset *batch,
    const rbm_dataset *negatives, const rbm_buffer *weights, const rbm_buffer *visible_bias,
    const rbm_buffer *hidden_bias);
rbm_status rbm_trainer_apply(rbm_trainer *trainer, const rbm_matrix *weights,
    const rbm_matrix *visible_bias, const rbm_matrix *hidden_bias);
rbm_status rbm_trainer_set_model(rbm_trainer *trainer, const rbm_model *model);
rbm_status rbm_trainer_get_chains(rbm_trainer *trainer, rbm_layer layer, rbm_dataset **states);
rbm_status rbm_trainer_set_chains(rbm_trainer *trainer, rbm_layer layer, const rbm_dataset *states);
typedef struct { size_t size; uint64_t updates; const char *name; double value; double std_error;
    } rbm_measurement;
rbm_status rbm_trainer_monitor(rbm_trainer *trainer, const rbm_dataset *valid,
    const rbm_options *options, const char *log);
rbm_status rbm_trainer_get_measurement(rbm_trainer *trainer, size_t index,
    rbm_measurement *measurement);
typedef struct { size_t size; uint64_t updates; const char *kind; const char *message; } rbm_event;
rbm_status rbm_trainer_get_event(rbm_trainer *trainer, size_t index, rbm_event *event);
typedef struct rbm_guard rbm_guard;
typedef struct { size_t size; const char *verdict; double log_z_lower_bound; double ais_log_z;
    double ais_std_error; size_t modes; } rbm_guard_summary;
typedef struct { size_t size; double share; double ais_share; bool is_missed; } rbm_mode;
void rbm_guard_free(rbm_guard *guard);
rbm_status rbm_guard_get_summary(const rbm_guard *guard, rbm_guard_summary *summary);
rbm_status rbm_guard_get_mode(const rbm_guard *guard, size_t index, rbm_mode *mode,
    const rbm_buffer *visible_means);
typedef struct { size_t size; const char *method; double log_z; double std_error;
    double effective_samples; size_t rows; double log_likelihood; double seconds; } rbm_evaluation;
rbm_status rbm_model_evaluate(const rbm_model *model, const rbm_dataset *data,
    const rbm_options *options, rbm_progress_fn progress, void *context, rbm_evaluation *evaluation,
    rbm_guard **guard);
rbm_status rbm_model_compute_distribution(const rbm_model *model, const rbm_options *options,
    rbm_progress_fn progress, void *context, const rbm_buffer *probabilities);
rbm_status rbm_model_score(const rbm_model *model, const rbm_dataset *data,
    const rbm_options *options, rbm_progress_fn progress, void *context,
    const rbm_buffer *log_probabilities, const rbm_buffer *std_errors, rbm_evaluation *evaluation,
    rbm_guard **guard);
rbm_status rbm_model_complete(const rbm_model *model, const rbm_dataset *data,
    const rbm_options *options, rbm_progress_fn progress, void *context, rbm_dataset **whole);
rbm_status rbm_model_transform(const rbm_model *model, const rbm_dataset *data,
    const rbm_options *options, rbm_progress_fn progress, void *context, rbm_dataset **hidden);
typedef struct rbm_samples rbm_samples;
rbm_status rbm_model_sample(const rbm_model *model, const rbm_dataset *start, size_t count,
    const rbm_options *options, rbm_progress_fn progress, void *context, rbm_samples **samples);
void rbm_samples_free(rbm_samples *samples);
rbm_status rbm_samples_get_dataset(const rbm_samples *samples, rbm_dataset **data);
rbm_status rbm_samples_get_method(const rbm_samples *samples, const char **method);
rbm_status rbm_samples_get_effective_count(const rbm_samples *samples, double *count);
rbm_status rbm_samples_get_guard(const rbm_samples *samples, rbm_guard **guard);
typedef struct { size_t size; size_t temperatures; double acceptance_rate; } rbm_mixing;
rbm_status rbm_trainer_get_mixing(rbm_trainer *trainer, rbm_mixing *mixing, const rbm_buffer *betas,
    const rbm_buffer *swap_rates);
rbm_status rbm_samples_get_mixing(const rbm_samples *samples, rbm_mixing *mixing,
    const rbm_buffer *betas, const rbm_buffer *swap_rates);
typedef struct rbm_stack rbm_stack;
rbm_status rbm_stack_new(const rbm_model *const *layers, size_t count, rbm_stack **stack);
rbm_status rbm_stack_train(const rbm_dataset *data, const size_t *hidden, size_t count,
    const rbm_options *options, rbm_progress_fn progress, void *context, rbm_stack **stack);
void rbm_stack_free(rbm_stack *stack);
rbm_status rbm_stack_count_layers(const rbm_stack *stack, size_t *count);
rbm_status rbm_stack_get_layer(const rbm_stack *stack, size_t index, rbm_model **model);
rbm_status rbm_stack_load(const char *path, rbm_stack **stack);
rbm_status rbm_stack_save(const rbm_stack *stack, const char *path);
rbm_status rbm_stack_transform(const rbm_stack *stack, const rbm_dataset *data,
    const rbm_options *options, rbm_progress_fn progress, void *context, rbm_dataset **hidden);
rbm_status rbm_stack_sample(const rbm_stack *stack, size_t count, const rbm_options *options,
    rbm_progress_fn progress, void *context, rbm_samples **samples);
typedef enum { RBM_RUN_FINISHED = 1, RBM_RUN_FAILED = 2, RBM_RUN_MISSING = 3, } rbm_run_state;
typedef struct rbm_results rbm_results;
typedef struct { const char *const *items; size_t count; } rbm_strings;
typedef struct { size_t size; const char *title; rbm_strings measures; size_t axes; size_t cells;
    size_t other_runs; } rbm_results_info;
typedef struct { size_t size; const char *name; rbm_strings levels; } rbm_axis;
typedef struct { size_t size; rbm_strings levels; rbm_strings keys; rbm_strings values; size_t rows;
    size_t runs; } rbm_cell;
typedef struct { size_t size; uint64_t seed; const char *error; const char *model_path;
    rbm_run_state state; } rbm_run;
rbm_status rbm_results_read(const char *folder, rbm_results **results);
void rbm_results_free(rbm_results *results);
rbm_status rbm_results_describe(const rbm_results *results, rbm_results_info *info);
rbm_status rbm_results_get_axis(const rbm_results *results, size_t index, rbm_axis *axis);
rbm_status rbm_results_get_cell(const rbm_results *results, size_t index, rbm_cell *cell);
rbm_status rbm_results_get_run(const rbm_results *results, size_t cell, size_t index, rbm_run *run);
typedef struct { size_t size; uint64_t updates; size_t runs; double mean; double spread;
    double std_error; } rbm_mean_point;
rbm_status rbm_results_get_curve(const rbm_results *results, size_t cell, size_t run,
    const char *measure, const rbm_buffer *points, size_t *count);
rbm_status rbm_results_get_mean_curve(const rbm_results *results, size_t cell, const char *measure,
    const rbm_buffer *points, size_t *count);
rbm_status rbm_results_get_summary(const rbm_results *results, size_t cell, const char *measure,
    rbm_mean_point *best, rbm_mean_point *last);
typedef struct rbm_study rbm_study;
rbm_status rbm_study_read(const char *path, rbm_study **study);
rbm_status rbm_study_clone(const rbm_study *study, rbm_study **copy);
void rbm_study_free(rbm_study *study);
rbm_status rbm_study_set(rbm_study *study, const char *key, const char *value);
rbm_status rbm_study_set_data_dir(rbm_study *study, const char *folder);
rbm_status rbm_study_run(const rbm_study *study, const char *folder, size_t threads,
    rbm_progress_fn progress, void *context, rbm_results **results);
typedef struct { size_t size; size_t runs; size_t finished; size_t queued; size_t submitted;
    uint64_t job; uint64_t gather_job; } rbm_submission;
rbm_status rbm_study_submit(const rbm_study *study, const char *folder, const char *command,
    size_t tasks, const char *const *sbatch, size_t count, rbm_submission *submission);
typedef struct rbm_report rbm_report;
typedef struct { size_t size; const char *html; rbm_strings plot_names; rbm_strings plots;
    } rbm_report_info;
rbm_status rbm_report_new_for_model(const char *title, const rbm_model *model,
    const rbm_dataset *data, const rbm_options *options, rbm_progress_fn progress, void *context,
    rbm_report **report);
rbm_status rbm_report_new_for_study(const rbm_results *results, const rbm_options *options,
    rbm_report **report);
void rbm_report_free(rbm_report *report);
rbm_status rbm_report_describe(const rbm_report *report, rbm_report_info *info);
rbm_status rbm_report_save(const rbm_report *report, const char *path);
rbm_status rbm_report_save_plots(const rbm_report *report, const char *folder);
typedef struct rbm_comparison rbm_comparison;
typedef struct { size_t size; const char *name; const double *values; size_t count; int is_list;
    } rbm_figure;
rbm_status rbm_dataset_compare(const rbm_dataset *data, const rbm_dataset *other,
    const rbm_options *options, rbm_progress_fn progress, void *context,
    rbm_comparison **comparison);
void rbm_comparison_free(rbm_comparison *comparison);
rbm_status rbm_comparison_count_figures(const rbm_comparison *comparison, size_t *count);
rbm_status rbm_comparison_get_figure(const rbm_comparison *comparison, size_t index,
    rbm_figure *figure);
rbm_status rbm_report_new_for_comparison(const rbm_comparison *comparison, const char *name,
    const char *other_name, rbm_report **report);
#ifdef __cplusplus
}
#endif
#endif
