//! The seeds with which every cell is run.

use std::collections::HashSet;

use rbm_core::{Result, ensure, error};

/// Either a number of consecutive seeds, or a list.
#[derive(Clone, Debug)]
pub(crate) struct Seeds {
    first: Option<u64>,
    count: u64,
    list: Vec<u64>,
}

impl Default for Seeds {
    fn default() -> Self {
        Self { first: None, count: 1, list: Vec::new() }
    }
}

impl Seeds {
    pub fn set_first(&mut self, text: &str) -> Result<()> {
        ensure!(self.list.is_empty(), InvalidOption, "{}", BOTH);
        self.first = Some(whole_number("seed", text)?);
        Ok(())
    }

    pub fn set_count(&mut self, text: &str) -> Result<()> {
        let count = whole_number("seeds", text)?;
        ensure!(count > 0, InvalidOption, "'seeds' must be at least 1");
        (self.count, self.list) = (count, Vec::new());
        Ok(())
    }

    pub fn set_list(&mut self, texts: &[String]) -> Result<()> {
        ensure!(self.first.is_none(), InvalidOption, "{}", BOTH);
        ensure!(!texts.is_empty(), InvalidOption, "'seeds' is empty");
        let list: Vec<u64> =
            texts.iter().map(|text| whole_number("seeds", text)).collect::<Result<_>>()?;
        let mut seen = HashSet::new();
        if let Some(seed) = list.iter().find(|seed| !seen.insert(**seed)) {
            return Err(error!(InvalidOption, "'seeds' has {seed} twice"));
        }
        (self.count, self.list) = (list.len() as u64, list);
        Ok(())
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    pub fn all(&self) -> Vec<u64> {
        if !self.list.is_empty() {
            return self.list.clone();
        }
        (0..self.count).map(|step| self.first.unwrap_or(0).wrapping_add(step)).collect()
    }
}

const BOTH: &str =
    "'seed' is the first of a number of 'seeds', so it cannot go with a list of them";

fn whole_number(key: &str, text: &str) -> Result<u64> {
    let wrong =
        |_| error!(InvalidOption, "'{key}' must be a whole number, zero or more, not '{text}'");
    text.trim().parse().map_err(wrong)
}
