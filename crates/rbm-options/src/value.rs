//! The types that an option can have, and their spelling as text.

/// What an option's text must spell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OptionKind {
    /// `true` or `false`; also `on` or `off`.
    Switch,
    /// A whole number, zero or more.
    Integer,
    /// A finite number.
    Real,
    /// One of these words.
    Choice(&'static [&'static str]),
    /// Text of a form that the option's help describes.
    Text,
}

/// A type that an option can have.
pub trait Value: Sized {
    /// What its text must spell.
    const KIND: OptionKind;

    /// Reads the value, or says what was expected.
    fn parse(text: &str) -> Result<Self, String>;

    /// The text that [`parse`](Self::parse) reads back.
    fn show(&self) -> String;

    /// The value as a number, if a range can apply to it.
    fn number(&self) -> Option<f64> {
        None
    }
}

impl Value for bool {
    const KIND: OptionKind = OptionKind::Switch;

    fn parse(text: &str) -> Result<Self, String> {
        match text.to_ascii_lowercase().as_str() {
            "true" | "on" | "1" => Ok(true),
            "false" | "off" | "0" => Ok(false),
            _ => Err("true or false".into()),
        }
    }

    fn show(&self) -> String {
        self.to_string()
    }
}

impl Value for String {
    const KIND: OptionKind = OptionKind::Text;

    fn parse(text: &str) -> Result<Self, String> {
        Ok(text.into())
    }

    fn show(&self) -> String {
        self.clone()
    }
}

/// A height and a width.
impl Value for [usize; 2] {
    const KIND: OptionKind = OptionKind::Text;

    fn parse(text: &str) -> Result<Self, String> {
        let side = |text: &str| text.trim().parse().ok();
        let sides = text.split_once(['x', 'X', '×', ',']).and_then(|(a, b)| side(a).zip(side(b)));
        sides.map(Into::into).ok_or_else(|| "a height and a width, such as 28x28".into())
    }

    fn show(&self) -> String {
        format!("{}x{}", self[0], self[1])
    }
}

/// Whole numbers, with commas between.
impl Value for Vec<u64> {
    const KIND: OptionKind = OptionKind::Text;

    fn parse(text: &str) -> Result<Self, String> {
        let numbers = text.split(',').map(|number| number.trim().parse());
        numbers.collect::<Result<_, _>>().map_err(|_| "whole numbers with commas between".into())
    }

    fn show(&self) -> String {
        self.iter().map(u64::to_string).collect::<Vec<_>>().join(",")
    }
}

macro_rules! numbers {
    ($($type:ty: $kind:ident, $expected:literal;)+) => {$(
        impl Value for $type {
            const KIND: OptionKind = OptionKind::$kind;

            fn parse(text: &str) -> Result<Self, String> {
                text.parse().map_err(|_| $expected.into())
            }

            fn show(&self) -> String {
                self.to_string()
            }

            fn number(&self) -> Option<f64> {
                Some(*self as f64)
            }
        }
    )+};
}

numbers! {
    u64: Integer, "a whole number, zero or more";
    usize: Integer, "a whole number, zero or more";
    f64: Real, "a number";
}

/// `None`, spelt `auto`, leaves the choice to the library.
impl<T: Value> Value for Option<T> {
    const KIND: OptionKind = T::KIND;

    fn parse(text: &str) -> Result<Self, String> {
        if text.eq_ignore_ascii_case("auto") { Ok(None) } else { T::parse(text).map(Some) }
    }

    fn show(&self) -> String {
        self.as_ref().map_or_else(|| "auto".into(), T::show)
    }

    fn number(&self) -> Option<f64> {
        self.as_ref().and_then(T::number)
    }
}
