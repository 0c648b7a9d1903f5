//! What every file of named arrays gives to its reader, and takes from its writer.

use rbm_core::Result;

use super::array::Array;

/// A file of named arrays.
pub(crate) trait Archive {
    /// The name and shape of each array of numbers.
    fn entries(&self) -> &[(String, Vec<usize>)];
    /// One of those.
    fn array(&mut self, name: &str) -> Result<Array>;

    /// A string that the file holds, if it can hold any.
    fn text(&self, _name: &str) -> Option<String> {
        None
    }

    fn has(&self, name: &str) -> bool {
        self.entries().iter().any(|entry| entry.0 == name)
    }
}

/// An array to be written: its name, its shape, and its values with the last axis fastest.
pub(crate) struct Named<'a> {
    pub name: &'a str,
    pub shape: Vec<usize>,
    pub values: Written,
}

/// The types that we write.
pub(crate) enum Written {
    Bytes(Vec<i8>),
    Singles(Vec<f32>),
    Doubles(Vec<f64>),
}
