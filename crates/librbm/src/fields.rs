//! A record's fields by their paths, and its texts as C strings.

use std::collections::HashMap;
use std::ffi::{CString, c_char};

use rbm::Record;
use rbm_results::Field;

use crate::failure::{Result, refuse};
use crate::strings::c_string;

pub struct Fields {
    root: Field,
    /// Every name and text under `root`, for C to point to.
    texts: HashMap<Vec<u8>, CString>,
}

impl Fields {
    pub fn new(record: Record) -> Self {
        let (root, mut texts) = (record.into_field(), HashMap::new());
        collect_texts("", &root, &mut texts);
        Self { root, texts }
    }

    /// The field at `path`, and its own name.
    pub fn find(&self, path: &str) -> Result<(&str, &Field)> {
        let mut found = ("", &self.root);
        for step in path.split('/').filter(|step| !step.is_empty()) {
            let next = match (step.parse(), found.1) {
                (Ok(index), field) => item_of(field, index),
                (_, Field::Object(record)) => record.fields().find(|(name, _)| *name == step),
                _ => None,
            };
            let Some(next) = next else {
                refuse!(RBM_ERROR_INVALID_ARGUMENT, "path is '{path}', and there is no '{step}'")
            };
            found = next;
        }
        Ok(found)
    }

    /// A name or a text of one of these fields.
    pub fn lend(&self, text: &[u8]) -> *const c_char {
        self.texts[text].as_ptr()
    }
}

pub fn text_of(field: &Field) -> Option<&[u8]> {
    match field {
        Field::Text(text) => Some(text.as_bytes()),
        Field::Path(path) => Some(path.as_os_str().as_encoded_bytes()),
        _ => None,
    }
}

fn item_of(field: &Field, index: usize) -> Option<(&str, &Field)> {
    match field {
        Field::List(items) => Some(("", items.get(index)?)),
        Field::Object(record) => record.fields().nth(index),
        _ => None,
    }
}

fn collect_texts(name: &str, field: &Field, texts: &mut HashMap<Vec<u8>, CString>) {
    for text in [name.as_bytes()].into_iter().chain(text_of(field)) {
        if !texts.contains_key(text) {
            texts.insert(text.into(), c_string(text));
        }
    }
    for (name, item) in (0..).map_while(|index| item_of(field, index)) {
        collect_texts(name, item, texts);
    }
}
