//! What every file of named arrays gives to its reader.

use std::panic::{AssertUnwindSafe, catch_unwind};

use rbm_core::{Result, error};

use super::array::Array;

/// A file of named arrays.
pub(crate) trait Archive {
    /// The name and shape of each array of numbers.
    fn entries(&self) -> &[(String, Vec<usize>)];
    /// One of those, or another that the file [`has`](Self::has).
    fn array(&mut self, name: &str) -> Result<Array>;

    /// The name of each other member, and what it is.
    fn others(&self) -> &[(String, String)] {
        &[]
    }

    /// A string that the file holds, if it can hold any.
    fn text(&self, _name: &str) -> Option<String> {
        None
    }

    /// Whether an array of numbers goes by this name. A link does, though it is no entry.
    fn has(&self, name: &str) -> bool {
        self.entries().iter().any(|entry| entry.0 == name)
    }
}

/// An archive whose parser, which is not ours, gives an error where it would panic.
pub(super) struct Guarded<A>(A);

impl<A: Archive + 'static> Guarded<A> {
    pub fn open(open: impl FnOnce() -> Result<A>) -> Result<Box<dyn Archive>> {
        Ok(Box::new(Self(without_panic(open)??)))
    }
}

/// What another crate's parser gives, or an error where it would panic.
pub(crate) fn without_panic<T>(parse: impl FnOnce() -> T) -> Result<T> {
    catch_unwind(AssertUnwindSafe(parse)).map_err(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str);
        let cause = cause.or(panic.downcast_ref().copied()).unwrap_or("no cause is known");
        error!(InvalidData, "the file cannot be read, and may be damaged: {cause}")
    })
}

impl<A: Archive> Archive for Guarded<A> {
    fn entries(&self) -> &[(String, Vec<usize>)] {
        self.0.entries()
    }

    fn array(&mut self, name: &str) -> Result<Array> {
        without_panic(|| self.0.array(name))?
    }

    fn others(&self) -> &[(String, String)] {
        self.0.others()
    }

    fn text(&self, name: &str) -> Option<String> {
        without_panic(|| self.0.text(name)).ok()?
    }

    fn has(&self, name: &str) -> bool {
        without_panic(|| self.0.has(name)).unwrap_or(false)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Panicking;

    impl Archive for Panicking {
        fn entries(&self) -> &[(String, Vec<usize>)] {
            &[]
        }

        fn array(&mut self, name: &str) -> Result<Array> {
            panic!("no {name}")
        }
    }

    #[test]
    fn a_panic_of_a_parser_is_an_error() {
        let error = Guarded::<Panicking>::open(|| panic!("no start")).err().unwrap();
        assert!(error.to_string().ends_with("may be damaged: no start"));
        let error = Guarded::open(|| Ok(Panicking)).unwrap().array("x").err().unwrap();
        assert!(error.to_string().ends_with("may be damaged: no x"));
    }
}
