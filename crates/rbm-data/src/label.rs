//! The columns of a file that only name its rows.

/// A column of a file that is no unit, such as an identifier.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Label {
    /// Its place among the file's columns, from 0.
    pub column: usize,
    /// Its name in the header. It is empty if there was no header.
    pub name: String,
    /// Its text in each row.
    pub cells: Vec<String>,
}

/// A label, for the crates that read files.
pub fn label(column: usize, name: String, cells: Vec<String>) -> Label {
    Label { column, name, cells }
}
