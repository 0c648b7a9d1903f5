//! The check of a fit.

use rbm_model::{Fit, Stack};

use crate::record::{Field, Record};

#[doc(hidden)]
impl Record {
    /// The fits of a stack's layers, and nothing else.
    pub fn of_fits(stack: &Stack) -> Self {
        Self::default().with_fits(stack)
    }

    /// A fit that is not good is also a note.
    pub(crate) fn with_fit(self, fit: Option<&Fit>) -> Self {
        self.with("fit", fit.map(of_fit)).with_notes(fit.and_then(|fit| fit.note.as_ref()))
    }

    pub(crate) fn with_fits(self, stack: &Stack) -> Self {
        let fits = stack.layers().iter().map(|model| model.provenance().fit.as_ref());
        let note = |(number, fit): (usize, Option<&Fit>)| {
            Some(format!("layer {number}: {}", fit?.note.as_ref()?))
        };
        let notes = (1..).zip(fits.clone()).filter_map(note);
        self.with("fits", Field::list(fits.map(|fit| fit.map(of_fit)))).with_notes(notes)
    }
}

fn of_fit(fit: &Fit) -> Record {
    Record::default()
        .with("verdict", fit.verdict.to_string())
        .with("log_likelihood", fit.log_likelihood)
        .with("std_error", fit.std_error)
        .with("independent_log_likelihood", fit.independent_log_likelihood)
        .with("mean_rmse", fit.mean_rmse)
        .with("note", fit.note.clone())
}
