//! Access by name to a struct of options.

use std::ops::RangeInclusive;

use rbm_core::{Error, Result, error};

use crate::{OptionKind, Value};

/// The description of one option.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct OptionInfo {
    /// The name, as in a flag, a study file or C.
    pub name: &'static str,
    /// What it does.
    pub help: String,
    /// What its text must spell. Where the default is `auto`, that word is accepted too.
    pub kind: OptionKind,
    /// The default, as text.
    pub default: String,
    /// The least and the greatest value of a number, if it is bounded.
    pub range: Option<RangeInclusive<f64>>,
}

/// A struct of options, which can also be set, read and listed by name.
///
/// The library's option structs implement this trait. It is not meant for other types.
pub trait Options: Clone + Default {
    /// Shows `visitor` every field, those of nested groups included.
    #[doc(hidden)]
    fn visit(&mut self, visitor: &mut dyn FnMut(Field<'_>));

    /// Describes every option.
    fn list() -> Vec<OptionInfo> {
        let mut all = Vec::<OptionInfo>::new();
        Self::default().visit(&mut |field| {
            if all.iter().all(|known| known.name != field.name) {
                all.push(field.describe());
            }
        });
        all
    }

    /// Sets an option from text. `_` may stand for `-` in its name. An error changes nothing.
    fn set(&mut self, name: &str, text: &str) -> Result<()> {
        let (wanted, mut changed, mut outcome) = (name.replace('_', "-"), self.clone(), None);
        // Two nested groups may share an option, such as the seed: both take the value.
        changed.visit(&mut |mut field| {
            if field.name == wanted {
                outcome = Some(field.set(text));
            }
        });
        outcome.ok_or_else(|| unknown::<Self>(name))??;
        *self = changed;
        Ok(())
    }

    /// An option's value, as the text that [`set`](Self::set) reads.
    fn get(&self, name: &str) -> Result<String> {
        let wanted = name.replace('_', "-");
        let found = self.values().into_iter().find(|(name, _)| *name == wanted);
        found.map(|(_, text)| text).ok_or_else(|| unknown::<Self>(name))
    }

    /// Every option's name and value.
    fn values(&self) -> Vec<(&'static str, String)> {
        let mut all = Vec::new();
        self.clone().visit(&mut |field| {
            if all.iter().all(|(name, _)| *name != field.name) {
                all.push((field.name, field.slot.show()));
            }
        });
        all
    }

    /// Checks that every value is in its range. Each call that takes options does this first.
    fn check(&self) -> Result<()> {
        let mut outcome = Ok(());
        self.clone().visit(&mut |field| {
            if outcome.is_ok() {
                outcome = field.check();
            }
        });
        outcome
    }
}

fn unknown<O: Options>(name: &str) -> Error {
    let hint = nearest(name, O::list().iter().map(|option| option.name)).unwrap_or_default();
    error!(InvalidOption, "there is no option '{name}'; the nearest is '{hint}'")
}

/// The candidate whose spelling is most like `word`.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let likeness = |candidate: &str| strsim::jaro_winkler(word, candidate);
    candidates.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}

/// One field of an options struct, with its declaration.
pub struct Field<'a> {
    name: &'static str,
    help: &'static str,
    kind: OptionKind,
    range: Option<RangeInclusive<f64>>,
    units: &'static [(&'static str, f64)],
    slot: &'a mut dyn Slot,
}

impl<'a> Field<'a> {
    /// Used by [`options!`](crate::options).
    pub fn new<T: Value>(
        name: &'static str,
        help: &'static str,
        range: Option<RangeInclusive<f64>>,
        slot: &'a mut T,
    ) -> Self {
        Self { name, help, kind: T::KIND, range, units: &[], slot }
    }

    /// Lets a number end in one of these words, which multiplies it.
    #[must_use]
    pub fn with_units(self, units: &'static [(&'static str, f64)]) -> Self {
        Self { units, ..self }
    }

    fn describe(self) -> OptionInfo {
        let Self { name, kind, range, .. } = self;
        let help = self.help.trim().replace('`', "");
        OptionInfo { name, help, kind, default: self.slot.show(), range }
    }

    fn set(&mut self, text: &str) -> Result<()> {
        let scaled = self.units.iter().find_map(|(unit, size)| {
            let number: f64 = text.trim().strip_suffix(unit)?.trim_end().parse().ok()?;
            Some((number * size).to_string())
        });
        self.slot.set(scaled.as_deref().unwrap_or(text.trim())).map_err(|mut expected| {
            if !self.units.is_empty() {
                let units: Vec<_> = self.units.iter().map(|(unit, _)| *unit).collect();
                expected += &format!(", alone or followed by one of {}", units.join(", "));
            }
            error!(InvalidOption, "option '{}' must be {expected}, not '{text}'", self.name)
        })?;
        self.check()
    }

    fn check(&self) -> Result<()> {
        let Some(number) = self.slot.number() else { return Ok(()) };
        let expected = match &self.range {
            _ if !number.is_finite() => "finite".into(),
            Some(range) if range.contains(&number) => return Ok(()),
            Some(range) if range.end().is_infinite() => format!("at least {}", range.start()),
            Some(range) => format!("between {} and {}", range.start(), range.end()),
            None => return Ok(()),
        };
        let (name, value) = (self.name, self.slot.show());
        Err(error!(InvalidOption, "option '{name}' must be {expected}, not {value}"))
    }
}

/// A [`Value`] with its type erased.
trait Slot {
    fn set(&mut self, text: &str) -> Result<(), String>;
    fn show(&self) -> String;
    fn number(&self) -> Option<f64>;
}

impl<T: Value> Slot for T {
    fn set(&mut self, text: &str) -> Result<(), String> {
        T::parse(text).map(|value| *self = value)
    }

    fn show(&self) -> String {
        Value::show(self)
    }

    fn number(&self) -> Option<f64> {
        Value::number(self)
    }
}
