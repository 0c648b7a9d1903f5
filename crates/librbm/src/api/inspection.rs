//! The records of handles

use rbm::Record;
use safer_ffi::prelude::repr_c;

use super::comparison::rbm_comparison;
use super::dataset::rbm_dataset;
use super::model::rbm_model;
use super::record::rbm_record;
use super::stack::rbm_stack;
use super::study_results::rbm_results;
use super::training::{lock, rbm_trainer};
use crate::arguments::required;
use crate::outputs::{Out, hand_over};
use crate::types::status::rbm_status;

/// Gives the keys of `rbm inspect` for a data set.
///
/// @param[in]  data    The data set.
/// @param[out] record  The new handle.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_dataset_inspect(
    data: Option<&rbm_dataset>,
    record: Option<Out<repr_c::Box<rbm_record>>>,
) -> rbm_status {
    hand_over(record, "record", || Ok(Record::of_data(&required(data, "data")?.0).into()))
}

/// Gives the keys of `rbm inspect` for a model.
///
/// @param[in]  model   The model.
/// @param[out] record  The new handle.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_model_inspect(
    model: Option<&rbm_model>,
    record: Option<Out<repr_c::Box<rbm_record>>>,
) -> rbm_status {
    hand_over(record, "record", || Ok(Record::of_model(&required(model, "model")?.0).into()))
}

/// Gives the keys of `rbm inspect` for a stack.
///
/// @param[in]  stack   The stack.
/// @param[out] record  The new handle.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_stack_inspect(
    stack: Option<&rbm_stack>,
    record: Option<Out<repr_c::Box<rbm_record>>>,
) -> rbm_status {
    hand_over(record, "record", || Ok(Record::of_stack(&required(stack, "stack")?.0).into()))
}

/// Gives the keys of `rbm train` for the training so far, and the list "measurements".
///
/// @param[in]  trainer  The trainer.
/// @param[out] record   The new handle.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_trainer_inspect(
    trainer: Option<&rbm_trainer>,
    record: Option<Out<repr_c::Box<rbm_record>>>,
) -> rbm_status {
    hand_over(record, "record", || Ok(Record::of_training(&*lock(trainer)?).into()))
}

/// Gives the keys of `rbm compare`.
///
/// @param[in]  comparison  The comparison.
/// @param[out] record      The new handle.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_comparison_inspect(
    comparison: Option<&rbm_comparison>,
    record: Option<Out<repr_c::Box<rbm_record>>>,
) -> rbm_status {
    hand_over(record, "record", || Ok(required(comparison, "comparison")?.record.clone().into()))
}

/// Gives the keys of `rbm study`, and "title", "measures", "axes" and "other_runs". Each cell also
/// has its "settings", "rows" and "runs".
///
/// @param[in]  results  The results.
/// @param[out] record   The new handle.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_results_inspect(
    results: Option<&rbm_results>,
    record: Option<Out<repr_c::Box<rbm_record>>>,
) -> rbm_status {
    hand_over(
        record,
        "record",
        || Ok(Record::of_study(&required(results, "results")?.found).into()),
    )
}
