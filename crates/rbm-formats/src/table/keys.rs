//! The cells of a column that has too many distinct ones for two bits.

use rbm_core::{Result, filled, reserve};

/// The bits of a number, or what stands for a spelling.
pub(super) type Key = u64;

/// A key for each row.
#[derive(Clone, Default)]
pub(super) struct Keys {
    /// The distinct ones if there are `places`, and otherwise that of every row.
    listed: Vec<Key>,
    /// The place among those of each row's.
    places: Option<Vec<u8>>,
}

impl Keys {
    /// Keys that take a byte a row, for as long as a byte can tell them apart.
    pub fn in_bytes() -> Self {
        Self { listed: Vec::new(), places: Some(Vec::new()) }
    }

    pub fn is_in_bytes(&self) -> bool {
        self.places.is_some()
    }

    pub fn is_empty(&self) -> bool {
        self.listed.is_empty()
    }

    /// The keys in the order of their first rows, with or without their repeats.
    pub fn listed(&self) -> &[Key] {
        &self.listed
    }

    /// The place of a row's key among the [`listed`](Self::listed) ones.
    #[inline]
    pub fn place(&self, row: usize) -> usize {
        self.places.as_ref().map_or(row, |places| places[row].into())
    }

    pub fn push(&mut self, key: Key) -> Result<()> {
        let Self { listed, places } = self;
        if let Some(bytes) = places {
            let found = listed.iter().position(|&it| it == key);
            if let Ok(place) = u8::try_from(found.unwrap_or(listed.len())) {
                reserve(bytes, 1, 1)?;
                bytes.push(place);
                if found.is_some() {
                    return Ok(());
                }
            } else {
                let mut all = filled(0, bytes.len(), 1)?;
                all.iter_mut().zip(&*bytes).for_each(|(it, &at)| *it = listed[usize::from(at)]);
                (*listed, *places) = (all, None);
            }
        }
        reserve(listed, 1, 1)?;
        listed.push(key);
        Ok(())
    }
}
