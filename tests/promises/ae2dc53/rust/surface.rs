//! Every item of the released `rbm` crate. This file compiles for as long as none has changed.

#![allow(dead_code, clippy::extra_unused_lifetimes, clippy::needless_lifetimes)]

use std::collections::BTreeMap;
use std::fmt::{Debug, Display};
use std::io::Write;
use std::ops::{ControlFlow, RangeInclusive};
use std::path::{Path, PathBuf};

use rbm::study::*;
use rbm::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

trait Callback: FnMut(Progress) -> ControlFlow<()> {}

/// Each function takes these arguments and gives this result.
macro_rules! functions {
    ($($($path:ident)::+($($argument:ident: $Type:ty),*) -> $Output:ty;)*) => {$(
        const _: () = {
            fn call<'a>($($argument: $Type),*) -> $Output {
                $($path)::+($($argument),*)
            }
        };
    )*};
}

/// Each field is public and has this type.
macro_rules! fields {
    ($($Struct:ident { $($field:ident: $Type:ty),* })*) => {$($(
        const _: fn($Struct) -> $Type = |it| it.$field;
    )*)*};
}

/// Each variant can be made, from a value of this type if it holds one.
macro_rules! variants {
    ($($Enum:ident { $($Variant:ident$(($Type:ty))?),* })*) => {$($(
        const _: fn($($Type)?) -> $Enum = |$(it: $Type)?| $Enum::$Variant$((it as $Type))?;
    )*)*};
}

/// The types on the left have the traits on the right.
macro_rules! traits {
    ($($($Type:ty),+: [$($bounds:tt)+];)*) => {$(
        const _: () = {
            const fn has<T: $($bounds)+>() {}
            $(has::<$Type>();)+
        };
    )*};
}

functions! {
    Error::new(kind: ErrorKind, message: impl Into<String>) -> Error;
    Error::kind(this: &Error) -> ErrorKind;
    Error::at(this: Error, place: impl Display) -> Error;
    DataOptions::following(this: &DataOptions, reading: &Reading) -> DataOptions;
    Dataset::with_weights(this: Dataset, weights: &[f64]) -> Result<Dataset>;
    Dataset::with_missing(this: Dataset, mask: &[bool]) -> Result<Dataset>;
    Dataset::weights(this: &Dataset) -> Option<Vec<f64>>;
    Dataset::missing(this: &Dataset) -> u64;
    Dataset::labels(this: &'a Dataset) -> &'a [Label];
    Dataset::from_values(values: &[impl Copy + Into<f64>], columns: usize, options: &DataOptions)
        -> Result<Dataset>;
    Dataset::with_image_shape(this: Dataset, height: usize, width: usize) -> Result<Dataset>;
    Dataset::rows(this: &Dataset) -> usize;
    Dataset::columns(this: &Dataset) -> usize;
    Dataset::reading(this: &'a Dataset) -> &'a Reading;
    Dataset::row(this: &Dataset, row: usize) -> Vec<f32>;
    Dataset::ones(this: &Dataset) -> u64;
    Dataset::means(this: &Dataset) -> Vec<f64>;
    Dataset::split(this: &Dataset, share: f64, seed: u64) -> Result<(Dataset, Dataset)>;
    Dataset::bars_and_stripes(side: usize, options: &DataOptions) -> Result<Dataset>;
    Dataset::shifting_bar(width: usize, length: usize, options: &DataOptions) -> Result<Dataset>;
    Dataset::shifter(width: usize, options: &DataOptions) -> Result<Dataset>;
    Reading::words(this: &'a Reading, column: usize) -> [&'a str; 2];
    check_writable(path: impl AsRef<Path>) -> Result<()>;
    data_from_bytes(bytes: &[u8]) -> Result<Dataset>;
    data_to_bytes(data: &Dataset) -> Result<Vec<u8>>;
    export_model(model: &Model, path: impl AsRef<Path>, options: &ExportOptions) -> Result<()>;
    load_model(path: impl AsRef<Path>) -> Result<Model>;
    load_stack(path: impl AsRef<Path>) -> Result<Stack>;
    model_from_bytes(bytes: &[u8]) -> Result<Model>;
    model_to_bytes(model: &Model) -> Result<Vec<u8>>;
    read_any(source: impl AsRef<Path>, options: &DataOptions) -> Result<Contents>;
    read_data(source: impl AsRef<Path>, options: &DataOptions) -> Result<Dataset>;
    read_data_for(model: &Model, source: impl AsRef<Path>, options: &DataOptions)
        -> Result<Dataset>;
    save_data(data: &Dataset, path: impl AsRef<Path>) -> Result<()>;
    save_model(model: &Model, path: impl AsRef<Path>) -> Result<()>;
    save_stack(stack: &Stack, path: impl AsRef<Path>) -> Result<()>;
    stack_from_bytes(bytes: &[u8]) -> Result<Stack>;
    stack_to_bytes(stack: &Stack) -> Result<Vec<u8>>;
    write_csv(data: &Dataset, writer: impl Write) -> Result<()>;
    Layer::other(this: Layer) -> Layer;
    Model::from_centered(weights: Vec<f32>, visible_bias: Vec<f32>, hidden_bias: Vec<f32>,
        visible_offset: &[f32], hidden_offset: &[f32]) -> Result<Model>;
    Model::centered_bias(this: &Model, layer: Layer) -> Vec<f32>;
    Model::recenter(this: &mut Model, visible_offset: &[f32], hidden_offset: &[f32]) -> Result<()>;
    Model::energy(this: &Model, visible: &Dataset, hidden: &Dataset, run: &RunOptions)
        -> Result<Vec<f64>>;
    Model::free_energy(this: &Model, layer: Layer, states: &Dataset, run: &RunOptions)
        -> Result<Vec<f64>>;
    Model::conditional(this: &Model, layer: Layer, given: &Dataset, run: &RunOptions)
        -> Result<Vec<f32>>;
    Model::new(weights: Vec<f32>, visible_bias: Vec<f32>, hidden_bias: Vec<f32>) -> Result<Model>;
    Model::units(this: &Model, layer: Layer) -> usize;
    Model::weights(this: &Model) -> Vec<f32>;
    Model::bias(this: &Model, layer: Layer) -> Vec<f32>;
    Model::offset(this: &Model, layer: Layer) -> Vec<f32>;
    Model::provenance(this: &'a Model) -> &'a Provenance;
    Model::set_provenance(this: &mut Model, provenance: Provenance) -> Result<()>;
    Stack::new(layers: Vec<Model>) -> Result<Stack>;
    Stack::layers(this: &'a Stack) -> &'a [Model];
    complete(model: &Model, data: &Dataset, options: &CompleteOptions) -> Result<Dataset>;
    complete_with_progress(model: &Model, data: &Dataset, options: &CompleteOptions,
        progress: impl Callback) -> Result<Dataset>;
    distribution(model: &Model, run: &RunOptions) -> Result<Vec<f64>>;
    distribution_with_progress(model: &Model, run: &RunOptions, progress: impl Callback)
        -> Result<Vec<f64>>;
    evaluate(model: &Model, data: Option<&Dataset>, options: &EvalOptions) -> Result<Evaluation>;
    evaluate_with_progress(model: &Model, data: Option<&Dataset>, options: &EvalOptions,
        progress: impl Callback) -> Result<Evaluation>;
    sample(model: &Model, count: usize, options: &SampleOptions) -> Result<Samples>;
    sample_stack(stack: &Stack, count: usize, options: &SampleOptions) -> Result<Samples>;
    sample_stack_with_progress(stack: &Stack, count: usize, options: &SampleOptions,
        progress: impl Callback) -> Result<Samples>;
    sample_with_progress(model: &Model, start: Option<&Dataset>, count: usize,
        options: &SampleOptions, progress: impl Callback) -> Result<Samples>;
    score(model: &Model, data: &Dataset, options: &EvalOptions) -> Result<Scores>;
    score_with_progress(model: &Model, data: &Dataset, options: &EvalOptions,
        progress: impl Callback) -> Result<Scores>;
    transform(layers: &impl AsRef<[Model]>, data: &Dataset, options: &TransformOptions)
        -> Result<Dataset>;
    transform_with_progress(layers: &impl AsRef<[Model]>, data: &Dataset,
        options: &TransformOptions, progress: impl Callback) -> Result<Dataset>;
    Comparison::figures(this: &Comparison) -> Vec<(&'static str, f64)>;
    Comparison::series(this: &'a Comparison) -> Vec<(&'static str, &'a [f64])>;
    Report::of_study(results: &Results, options: &ReportOptions) -> Result<Report>;
    Report::of_model(title: &str, model: &Model, data: Option<&Dataset>, options: &ReportOptions)
        -> Result<Report>;
    Report::of_model_with_progress(title: &str, model: &Model, data: Option<&Dataset>,
        options: &ReportOptions, progress: impl Callback) -> Result<Report>;
    Report::of_comparison(comparison: &Comparison, name: &str, other_name: &str) -> Report;
    Report::html(this: &'a Report) -> &'a str;
    Report::plots(this: &'a Report) -> impl Iterator<Item = (&'a str, &'a str)>;
    Report::save(this: &Report, path: impl AsRef<Path>) -> Result<()>;
    Report::save_plots(this: &Report, folder: impl AsRef<Path>) -> Result<()>;
    compare(data: &Dataset, other: &Dataset, options: &CompareOptions) -> Result<Comparison>;
    compare_with_progress(data: &Dataset, other: &Dataset, options: &CompareOptions,
        progress: impl Callback) -> Result<Comparison>;
    Trainer::new(data: &Dataset, options: &TrainOptions) -> Result<Trainer>;
    Trainer::from_model(model: &Model, data: &Dataset, options: &TrainOptions) -> Result<Trainer>;
    Trainer::monitor(this: &mut Trainer, options: &MonitorOptions, valid: Option<&Dataset>,
        log: Option<&Path>) -> Result<()>;
    Trainer::measurements(this: &'a Trainer) -> &'a [Measurement];
    Trainer::step(this: &mut Trainer) -> Result<()>;
    Trainer::step_with(this: &mut Trainer, batch: &Dataset) -> Result<()>;
    Trainer::model(this: &mut Trainer) -> Result<Model>;
    Trainer::updates(this: &Trainer) -> u64;
    Trainer::seconds(this: &Trainer) -> f64;
    Trainer::learning_rate(this: &Trainer) -> f64;
    Trainer::mixing(this: &Trainer) -> Mixing;
    Trainer::save(this: &mut Trainer, path: impl AsRef<Path>) -> Result<()>;
    Trainer::resume(path: impl AsRef<Path>, data: &Dataset, run: &RunOptions) -> Result<Trainer>;
    Trainer::step_with_negatives(this: &mut Trainer, batch: Option<&Dataset>, negatives: &Dataset)
        -> Result<()>;
    Trainer::gradient(this: &mut Trainer, batch: Option<&Dataset>, negatives: Option<&Dataset>)
        -> Result<Gradient>;
    Trainer::apply(this: &mut Trainer, weights: &[f32], visible_bias: &[f32], hidden_bias: &[f32])
        -> Result<()>;
    Trainer::set_model(this: &mut Trainer, model: &Model) -> Result<()>;
    Trainer::chains(this: &mut Trainer, layer: Layer) -> Result<Dataset>;
    Trainer::set_chains(this: &mut Trainer, layer: Layer, states: &Dataset) -> Result<()>;
    Trainer::run(this: &mut Trainer) -> Result<Outcome>;
    Trainer::run_with_progress(this: &mut Trainer, progress: impl Callback) -> Result<Outcome>;
    Trainer::events(this: &'a Trainer) -> &'a [Event];
    train(data: &Dataset, options: &TrainOptions) -> Result<Model>;
    train_stack(data: &Dataset, hidden: &[usize], options: &TrainOptions) -> Result<Stack>;
    train_stack_with_progress(data: &Dataset, hidden: &[usize], options: &TrainOptions,
        progress: impl Callback) -> Result<Stack>;
    Cell::mean_curve(this: &Cell, measure: &str) -> Vec<MeanPoint>;
    Cell::summary(this: &Cell, measure: &str) -> Option<Summary>;
    Results::read(folder: impl AsRef<Path>) -> Result<Results>;
    Results::measures(this: &'a Results) -> Vec<&'a str>;
    Run::curve(this: &'a Run, measure: &str) -> &'a [Point];
    Study::submit(this: &Study, folder: impl AsRef<Path>, options: &SlurmOptions)
        -> Result<Submission>;
    Study::read(path: impl AsRef<Path>) -> Result<Study>;
    Study::set(this: &mut Study, key: &str, text: &str) -> Result<()>;
    Study::set_data_dir(this: &mut Study, folder: impl Into<PathBuf>) -> ();
    Study::run(this: &Study, folder: impl AsRef<Path>, threads: Option<usize>) -> Result<Results>;
    Study::run_with_progress(this: &Study, folder: impl AsRef<Path>, threads: Option<usize>,
        progress: impl Callback) -> Result<Results>;
    Submission::is_queued(this: &Submission) -> Result<bool>;
    Options::set(this: &mut impl Options, name: &str, text: &str) -> Result<()>;
    Options::get(this: &impl Options, name: &str) -> Result<String>;
    Options::values(this: &impl Options) -> Vec<(&'static str, String)>;
    Options::check(this: &impl Options) -> Result<()>;
    TrainOptions::list() -> Vec<OptionInfo>;
}

fields! {
    Progress { done: u64, total: u64 }
    DataOptions { binarize: Option<Binarize>, flip: Option<bool>, image_shape: Option<[usize; 2]>,
        array: Option<String>, transpose: Option<bool>, header: Option<bool>,
        columns: Option<String>, labels: Option<String>, two_valued: Option<String>,
        weight_column: Option<String> }
    Label { column: usize, name: String, cells: Vec<String> }
    Reading { binarize: Option<Binarize>, flip: bool, image_shape: Option<[usize; 2]>,
        column_names: Vec<String>, coding: Coding, own_words: BTreeMap<usize, [String; 2]> }
    ExportOptions { format: Option<ModelFormat> }
    Provenance { reading: Reading, training: BTreeMap<String, String> }
    OptionInfo { name: &'static str, help: String, kind: OptionKind, default: String,
        range: Option<RangeInclusive<f64>> }
    RunOptions { seed: u64, threads: Option<usize>, device: DeviceKind }
    AisOptions { preset: AisPreset, chains: Option<usize>, temperatures: Option<usize>,
        spacing: AisSpacing, base: AisBase, smoothing: Option<f64> }
    CompleteOptions { fill: Fill, columns: String, copies: usize, missing: MissingOptions,
        run: RunOptions }
    EvalOptions { method: Method, exact_max_seconds: f64, ais: AisOptions, missing: MissingOptions,
        run: RunOptions }
    Evaluation { method: Method, log_z: f64, std_error: f64, effective_samples: Option<f64>,
        guard: Option<Guard>, rows: Option<usize>, log_likelihood: Option<f64>, seconds: f64 }
    Guard { verdict: Verdict, log_z_lower_bound: f64, ais_log_z: f64, ais_std_error: f64,
        modes: Vec<Mode> }
    MissingOptions { chains: usize, temperatures: usize }
    Mode { share: f64, ais_share: f64, is_missed: bool, visible_means: Vec<f32> }
    SampleOptions { method: Option<SampleMethod>, burn_in: Option<u64>, thin: Option<u64>,
        exact_max_seconds: f64, chain: ChainOptions, ais: AisOptions, run: RunOptions }
    Samples { rows: Dataset, method: SampleMethod, mixing: Mixing, guard: Option<Guard>,
        effective_samples: Option<f64> }
    Scores { log_probabilities: Vec<f64>, std_errors: Vec<f64>, evaluation: Evaluation }
    TransformOptions { missing: MissingOptions, run: RunOptions }
    CompareOptions { rows: usize, columns: usize, run: RunOptions }
    Comparison { mean_rmse: f64, covariance_rmse: f64, row_sum_distance: f64,
        median_distance: [f64; 2], copies: [f64; 2], means: [Vec<f64>; 2],
        covariances: [Vec<f64>; 2], row_sums: [Vec<f64>; 2], first_component: [Vec<f64>; 2],
        second_component: [Vec<f64>; 2], distances: [Vec<f64>; 2] }
    ReportOptions { color: Option<String>, lowest: Option<f64>, sum: bool, pictures: usize,
        samples: usize, image_width: Option<usize>, eval: EvalOptions, sample: SampleOptions }
    ChainOptions { chains: Option<usize>, gibbs_steps: Option<usize>, pt_temperatures: usize,
        pt_ladders: Option<usize>, pt_adapt: bool, tt_temperatures: usize, tt_lowest_beta: f64 }
    Mixing { betas: Vec<f64>, swap_rates: Vec<f64>, acceptance_rate: Option<f64> }
    Event { updates: u64, kind: EventKind, message: String }
    Gradient { weights: Vec<f32>, visible_bias: Vec<f32>, hidden_bias: Vec<f32> }
    Measurement { updates: u64, name: &'static str, value: f64, std_error: Option<f64> }
    Measures { exact: bool, ais: bool, weight_norm: bool, reconstruction: bool,
        pseudo_likelihood: bool, gap: bool }
    MonitorOptions { measures: Option<Measures>, every: u64, exact_every: Option<u64>,
        ais_every: Option<u64>, rows: usize, exact_max_seconds: f64, ais: AisOptions }
    Offsets { visible: Offset, hidden: Offset }
    TrainOptions { hidden: usize, sampler: Sampler, offsets: Offsets, sliding: f64,
        learning_rate: Option<f64>, schedule: Schedule, schedule_length: Option<u64>,
        schedule_marks: Option<Vec<u64>>, batch_size: Option<usize>, shuffle: bool,
        updates: Option<u64>, epochs: Option<u64>, time: Option<f64>, initial_weights: f64,
        initial_bias: InitialBias, optimizer: Optimizer, momentum: f64, adam_beta1: f64,
        adam_beta2: f64, adam_epsilon: f64, l1: f64, l2: Option<f64>, sparsity_target: Option<f64>,
        sparsity_cost: f64, fpcd_rate: Option<f64>, fpcd_decay: f64, missing_steps: u64,
        watch: Option<bool>, jumps: Option<bool>, jumps_every: u64, chain: ChainOptions,
        run: RunOptions }
    Axis { name: String, levels: Vec<String> }
    Cell { levels: Vec<String>, settings: BTreeMap<String, String>, rows: usize, runs: Vec<Run> }
    Curve { measure: String, points: Vec<Point> }
    MeanPoint { updates: u64, runs: usize, mean: f64, spread: Option<f64>, std_error: Option<f64> }
    Point { updates: u64, value: f64, std_error: Option<f64> }
    Results { title: String, axes: Vec<Axis>, cells: Vec<Cell>, other_runs: usize }
    Run { seed: u64, state: RunState, curves: Vec<Curve>, model: Option<PathBuf> }
    SlurmOptions { command: PathBuf, sbatch: Vec<String>, tasks: usize }
    Submission { runs: usize, finished: usize, queued: usize, submitted: usize, job: Option<u64>,
        gather_job: Option<u64> }
    Summary { best: Option<MeanPoint>, last: MeanPoint }
}

variants! {
    ErrorKind { InvalidOption, InvalidData, ShapeMismatch, Io, TooLarge, TooSlow, Diverged,
        Cancelled, Device }
    Binarize { Threshold, Sample, None }
    Coding { Bits, Spins, Truth, Letters, Answers }
    Contents { Data(Dataset), Model(Model), Stack(Stack) }
    ModelFormat { Safetensors, Npz, Matlab, Rbms, Julia, Ising }
    Layer { Visible, Hidden }
    DeviceKind { Cpu, Cuda }
    OptionKind { Switch, Integer, Real, Choice(&'static [&'static str]), Text }
    AisBase { Rates, Uniform }
    AisPreset { Standard, Paper }
    AisSpacing { Graded, Even }
    Fill { Probabilities, Samples, Likeliest }
    Method { Auto, Exact, Ais, ReverseAis, Guarded }
    Verdict { Consistent, AisMissedMass, Unconverged }
    SampleMethod { Exact, Guarded, Gibbs, Pt, Tt }
    EventKind { RolledBack, KeptBest, UnevenModes }
    InitialBias { Data, Zero }
    Offset { Zero, Data, Model, Average }
    Optimizer { Sgd, Adam }
    Outcome { Finished, Stopped }
    Sampler { Cd, Pcd, Fpcd, Pt, Tt, Exact }
    Schedule { Constant, Linear, Cosine, Exponential, Inverse }
    RunState { Finished, Failed(String), Missing }
}

traits! {
    Error: [Clone + Debug + From<std::io::Error> + std::error::Error + Send + Sync];
    ErrorKind, Progress, OptionKind, Offset, Outcome: [Copy + Debug + Eq + Send + Sync];
    Binarize, ModelFormat, Layer, DeviceKind, AisBase, AisPreset, AisSpacing, Fill, Method, Verdict,
        SampleMethod, EventKind, InitialBias, Offsets, Optimizer, Sampler,
        Schedule: [Copy + Debug + Display + Eq + Send + Sync];
    Coding: [Copy + Debug + Default + Display + Eq + Send + Sync];
    DataOptions, ExportOptions, RunOptions, AisOptions, CompleteOptions, EvalOptions,
        MissingOptions, SampleOptions, TransformOptions, CompareOptions, ReportOptions,
        ChainOptions, MonitorOptions, TrainOptions: [Debug + Options + PartialEq + Send + Sync];
    Dataset, Samples, Report, Study, Submission: [Clone + Debug + Send + Sync];
    Label: [Clone + Debug + Default + Eq + Send + Sync];
    Reading, Provenance, Mixing: [Clone + Debug + Default + PartialEq + Send + Sync];
    Contents: [Debug + Send + Sync];
    Model, Stack: [AsRef<[Model]> + Clone + Debug + PartialEq + Send + Sync];
    OptionInfo, Evaluation, Guard, Mode, Scores, Comparison, Gradient, Cell, Results,
        Run: [Clone + Debug + PartialEq + Send + Sync];
    Event, RunState: [Clone + Debug + Eq + Send + Sync];
    Measurement, MeanPoint, Summary: [Copy + Debug + PartialEq + Send + Sync];
    Measures: [Copy + Debug + Default + Eq + Send + Sync];
    Trainer: [Debug + Send];
    Axis, Curve: [Clone + Debug + DeserializeOwned + PartialEq + Serialize + Send + Sync];
    Point: [Copy + Debug + DeserializeOwned + PartialEq + Serialize + Send + Sync];
    SlurmOptions: [Clone + Debug + Default + Send + Sync];
}

const _: [Offsets; 4] = [Offsets::NONE, Offsets::D0, Offsets::DD, Offsets::AA];
const _: Result<(), u8> = std::result::Result::Ok(());

// These two alone are exhaustive, so a program may name all their parts.
const _: Offsets = Offsets { visible: Offset::Data, hidden: Offset::Zero };
const _: fn(Layer) = |(Layer::Visible | Layer::Hidden)| ();
