//! How one number is stored.

use rbm_core::Result;

use super::values::Values;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    /// Anything but zero is true.
    Truth,
    Signed,
    Unsigned,
    /// IEEE 754.
    Float,
}

#[derive(Clone, Copy)]
pub(crate) struct Element {
    kind: Kind,
    bytes: usize,
    is_big_endian: bool,
}

impl Element {
    /// `None` if numbers of this kind and size cannot be read.
    pub fn new(kind: Kind, bytes: usize, is_big_endian: bool) -> Option<Self> {
        let sizes: &[usize] = match kind {
            Kind::Truth => &[1],
            Kind::Signed | Kind::Unsigned => &[1, 2, 4, 8],
            Kind::Float => &[2, 4, 8],
        };
        sizes.contains(&bytes).then_some(Self { kind, bytes, is_big_endian })
    }

    pub fn bytes(self) -> usize {
        self.bytes
    }

    pub fn is_unsigned_byte(self) -> bool {
        (self.kind, self.bytes) == (Kind::Unsigned, 1)
    }

    /// Appends the numbers that `stored` holds.
    pub fn decode(self, stored: &[u8], values: &mut Values) -> Result<()> {
        const BLOCK_BYTES: usize = 1 << 15;
        stored.chunks(BLOCK_BYTES).try_for_each(|block| {
            values.extend(&match (self.kind, self.bytes) {
                (Kind::Truth, _) => self.each(block, |[byte]| f64::from(byte != 0)),
                (Kind::Signed, 1) => self.each(block, |x| i8::from_le_bytes(x).into()),
                (Kind::Signed, 2) => self.each(block, |x| i16::from_le_bytes(x).into()),
                (Kind::Signed, 4) => self.each(block, |x| i32::from_le_bytes(x).into()),
                (Kind::Signed, _) => self.each(block, |x| i64::from_le_bytes(x) as f64),
                (Kind::Unsigned, 1) => self.each(block, |x| u8::from_le_bytes(x).into()),
                (Kind::Unsigned, 2) => self.each(block, |x| u16::from_le_bytes(x).into()),
                (Kind::Unsigned, 4) => self.each(block, |x| u32::from_le_bytes(x).into()),
                (Kind::Unsigned, _) => self.each(block, |x| u64::from_le_bytes(x) as f64),
                (Kind::Float, 2) => self.each(block, |x| npyz::half::f16::from_le_bytes(x).into()),
                (Kind::Float, 4) => self.each(block, |x| f32::from_le_bytes(x).into()),
                (Kind::Float, _) => self.each(block, f64::from_le_bytes),
            })
        })
    }

    fn each<const N: usize>(self, block: &[u8], of: impl Fn([u8; N]) -> f64) -> Vec<f64> {
        let number = |mut bytes: [u8; N]| {
            if self.is_big_endian {
                bytes.reverse();
            }
            of(bytes)
        };
        block.as_chunks().0.iter().copied().map(number).collect()
    }
}
