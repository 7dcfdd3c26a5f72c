//! How many triples of nodes have each pattern of arcs.

use super::directed::ARCS;
use crate::Result;
use crate::algo::triads::{TRIADS, census};
use crate::measure::findings::Findings;
use crate::measure::input::{Input, Shared};
use crate::measure::row::{Measure, Scope};

macro_rules! rows {
    ($($code:literal)*) => {
        &[$(Measure {
            name: concat!("triad_", $code),
            definition: concat!("How many triples of nodes form the triad ", $code, "."),
            reference: "Holland and Leinhardt 1970",
            needs: ARCS,
            scope: Scope::Network,
            undefined: None,
            compute: |input| count(input, $code),
        }),*]
    };
}

pub const ROWS: &[Measure] =
    rows!("003" "012" "102" "021D" "021U" "021C" "111D" "111U" "030T" "030C" "201" "120D" "120U" "120C" "210" "300");

fn count(input: &Input<'_>, code: &str) -> Result<Findings> {
    let place = TRIADS.iter().position(|triad| triad.code == code).expect("each row is a triad's");
    Ok(Findings::of_network(input.shared::<Census>()?.0[place] as f64))
}

struct Census([u128; TRIADS.len()]);

impl Shared for Census {
    fn compute(input: &Input<'_>) -> Result<Self> {
        census(input.graph, input.context).map(Self)
    }
}
