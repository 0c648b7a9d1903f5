//! Named fields, and how a result is built of them.

use std::path::PathBuf;

use rbm_data::Dataset;
use rbm_model::Model;

/// A result under the names that the command's `--json` and the other languages give it, with its
/// notes.
#[derive(Clone, Debug, Default)]
pub struct Record {
    pub(crate) entries: Vec<Entry>,
    notes: Vec<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub name: String,
    pub field: Field,
    pub is_printed: bool,
}

/// The value under a name.
#[derive(Clone, Debug)]
pub enum Field {
    /// It does not apply.
    Null,
    /// True or false.
    Boolean(bool),
    /// A count or an identifier.
    Integer(u64),
    /// Any other number.
    Real(f64),
    /// A word or a sentence.
    Text(String),
    /// A file's name, which need not be UTF-8.
    Path(PathBuf),
    /// Fields by place.
    List(Vec<Field>),
    /// Fields by name.
    Object(Record),
    /// An array of f32, which crosses to C in one piece.
    Singles(Vec<f32>),
    /// The same of f64.
    Doubles(Vec<f64>),
    /// Rows.
    Data(Box<Dataset>),
    /// A model.
    Model(Box<Model>),
}

impl Record {
    /// What a person should hear about the result, as sentences whose wording may change.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}

#[doc(hidden)]
impl Record {
    /// Adds a field that the JSON prints, as `null` if it does not apply.
    pub fn with(self, name: &str, value: impl Into<Field>) -> Self {
        self.with_entry(name, value.into(), true)
    }

    /// Adds a field that the JSON leaves out where it does not apply, or is an empty array.
    pub fn if_any(self, name: &str, value: impl Into<Field>) -> Self {
        let field = value.into();
        let is_empty = matches!(&field, Field::Doubles(values) if values.is_empty());
        let is_printed = !is_empty && !matches!(field, Field::Null);
        self.with_entry(name, field, is_printed)
    }

    /// Adds a field that is only fetched by name, such as an array with a value for each row.
    pub fn unprinted(self, name: &str, value: impl Into<Field>) -> Self {
        self.with_entry(name, value.into(), false)
    }

    pub fn with_notes(mut self, notes: impl IntoIterator<Item: Into<String>>) -> Self {
        self.notes.extend(notes.into_iter().map(Into::into));
        self
    }

    fn with_entry(mut self, name: &str, mut field: Field, is_printed: bool) -> Self {
        // Only the outermost record's notes are read.
        if let Field::Object(inner) = &mut field {
            self.notes.append(&mut inner.notes);
        }
        self.entries.push(Entry { name: name.into(), field, is_printed });
        self
    }

    /// The whole result, with its notes as the last field.
    pub fn into_field(self) -> Field {
        let notes = Field::list(self.notes.clone());
        self.with("notes", notes).into()
    }

    pub fn fields(&self) -> impl ExactSizeIterator<Item = (&str, &Field)> {
        self.entries.iter().map(|entry| (entry.name.as_str(), &entry.field))
    }
}

impl Field {
    /// A list of these.
    pub fn list(items: impl IntoIterator<Item: Into<Self>>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }

    /// An object whose names are not known beforehand.
    pub fn object(pairs: impl IntoIterator<Item = (impl AsRef<str>, impl Into<Self>)>) -> Self {
        let add = |record: Record, (name, value): (_, _)| record.with(AsRef::as_ref(&name), value);
        pairs.into_iter().fold(Record::default(), add).into()
    }
}

macro_rules! conversions {
    ($($type:ty => $convert:expr,)+) => {$(
        impl From<$type> for Field {
            fn from(value: $type) -> Self {
                $convert(value)
            }
        }
    )+};
}

conversions! {
    bool => Self::Boolean,
    u64 => Self::Integer,
    usize => |count| Self::Integer(count as u64),
    f64 => Self::Real,
    String => Self::Text,
    &String => |text: &String| Self::Text(text.clone()),
    &str => |text: &str| Self::Text(text.into()),
    PathBuf => Self::Path,
    Record => Self::Object,
    Vec<f32> => Self::Singles,
    Vec<f64> => Self::Doubles,
    Dataset => |data| Self::Data(Box::new(data)),
    Model => |model| Self::Model(Box::new(model)),
}

impl<T: Into<Self>> From<Option<T>> for Field {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}
