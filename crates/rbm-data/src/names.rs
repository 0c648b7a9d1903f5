//! Columns that have names.

use std::collections::HashMap;

use rbm_core::{Result, error};

use crate::{Dataset, Reading, select_columns};

/// The same rows, with a name for each column or with none.
pub fn with_names(mut data: Dataset, names: Vec<String>) -> Dataset {
    data.reading.column_names = names;
    data
}

/// The same rows with their columns in the order of `names`, of which there are none or one for
/// each column. Case does not matter. Without names on both sides, the order stays.
pub fn in_order_of(data: Dataset, names: &[String]) -> Result<Dataset> {
    let own = &data.reading.column_names;
    if own.is_empty() || names.is_empty() || own == names {
        return Ok(data);
    }
    // Columns that share a name keep their order.
    let mut places = HashMap::<String, Vec<usize>>::new();
    for (column, name) in own.iter().enumerate().rev() {
        places.entry(name.to_lowercase()).or_default().push(column);
    }
    let find = |name: &String| {
        places.get_mut(&name.to_lowercase()).and_then(Vec::pop).ok_or_else(|| {
            error!(
                ShapeMismatch,
                "the model's column {name:?} is not in the header; use the names of the training \
                 data, or no header to match the columns by position"
            )
        })
    };
    let order = names.iter().map(find).collect::<Result<Vec<_>>>()?;
    select_columns(&data, &order, Reading { column_names: names.into(), ..data.reading.clone() })
}
