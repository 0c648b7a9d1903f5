//! Each module is a section of the header, which has them in this order.

pub mod errors;

pub mod progress;

pub mod options;

pub mod dataset;

pub mod annotations;

pub mod model;

pub mod files;

pub mod energy;

pub mod reading;

pub mod provenance;

pub mod record;

pub mod levels;

pub mod numbers;

pub mod training;

pub mod manual;

pub mod monitors;

pub mod events;

pub mod guard;

pub mod evaluation;

pub mod rows;

pub mod couplings;

pub mod sampling;

pub mod mixing;

pub mod stack;

pub mod study_results;

pub mod study_curves;

pub mod study;

pub mod slurm;

pub mod report;

pub mod comparison;

pub mod inspection;
