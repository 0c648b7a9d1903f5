//! The stored twin of [`rbm_data::Reading`], so that a change there cannot alter a format.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rbm_core::{Result, ensure, error};
use rbm_data::{
    Alignment, Bins, Coding, ColumnKind, FileOptions, Layout, Reading, Scaling, kinds_of,
};
use rbm_options::Value;
use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct StoredReading {
    binarize: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scale: Option<f64>,
    flip: bool,
    image_shape: Option<[usize; 2]>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    column_names: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    coding: Option<String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    own_words: BTreeMap<usize, [String; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    layout: Option<StoredLayout>,
    #[serde(skip_serializing_if = "Option::is_none")]
    array: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    encoding: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    comments: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    keep_blank_rows: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reweight: Option<f64>,
    /// Those of each column, and `None` for a binary one.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    levels: Vec<Option<Vec<String>>>,
    /// The real and binned columns, by their places from 0. Their `levels` are `None`.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    numbers: BTreeMap<usize, StoredNumbers>,
    #[serde(skip_serializing_if = "Option::is_none")]
    alignment: Option<StoredAlignment>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum StoredNumbers {
    Real { center: f64, scale: f64 },
    Binned { edges: Vec<f64>, points: Vec<f64>, range: [f64; 2], is_whole: bool },
}

impl StoredNumbers {
    fn of(kind: &ColumnKind) -> Option<Self> {
        match kind {
            &ColumnKind::Real(Scaling { center, scale }) => Some(Self::Real { center, scale }),
            ColumnKind::Binned(bins) => {
                let (range, is_whole) = bins.limits_of_draws();
                Some(Self::Binned {
                    edges: bins.edges().into(),
                    points: bins.points().into(),
                    range,
                    is_whole,
                })
            }
            ColumnKind::Binary | ColumnKind::Categorical(_) => None,
        }
    }

    fn restore(self) -> Result<ColumnKind> {
        Ok(match self {
            Self::Real { center, scale } => ColumnKind::Real(Scaling { center, scale }),
            Self::Binned { edges, points, range, is_whole } => {
                ColumnKind::Binned(Bins::new(edges, points, range, is_whole)?.into())
            }
        })
    }
}

#[derive(Serialize, Deserialize)]
struct StoredAlignment {
    alphabet: String,
    residues: Vec<Option<u64>>,
}

/// The version of a file with this reading. A reader of version 1 would take levels for bits.
pub(crate) fn version_for(reading: &Reading) -> u64 {
    if reading.kinds.is_empty() { 1 } else { 2 }
}

#[derive(Serialize, Deserialize)]
struct StoredLayout {
    transposed: bool,
    width: usize,
    /// The units' columns, as the start and the end of each run of neighbours.
    units: Vec<[usize; 2]>,
    weights: Option<(usize, String)>,
    first_index: Option<usize>,
}

impl StoredReading {
    pub fn of(reading: &Reading) -> Self {
        let layout = |layout: &Layout| StoredLayout {
            transposed: layout.transposed,
            width: layout.width,
            units: (layout.units.chunk_by(|a, b| a + 1 == *b))
                .map(|run| [run[0], run[0] + run.len()])
                .collect(),
            weights: layout.weights.clone(),
            first_index: layout.first_index,
        };
        let FileOptions { array, encoding, comments, keep_blank_rows } =
            FileOptions::clone(&reading.file);
        Self {
            array,
            encoding,
            comments,
            keep_blank_rows,
            scale: reading.scale,
            binarize: reading.binarize.map(|binarize| binarize.show()),
            flip: reading.flip,
            image_shape: reading.image_shape,
            column_names: reading.column_names.clone(),
            coding: (reading.coding != Coding::Bits).then(|| reading.coding.show()),
            own_words: reading.own_words.clone(),
            layout: reading.layout.as_deref().map(layout),
            reweight: reading.reweight,
            levels: (0..reading.kinds.len()).map(|at| reading.levels(at).map(Vec::from)).collect(),
            numbers: reading
                .kinds
                .iter()
                .enumerate()
                .filter_map(|(at, kind)| Some((at, StoredNumbers::of(kind)?)))
                .collect(),
            alignment: reading.alignment.as_deref().map(|it| StoredAlignment {
                alphabet: it.alphabet.show(),
                residues: it.residues.clone(),
            }),
        }
    }

    pub fn restore(self) -> Result<Reading> {
        let mut reading = Reading::default();
        reading.binarize = word("binarize", self.binarize)?;
        ensure!(
            self.scale.is_none_or(|it| it >= 1.0),
            InvalidData,
            "the model's 'scale' is damaged"
        );
        (reading.scale, reading.flip) = (self.scale, self.flip);
        let Self { array, encoding, comments, keep_blank_rows, .. } = self;
        reading.file = Arc::new(FileOptions { array, encoding, comments, keep_blank_rows });
        reading.image_shape = self.image_shape;
        reading.column_names = self.column_names;
        reading.coding = word("coding", self.coding)?.unwrap_or_default();
        reading.own_words = self.own_words;
        reading.layout = self.layout.map(StoredLayout::restore).transpose()?.map(Arc::new);
        ensure!(
            self.reweight.is_none_or(|it| (0.0..=1.0).contains(&it)),
            InvalidData,
            "the model's 'reweight' is damaged"
        );
        reading.reweight = self.reweight;
        let mut kinds = Vec::from_iter(self.levels.into_iter().map(|levels| {
            levels.map_or(ColumnKind::Binary, |levels| ColumnKind::Categorical(levels.into()))
        }));
        for (column, stored) in self.numbers {
            let place = kinds.get_mut(column).filter(|kind| **kind == ColumnKind::Binary);
            *place.ok_or_else(|| error!(InvalidData, "the model's 'numbers' are damaged"))? =
                stored.restore().map_err(|it| it.at(format_args!("column {}", column + 1)))?;
        }
        reading.kinds = kinds_of(kinds);
        if let Some(StoredAlignment { alphabet, residues }) = self.alignment {
            let alphabet = word("alphabet", Some(alphabet))?;
            reading.alignment = alphabet.map(|alphabet| Arc::new(Alignment { alphabet, residues }));
        }
        Ok(reading)
    }
}

impl StoredLayout {
    fn restore(self) -> Result<Layout> {
        let Self { transposed, width, units, weights, first_index } = self;
        rbm_data::check_columns(width)?;
        let units = units.iter().flat_map(|&[start, end]| start..end);
        let units: Vec<usize> = units.take(width + 1).collect();
        let used: BTreeSet<usize> =
            units.iter().chain(weights.iter().map(|it| &it.0)).copied().collect();
        ensure!(
            used.len() == units.len() + usize::from(weights.is_some())
                && used.last() < Some(&width)
                && first_index <= Some(1),
            InvalidData,
            "the model's 'layout' is damaged"
        );
        Ok(Layout { transposed, width, units, weights, first_index })
    }
}

fn word<T: Value>(key: &str, word: Option<String>) -> Result<Option<T>> {
    let parse = |word: String| {
        T::parse(&word).map_err(|expected| {
            error!(InvalidData, "the model's '{key}' must be {expected}, not {word:?}")
        })
    };
    word.map(parse).transpose()
}
