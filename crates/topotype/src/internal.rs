//! What topotype's own crates share. It is not for users: anything here may change or go in any release.

pub use crate::base::{algebra, claim, file, folder, lock, notes, random, simd, stats, table, text, warnings};
pub use crate::io::content::load;
pub use crate::io::ids::likeness;
pub use crate::io::lists::{NodeTable, Record, visit_table};
pub use crate::io::preview::{Outline, preview};
pub use crate::null::modes::sides;

/// Reading the schemas of options, for front ends that are built from them.
pub mod schema {
    pub use crate::base::schema::{has_type, of_options};
}

/// The walking agents' workings, for studies, games and training.
pub mod walk {
    pub use crate::walk::evidence::{FEATURES, Features, LONGEST_LESSON};
    pub use crate::walk::in_memory::{InMemoryWalk, features_of, judge};
    pub use crate::walk::neural::{Activity, Net, WIDTHS};

    /// Silva and Costa's agent.
    pub mod paper {
        pub use crate::walk::paper::*;
    }
}
