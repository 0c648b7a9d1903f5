//! Writing the HDF5 file of the Python package `rbms`.

use std::io::Write;

use rbm_core::Result;
use rbm_data::Reading;
use rbm_kernels::{BitMatrix, Key, Purpose};

use super::exponent::{Exponent, arrays, collected, singles};
use super::layouts::RBMS;
use super::potts::{self, POTTS, READING};
use crate::arrays::{Named, Written, hdf5};
use crate::stored_reading::StoredReading;

/// `rbms` also wants chains, which start as noise, and a training time.
pub(super) fn write(exponent: &Exponent, reading: &Reading, writer: &mut dyn Write) -> Result<()> {
    let mut parameters = arrays(exponent, RBMS, singles)?;
    let mut file = if reading.kinds.is_empty() {
        hdf5::file_of(&[("model_type", "BBRBM")], &[binary_chains(exponent.bias.visible.len())?])?
    } else {
        let shape = [reading.kinds.len(), potts::levels_of(reading)?];
        parameters[..2].iter_mut().for_each(|array| drop(array.shape.splice(..1, shape)));
        let json = serde_json::json!(StoredReading::of(reading)).to_string();
        hdf5::file_of(&[("model_type", POTTS), (READING, &json)], &[potts_chains(shape)?])?
    };
    let mut update = file.create_group("update_1");
    update.create_dataset("time").with_f64_data(&[0.0]).with_shape(&[]);
    let mut group = update.create_group("params");
    for array in parameters {
        hdf5::fill(group.create_dataset(array.name), &array)?;
    }
    let flags = update.create_group("flags");
    update.add_group(group.finish());
    update.add_group(flags.finish());
    file.add_group(update.finish());
    hdf5::write(file, writer)
}

const CHAINS: usize = 100;

fn chains(columns: usize, state: impl Fn(usize, usize) -> f32) -> Result<Named<'static>> {
    let states = collected((0..CHAINS * columns).map(|at| state(at / columns, at % columns)))?;
    Ok(Named {
        name: "parallel_chains",
        shape: vec![CHAINS, columns],
        values: Written::Singles(states),
    })
}

fn binary_chains(columns: usize) -> Result<Named<'static>> {
    let noise = BitMatrix::drawn(CHAINS, &vec![0.5; columns], Key::new(0, Purpose::Gaps))?;
    chains(columns, |chain, column| noise.get(chain, column).into())
}

fn potts_chains([columns, levels]: [usize; 2]) -> Result<Named<'static>> {
    let key = Key::new(0, Purpose::Gaps);
    chains(columns, |chain, column| {
        (key.branch(chain as u64).branch(column as u64).0 % levels as u64) as f32
    })
}
