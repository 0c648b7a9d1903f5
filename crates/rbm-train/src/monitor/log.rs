//! The file to which measurements go as they come: a line for each measured update.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use rbm_core::{Error, Result};
use serde_json::{Map, Value};

use super::measurement::Measurement;

/// What follows a measure's name in the name of its standard error.
const STD_ERROR_SUFFIX: &str = "_std_error";

pub(super) struct Log {
    path: PathBuf,
    file: File,
    /// The columns of a CSV file. JSON Lines has none.
    columns: Option<Vec<String>>,
}

impl Log {
    /// `measures` holds each name, and whether it comes with a standard error.
    pub fn create(path: &Path, measures: &[(&str, bool)]) -> Result<Self> {
        let is_json = path.extension().is_some_and(|extension| {
            ["jsonl", "ndjson", "json"].iter().any(|json| extension.eq_ignore_ascii_case(json))
        });
        let mut columns = vec!["updates".to_owned()];
        for &(name, is_estimate) in measures {
            columns.push(name.into());
            columns.extend(is_estimate.then(|| format!("{name}{STD_ERROR_SUFFIX}")));
        }
        let file = File::create(path).map_err(|cause| cannot_write(path, cause))?;
        Ok(Self { path: path.into(), file, columns: (!is_json).then_some(columns) })
    }

    pub fn write_header(&mut self) -> Result<()> {
        let header = self.columns.as_ref().map(|columns| columns.join(","));
        header.map_or(Ok(()), |line| self.write_line(line))
    }

    pub fn write(&mut self, updates: u64, measurements: &[Measurement]) -> Result<()> {
        let mut row = Map::from_iter([("updates".into(), updates.into())]);
        for Measurement { name, value, std_error, .. } in measurements {
            row.insert((*name).into(), (*value).into());
            row.extend(std_error.map(|error| (format!("{name}{STD_ERROR_SUFFIX}"), error.into())));
        }
        let cell = |column| row.get(column).map(Value::to_string).unwrap_or_default();
        let line = match &self.columns {
            Some(columns) => columns.iter().map(cell).collect::<Vec<_>>().join(","),
            None => Value::Object(row).to_string(),
        };
        self.write_line(line)
    }

    /// One unbuffered write, so that whoever follows the file sees whole lines at once.
    fn write_line(&mut self, line: String) -> Result<()> {
        self.file.write_all((line + "\n").as_bytes()).map_err(|e| cannot_write(&self.path, e))
    }
}

fn cannot_write(path: &Path, cause: std::io::Error) -> Error {
    Error::from(cause).at(format_args!("cannot write {}", path.display()))
}
