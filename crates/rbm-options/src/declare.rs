//! The two declaring macros.

/// Declares a struct of options.
///
/// Each line reads `"name" field: Type = default, in least..=greatest;` and its doc comment is the
/// help. After the range, `, with UNITS` lets the text of a number end in a unit. The options of the
/// structs under `groups` can be reached by name through this one.
///
/// ```
/// use rbm_options::{Options, RunOptions, options};
///
/// options! {
///     /// How to bake.
///     pub struct Baking {
///         /// Degrees Celsius.
///         "oven.heat" heat: f64 = 180.0, in 50.0..=300.0;
///     }
///     groups {
///         /// The seed and the threads.
///         run: RunOptions,
///     }
/// }
///
/// let mut baking = Baking::default();
/// baking.set("oven.heat", "220")?;
/// baking.set("seed", "7")?;
/// assert_eq!((baking.heat, baking.run.seed), (220.0, 7));
/// assert!(baking.set("oven.heat", "900").is_err());
/// # Ok::<(), rbm_core::Error>(())
/// ```
#[macro_export]
macro_rules! options {
    (
        $(#[$meta:meta])*
        $visibility:vis struct $Struct:ident {$(
            $(#[doc = $help:literal])+
            $name:literal $field:ident: $Type:ty = $default:expr $(, in $range:expr $(, with $units:expr)?)?;
        )*}
        $(groups {$( $(#[$group_meta:meta])* $group:ident: $Group:ty, )+})?
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        $visibility struct $Struct {
            $( $(#[doc = $help])+ pub $field: $Type, )*
            $($( $(#[$group_meta])* pub $group: $Group, )+)?
        }

        impl Default for $Struct {
            fn default() -> Self {
                Self { $( $field: $default, )* $($( $group: Default::default(), )+)? }
            }
        }

        impl $crate::Options for $Struct {
            fn visit(&mut self, visitor: &mut dyn FnMut($crate::Field<'_>)) {
                $(
                    let range = None $(.or(Some($range)))?;
                    let field = $crate::Field::new($name, concat!($($help),+), range, &mut self.$field);
                    visitor(field $($(.with_units($units))?)?);
                )*
                $($( $crate::Options::visit(&mut self.$group, visitor); )+)?
            }
        }
    };
}

/// Declares an enum whose variants are the words that an option accepts.
#[macro_export]
macro_rules! choices {
    (
        $(#[$meta:meta])*
        $visibility:vis enum $Enum:ident {$( $(#[$doc:meta])* $Variant:ident = $word:literal, )+}
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        $visibility enum $Enum {$( $(#[$doc])* $Variant, )+}

        impl ::std::fmt::Display for $Enum {
            fn fmt(&self, formatter: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                formatter.pad(match self {$( Self::$Variant => $word, )+})
            }
        }

        impl $crate::Value for $Enum {
            const KIND: $crate::OptionKind = $crate::OptionKind::Choice(&[$($word),+]);

            fn parse(text: &str) -> ::std::result::Result<Self, String> {
                match text.to_ascii_lowercase().as_str() {
                    $( $word => Ok(Self::$Variant), )+
                    _ => Err(format!("one of {}", [$($word),+].join(", "))),
                }
            }

            fn show(&self) -> String {
                self.to_string()
            }
        }
    };
}
