//! One declaration gives an option its name, default, range and help.

use rbm_core::ErrorKind;
use rbm_options::{OptionKind, Options, RunOptions, choices, options};

choices! {
    /// A flour.
    enum Flour {
        Rye = "rye",
        WholeWheat = "whole-wheat",
    }
}

options! {
    struct Oven {
        /// Degrees, or `auto`.
        /// Never cold.
        "oven.heat" heat: Option<f64> = None, in 50.0..=300.0;
    }
    groups {
        run: RunOptions,
    }
}

options! {
    struct Baking {
        /// How many.
        "loaf-count" loaves: usize = 2, in 1.0..=f64::INFINITY;
        /// Grams.
        "salt" salt: f64 = 0.1;
        /// Which.
        "flour" flour: Flour = Flour::Rye;
        /// Whether.
        "slice" slice: bool = false;
    }
    groups {
        oven: Oven,
        run: RunOptions,
    }
}

#[test]
fn the_list_describes_each_option_once() {
    let list = Baking::list();
    let names: Vec<_> = list.iter().map(|option| option.name).collect();
    assert_eq!(names[..6], ["loaf-count", "salt", "flour", "slice", "oven.heat", "seed"]);
    assert_eq!(names.len(), 5 + RunOptions::list().len());
    assert_eq!(list[2].kind, OptionKind::Choice(&["rye", "whole-wheat"]));
    let heat = &list[4];
    assert_eq!((&*heat.help, &*heat.default), ("Degrees, or auto. Never cold.", "auto"));
    assert_eq!((heat.kind, &heat.range), (OptionKind::Real, &Some(50.0..=300.0)));
}

#[test]
fn text_sets_the_typed_field_and_reads_back() {
    let mut baking = Baking::default();
    for (name, text) in [
        ("loaf_count", " 3 "),
        ("salt", "1e-7"),
        ("flour", "Whole-Wheat"),
        ("slice", "ON"),
        ("oven.heat", "300"),
        ("seed", "18446744073709551615"),
    ] {
        baking.set(name, text).unwrap();
    }
    let Baking { loaves, salt, flour, slice, .. } = baking;
    assert_eq!((loaves, salt, flour, slice), (3, 1e-7, Flour::WholeWheat, true));
    assert_eq!((baking.run.seed, baking.oven.run.seed), (u64::MAX, u64::MAX));
    assert_eq!(baking.get("loaf_count").unwrap(), "3");

    let mut copy = Baking::default();
    baking.values().iter().for_each(|(name, text)| copy.set(name, text).unwrap());
    assert_eq!(copy, baking);
    copy.set("oven.heat", "auto").unwrap();
    assert_eq!((baking.oven.heat, copy.oven.heat), (Some(300.0), None));
}

#[test]
fn a_bad_value_says_what_was_expected_and_changes_nothing() {
    let mut baking = Baking::default();
    for (name, text, message) in [
        ("loaf-count", "0", "option 'loaf-count' must be at least 1, not 0"),
        ("loaf-count", "-1", "must be a whole number, zero or more, not '-1'"),
        ("salt", "nan", "must be finite, not NaN"),
        ("salt", "auto", "must be a number, not 'auto'"),
        ("oven.heat", "301", "must be between 50 and 300, not 301"),
        ("flour", "oat", "must be one of rye, whole-wheat, not 'oat'"),
        ("slice", "", "must be true or false, not ''"),
        ("flower", "rye", "there is no option 'flower'; the nearest is 'flour'"),
    ] {
        let error = baking.set(name, text).unwrap_err();
        assert!(error.to_string().ends_with(message), "{error}");
        assert_eq!((error.kind(), &baking), (ErrorKind::InvalidOption, &Baking::default()));
    }
}

#[test]
fn a_field_that_was_set_directly_is_checked() {
    let mut baking = Baking::default();
    baking.check().unwrap();
    baking.oven.run.threads = Some(0);
    assert!(baking.check().unwrap_err().to_string().contains("'threads'"));
}
