//! Records as JSON.

use serde_json::{Map, Value};

use crate::record::{Field, Record};

impl Record {
    /// One object, as the command prints it with `--json`. A number that is not finite is `null`.
    pub fn to_json(&self) -> String {
        let mut object = object_of(self);
        object.insert("notes".into(), self.notes().into());
        Value::Object(object).to_string()
    }
}

impl Field {
    /// This field as JSON, without the parts that are only fetched by name.
    pub fn to_json(&self) -> String {
        value_of(self).to_string()
    }
}

fn object_of(record: &Record) -> Map<String, Value> {
    let printed = record.entries.iter().filter(|entry| entry.is_printed);
    printed.map(|entry| (entry.name.clone(), value_of(&entry.field))).collect()
}

fn value_of(field: &Field) -> Value {
    match field {
        Field::Null | Field::Data(_) | Field::Model(_) => Value::Null,
        Field::Boolean(truth) => (*truth).into(),
        Field::Integer(number) => (*number).into(),
        Field::Real(number) => (*number).into(),
        Field::Text(text) => text.as_str().into(),
        Field::Path(path) => path.to_string_lossy().into(),
        Field::List(items) => items.iter().map(value_of).collect(),
        Field::Object(record) => object_of(record).into(),
        Field::Singles(values) => values.as_slice().into(),
        Field::Doubles(values) => values.as_slice().into(),
    }
}
