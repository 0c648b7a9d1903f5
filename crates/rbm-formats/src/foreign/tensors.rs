//! A safetensors file that another program wrote: three tensors, and none of librbm's metadata.

use rbm_core::{Result, error};
use rbm_model::Model;
use safetensors::{Dtype, SafeTensors};

use super::layouts::NUMPY;
use super::{LoadOptions, model_in};
use crate::arrays::{Archive, Array, Element, Kind, Order, Values};
use crate::model_file;

struct Tensors<'a> {
    file: SafeTensors<'a>,
    entries: Vec<(String, Vec<usize>)>,
}

/// The model in these bytes, unless they are for the reader of librbm's own files.
pub(crate) fn model_of_tensors(bytes: &[u8], options: &LoadOptions) -> Result<Option<Model>> {
    if model_file::metadata(bytes)?.is_some() {
        return Ok(None);
    }
    let file = SafeTensors::deserialize(bytes).map_err(model_file::damaged)?;
    if file.names().iter().any(|name| ["visible_offset", "hidden_offset"].contains(name)) {
        return Ok(None);
    }
    let entry = |name: &str| Some((name.into(), file.tensor(name).ok()?.shape().into()));
    let entries = NUMPY.into_iter().filter_map(entry).collect();
    model_in(&mut Tensors { file, entries }, options)
}

impl Archive for Tensors<'_> {
    fn entries(&self) -> &[(String, Vec<usize>)] {
        &self.entries
    }

    fn array(&mut self, name: &str) -> Result<Array> {
        let tensor = self.file.tensor(name).map_err(model_file::damaged)?;
        let (dtype, mut values) = (tensor.dtype(), Values::new());
        Element::new(Kind::Float, dtype.bitsize() / 8, false)
            .filter(|_| matches!(dtype, Dtype::F16 | Dtype::F32 | Dtype::F64))
            .ok_or_else(|| error!(InvalidData, "it must be F16, F32 or F64, not {dtype}"))?
            .decode(tensor.data(), &mut values)?;
        Array::dense(tensor.shape().into(), Order::Rows, values, false)
    }
}
