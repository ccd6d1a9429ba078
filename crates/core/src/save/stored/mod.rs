//! The types that files hold. They stay as a released format has them, whatever becomes of the live state.
//!
//! Each conversion takes its source apart field by field, so one that forgets a field does not compile.

mod circuit;
pub mod intent;
pub(super) mod mind;
pub mod state;

/// Declares a stored struct, and where the live one keeps each of its fields: as its own, or in a subject's part.
/// The fields after `from` are in only one of the two, and are the arguments of the conversion to that one.
macro_rules! stored {
    (
        struct $stored:ident { $($(#[$default:meta])* $field:ident: $sort:ty,)* }
        in $live:ident { $($own:ident),* }
        $(part $part:ident: $data:ident { $($inner:ident),* $(; unsaved $unsaved:ident)? })*
        stored from ($($only_stored:ident: $stored_sort:ty),*)
        live from ($($only_live:ident: $live_sort:ty),*)
    ) => {
        #[derive(Serialize, Deserialize)]
        struct $stored { $($(#[$default])* $field: $sort,)* }

        impl $stored {
            fn of(live: &$live, $($only_stored: $stored_sort),*) -> Self {
                let $live { $($own,)* $($part,)* $($only_live: _,)* } = live;
                $(let $data { $($inner,)* $($unsaved: _)? } = &**$part;)*
                Self { $($own: Clone::clone($own),)* $($($inner: Clone::clone($inner),)*)* $($only_stored,)* }
            }

            fn into_live(self, $($only_live: $live_sort),*) -> $live {
                $(let $part = $data { $($inner: self.$inner,)* $($unsaved: Default::default())? }.into();)*
                $live { $($own: self.$own,)* $($part,)* $($only_live,)* }
            }
        }
    };
}
pub(crate) use stored;
