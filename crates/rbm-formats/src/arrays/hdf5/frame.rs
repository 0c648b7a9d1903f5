//! A DataFrame as pandas' `to_hdf` stores it.
//!
//! In the fixed format it is a group. `axis0` names the columns in their order, and `axis1` the rows.
//! The columns of one type are the matrix `blockN_values`, and `blockN_items` names them.

use std::collections::HashMap;

use hdf5_pure::{AttrValue, DType, Dataset, Group};
use rbm_core::{Error, Result, ensure, error};

use super::failure::failed;
use super::numbers::{self, is_bytes, other_kind, strings_of, written_values_of};
use crate::arrays::array::index_of;
use crate::arrays::{Array, Order, Values};

/// The rows and columns of the frame that a group is. A length that cannot be told is given as 2,
/// so that the frame is never passed over for another array.
pub(super) fn shape_of(group: &Group) -> Option<[usize; 2]> {
    let attributes = group.attrs().ok()?;
    let kind = attributes.get("pandas_type")?.as_str()?;
    let length = |name: &str| numbers::shape_of(&group.dataset(name).ok()?).ok()?.first().copied();
    let axis = |name: &str| length(name).or_else(|| length(&format!("{name}_label0")));
    let rows = axis("axis1").or_else(|| length("table"));
    (kind == "frame" || kind.ends_with("_table"))
        .then(|| [rows, axis("axis0")].map(|it| it.unwrap_or(2)))
}

fn damaged() -> Error {
    error!(InvalidData, "the DataFrame is damaged: its blocks do not make up its columns")
}

struct Frame<'a> {
    group: &'a Group,
    attributes: HashMap<String, AttrValue>,
    file_bytes: u64,
}

pub(super) fn read(group: &Group, file_bytes: u64) -> Result<Array> {
    let frame = Frame { group, attributes: group.attrs().map_err(failed)?, file_bytes };
    ensure!(
        frame.attributes.get("pandas_type").and_then(AttrValue::as_str) == Some("frame"),
        InvalidData,
        "pandas' format \"table\" cannot be read; save it with format=\"fixed\", or with to_csv"
    );
    let names = frame.labels("axis0")?;
    let (mut blocks, mut places, mut are_bytes) = (Vec::new(), HashMap::new(), true);
    for number in 0..frame.count("nblocks")? {
        let items = frame.labels(&format!("block{number}_items"))?;
        let block = frame.member(&format!("block{number}_values"))?;
        are_bytes &= is_bytes(&block);
        blocks.push((frame.block(&block, &items)?, items.len()));
        for (column, name) in items.into_iter().enumerate() {
            if places.insert(name, (blocks.len() - 1, column)).is_some() {
                return Err(damaged());
            }
        }
    }
    let rows = blocks.first().map_or(0, |(values, width)| values.len() / width);
    if places.len() != names.len() || blocks.iter().any(|(it, width)| it.len() != rows * width) {
        return Err(damaged());
    }
    let (mut values, mut piece) = (Values::new(), Vec::new());
    for name in &names {
        let (block, column) = places.remove(name).ok_or_else(damaged)?;
        let (block, width) = &blocks[block];
        let mut cells = (0..rows).map(|row| block.get(row * width + column));
        while cells.len() > 0 {
            piece.clear();
            piece.extend(cells.by_ref().take(1 << 12));
            values.extend(&piece)?;
        }
    }
    let mut array = Array::dense(vec![rows, names.len()], Order::Columns, values, are_bytes)?;
    // pandas numbers the columns of a frame that was given no names.
    if !names.iter().enumerate().all(|(at, name)| *name == at.to_string()) {
        array.names = names;
    }
    Ok(array)
}

impl Frame<'_> {
    fn member(&self, name: &str) -> Result<Dataset> {
        self.group.dataset(name).map_err(failed)
    }

    fn count(&self, name: &str) -> Result<u64> {
        self.attributes.get(name).and_then(AttrValue::as_u64).ok_or_else(damaged)
    }

    /// A block's values, row after row.
    fn block(&self, block: &Dataset, items: &[String]) -> Result<Values> {
        let attributes = block.attrs().map_err(failed)?;
        let first = items.first().ok_or_else(damaged)?;
        ensure!(!attributes.contains_key("shape"), InvalidData, "the DataFrame has no rows");
        ensure!(
            other_kind(block)?.is_none() && !attributes.contains_key("value_type"),
            InvalidData,
            "the DataFrame's column {first:?} holds text, dates or other objects, which cannot be \
             read from HDF5; leave such columns out, or save it with to_csv"
        );
        match numbers::shape_of(block)?[..] {
            [_, width] if width == items.len() => written_values_of(block, self.file_bytes),
            _ => Err(damaged()),
        }
    }

    /// The names in an index. Those of several levels are joined by a slash.
    fn labels(&self, index: &str) -> Result<Vec<String>> {
        let variety = self.attributes.get(&format!("{index}_variety"));
        if variety.and_then(AttrValue::as_str) != Some("multi") {
            return self.words(index);
        }
        let mut names: Vec<String> = Vec::new();
        for level in 0..self.count(&format!("{index}_nlevels"))? {
            let words = self.words(&format!("{index}_level{level}"))?;
            let codes = written_values_of(
                &self.member(&format!("{index}_label{level}"))?,
                self.file_bytes,
            )?;
            rbm_data::check_columns(codes.len())?;
            names.resize(codes.len(), String::new());
            for (name, code) in names.iter_mut().zip(codes.iter()) {
                name.push_str(if level == 0 { "" } else { "/" });
                name.push_str(words.get(index_of(code)?).ok_or_else(damaged)?);
            }
        }
        Ok(names)
    }

    fn words(&self, name: &str) -> Result<Vec<String>> {
        let member = self.member(name)?;
        if member.dtype().map_err(failed)? == DType::String {
            return strings_of(&member, self.file_bytes);
        }
        ensure!(
            other_kind(&member)?.is_none(),
            InvalidData,
            "the DataFrame's column names are pickled objects; make them all strings"
        );
        let numbers = written_values_of(&member, self.file_bytes)?;
        rbm_data::check_columns(numbers.len())?;
        Ok(numbers.iter().map(|number| number.to_string()).collect())
    }
}
