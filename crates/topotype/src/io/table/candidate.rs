//! The one test of a reading: whether two columns look like the two ends of edges.

use std::collections::HashSet;

use foldhash::fast::RandomState;

use super::evidence::{Column, Evidence, FEW_ROWS, Kind};

/// Columns that share this much of their ids hold one kind of node.
pub const SHARED: f64 = 0.2;
/// Columns that share this much are ends wherever they stand.
pub const WELL_SHARED: f64 = 0.5;
/// Ratings, flags and classes take no more values than this.
const FEW_VALUES: usize = 10;
/// Unrelated columns that should meet in so many loops have none one time in twenty (e⁻³).
const TELLING_LOOPS: f64 = 3.0;
/// One numbering reaches nearly the same limit at both ends, and so not one that is this many times the other.
const LIMITS_APART: f64 = 1.25;

/// Why two columns are not the ends.
#[derive(Clone, Copy, PartialEq)]
pub enum Flaw {
    Measures,
    Zeros,
    Loops,
    Pairs,
    Clock,
    Counter,
    Constant,
    Repeats,
}

impl Flaw {
    /// Whether it is odd but possible, so that columns which have no alternatives are the ends in spite of it.
    pub fn is_slight(self) -> bool {
        matches!(self, Self::Counter | Self::Constant | Self::Repeats)
    }

    pub fn described(self) -> &'static str {
        match self {
            Self::Measures => "fractions would be nodes",
            Self::Zeros => "most ends would be zeros, as a matrix's cells are",
            Self::Loops => "most rows would be loops",
            Self::Pairs => "the network would be only separate pairs, as a table of nodes gives",
            Self::Clock => "times would be nodes",
            Self::Counter => "row numbers would be nodes",
            Self::Constant => "one end would always be the same",
            Self::Repeats => "most rows would repeat a few edges",
        }
    }
}

/// Two columns, and the network that they would give.
pub struct Candidate<'e> {
    pub ends: [usize; 2],
    pub columns: [&'e Column<'e>; 2],
    /// The share of all ids that both columns hold.
    pub share: f64,
    pub nodes: usize,
    /// How many rows have both ends.
    rows: usize,
    edges: usize,
    pub loops: usize,
    /// How many loops there would be if the columns were shuffled.
    expected_loops: f64,
}

impl<'e> Candidate<'e> {
    /// With `two_mode`, an id in one column is not the same node as in the other.
    pub fn new(evidence: &'e Evidence, ends: [usize; 2], two_mode: bool) -> Self {
        let columns @ [first, second] = ends.map(|end| &evidence.columns[end]);
        let both = first.counts.iter().filter_map(|(id, count)| Some(count * second.counts.get(id)?));
        let (shared, meetings) = both.filter(|_| !two_mode).fold((0, 0), |sum, count| (sum.0 + 1, sum.1 + count));
        let nodes = first.variety() + second.variety() - shared;
        let mut share = shared as f64 / nodes.max(1) as f64;
        // Some rows of a large network rarely name a node twice, but its numbers still lie in one range.
        if !evidence.complete && !two_mode && columns.iter().all(|column| column.kind == Kind::Whole) {
            share = share.max(first.share_within(second).min(second.share_within(first)));
        }
        let (mut edges, mut rows, mut loops) = (HashSet::<_, RandomState>::default(), 0, 0);
        for (u, v) in first.cells.iter().zip(&second.cells).filter_map(|(&u, &v)| u.zip(v)) {
            rows += 1;
            match u == v {
                true if !two_mode => loops += 1,
                _ => _ = edges.insert(if two_mode || u < v { (u, v) } else { (v, u) }),
            }
        }
        let expected_loops = meetings as f64 / evidence.rows.max(1) as f64;
        Self { ends, columns, share, nodes, rows, edges: edges.len(), loops, expected_loops }
    }

    /// What speaks against these ends. `leads` says that they stand first, where ends usually do.
    pub fn flaw(&self, leads: bool) -> Option<Flaw> {
        let [first, second] = self.columns;
        let either = |holds: &dyn Fn(&Column, &Column) -> bool| holds(first, second) || holds(second, first);
        let (apart, zeros) = (self.share < SHARED, first.zeros() + second.zeros());
        let telling = self.rows >= FEW_ROWS || !leads;
        // Ids such as 2.1 and 2.2 occur, but then at both ends.
        let decimal_ids = leads && zeros == 0 && (!apart || !telling);
        let is_star = leads && self.edges == self.rows && (first.kind == second.kind || !telling);
        let is_small_network = leads && self.share >= WELL_SHARED && self.nodes > 2;
        let flaws = [
            (Flaw::Measures, either(&|column, _| column.kind == Kind::Measures) && !decimal_ids),
            (Flaw::Zeros, zeros > self.rows + 1),
            (Flaw::Loops, telling && 2 * self.loops > self.rows),
            (Flaw::Pairs, self.edges >= FEW_ROWS / 2 && self.rows >= FEW_ROWS && apart && self.is_only_pairs()),
            (Flaw::Clock, telling && apart && either(&|column, other| column.is_clock() && !other.holds_times())),
            (Flaw::Counter, apart && first.is_counter() && second.variety() > 1),
            (Flaw::Constant, either(&|column, _| column.variety() == 1) && telling && !is_star),
            (Flaw::Repeats, telling && self.mostly_repeats() && self.nodes <= FEW_VALUES && !is_small_network),
        ];
        flaws.into_iter().find(|flaw| flaw.1).map(|flaw| flaw.0)
    }

    pub fn is_only_pairs(&self) -> bool {
        2 * self.edges == self.nodes && self.columns.iter().all(|column| column.variety() == self.edges)
    }

    pub fn mostly_repeats(&self) -> bool {
        2 * self.edges < self.rows
    }

    /// Whether no row is a loop although chance would give several, which shows that the columns hold the same nodes.
    pub fn shuns_loops(&self) -> bool {
        self.loops == 0 && self.expected_loops >= TELLING_LOOPS
    }

    pub fn holds(&self, kind: Kind) -> bool {
        self.columns.iter().all(|column| column.kind == kind)
    }

    pub fn holds_times(&self) -> bool {
        self.columns.iter().all(|column| column.holds_times())
    }

    /// Whether the columns may number two kinds of node apart, for all that their numbers overlap.
    pub fn may_be_two_numberings(&self) -> bool {
        let [first, second] = self.columns;
        let ascends = || first.numbers.iter().zip(&second.numbers).all(|(u, v)| u < v);
        self.holds(Kind::Whole) && self.rows >= FEW_ROWS && self.share > 0.0 && !self.shuns_loops() && !ascends()
    }

    /// Whether each column counts from 0 or 1 to a limit of its own.
    pub fn counts_twice(&self) -> bool {
        let [first, second] = self.columns;
        first.is_numbering()
            && second.is_numbering()
            && first.range[1].max(second.range[1]) > LIMITS_APART * first.range[1].min(second.range[1])
    }
}
