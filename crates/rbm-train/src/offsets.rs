//! What each layer is centered on.

use rbm_kernels::Layer;
use rbm_options::{OptionKind, Value};

/// The mean that a layer's offsets follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Offset {
    /// `0`: the layer is not centered.
    Zero,
    /// `d`: its mean under the data.
    Data,
    /// `m`: its mean under the model.
    Model,
    /// `a`: the average of those two.
    Average,
}

impl Offset {
    const ALL: [Self; 4] = [Self::Zero, Self::Data, Self::Model, Self::Average];

    /// The shares of the data mean and of the model mean.
    pub(crate) fn shares(self) -> [f32; 2] {
        match self {
            Self::Zero => [0.0, 0.0],
            Self::Data => [1.0, 0.0],
            Self::Model => [0.0, 1.0],
            Self::Average => [0.5, 0.5],
        }
    }
}

/// The choice for both layers, written as two letters with the visible layer's first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offsets {
    /// What μ follows.
    pub visible: Offset,
    /// What λ follows.
    pub hidden: Offset,
}

/// The names in the order of [`Offset::ALL`], with the hidden layer changing fastest.
const NAMES: [&str; 16] = [
    "00", "0d", "0m", "0a", "d0", "dd", "dm", "da", "m0", "md", "mm", "ma", "a0", "ad", "am", "aa",
];

impl Offsets {
    /// `00`: the ordinary, uncentered machine.
    pub const NONE: Self = Self { visible: Offset::Zero, hidden: Offset::Zero };
    /// `d0`: only the data is centered (Tang and Sutskever, 2011).
    pub const D0: Self = Self { visible: Offset::Data, hidden: Offset::Zero };
    /// `dd`: both layers are centered on their data means (Montavon and Müller, 2012).
    pub const DD: Self = Self { visible: Offset::Data, hidden: Offset::Data };
    /// `aa`: with `sliding` 1, the enhanced gradient (Cho, Raiko and Ilin, 2011).
    pub const AA: Self = Self { visible: Offset::Average, hidden: Offset::Average };

    pub(crate) fn of(self, layer: Layer) -> Offset {
        match layer {
            Layer::Visible => self.visible,
            Layer::Hidden => self.hidden,
        }
    }
}

impl Value for Offsets {
    const KIND: OptionKind = OptionKind::Choice(&NAMES);

    fn parse(text: &str) -> Result<Self, String> {
        match NAMES.iter().position(|name| name.eq_ignore_ascii_case(text)) {
            Some(at) => Ok(Self { visible: Offset::ALL[at / 4], hidden: Offset::ALL[at % 4] }),
            None => Err("two of 0, d, m and a, such as dd or 00".into()),
        }
    }

    fn show(&self) -> String {
        NAMES[4 * self.visible as usize + self.hidden as usize].into()
    }
}

impl std::fmt::Display for Offsets {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.pad(&self.show())
    }
}
