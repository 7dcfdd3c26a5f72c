//! Choosing an edge's two ends where a header does not name them.
//!
//! Every pair of columns takes the test in [`Candidate::flaw`]. The first pair that passes is the ends, unless a later
//! one shares its ids far better. Ends that do not stand first need more proof, and without it the table is refused.

use super::Table;
use super::candidate::{Candidate, Flaw, SHARED, WELL_SHARED};
use super::evidence::{Evidence, FEW_ROWS, Kind};
use super::heading::Heading;
use super::names::{are_two_kinds, is_index, is_positional, names_no_end, squeezed, weight_column};
use super::numbers::is_whole;
use crate::base::text::percent;
use crate::io::source::quoted;
use crate::{Error, Message, Result, message, option};

/// A layer or a kind of edge takes at most a third as many values as there are nodes.
const NODES_PER_LAYER: usize = 3;
/// How many readings a refusal offers.
const MAX_OFFERS: usize = 4;

/// The columns of an edge's ends, and what was learnt in finding them.
pub struct Ends {
    pub columns: [usize; 2],
    /// An earlier column that says which layer each edge is in.
    pub layer: Option<usize>,
    pub note: Option<String>,
}

impl From<[usize; 2]> for Ends {
    fn from(columns: [usize; 2]) -> Self {
        Self { columns, layer: None, note: None }
    }
}

/// The one pair of columns that clearly holds the ends.
pub fn tested_ends(table: &Table, heading: &Heading) -> Result<Ends> {
    let body = &table.sample[heading.body..];
    let names = if is_positional(&heading.names) { &[] } else { &heading.names[..] };
    let is_plain = names.is_empty() && table.width <= 2 && body.iter().all(|row| row.words().all(is_whole));
    if is_plain || body.is_empty() {
        return Ok([0, 1].into());
    }
    if heading.names.is_empty() && body.len() <= 3 && table.width > 6 {
        let seen = "a few long rows may hold an edge in each column; if so save them transposed, and if not";
        return Err(ask_for_ends(seen));
    }
    let (rows, complete) = table.spread(heading.body)?;
    let evidence = Evidence::new(table, &rows, complete);
    let used = (0..evidence.columns.len()).filter(|&at| rows.iter().any(|row| !row.cell(at).is_empty()));
    let mut used: Vec<usize> = used.collect();
    while used.len() > 2 && heading.names.get(used[0]).is_some_and(|name| is_index(name)) {
        used.remove(0);
    }
    if used.len() < 2 {
        return Ok([0, 1].into());
    }
    Choice { table, heading, names, evidence: &evidence, used }.make()
}

/// The error for a table in which this was seen, and no two ends.
pub fn ask_for_ends(seen: &str) -> Error {
    let message = message!("{seen} name the two ends with {} and {}", option("source"), option("target"));
    Error::Ambiguous { message, options: vec!["source", "target"] }
}

struct Choice<'e> {
    table: &'e Table<'e>,
    heading: &'e Heading,
    /// The header, unless it only numbers the columns.
    names: &'e [String],
    evidence: &'e Evidence<'e>,
    /// The columns that hold anything, but for an index.
    used: Vec<usize>,
}

impl<'e> Choice<'e> {
    fn make(&self) -> Result<Ends> {
        let usual = self.candidate([self.used[0], self.used[1]]);
        let possible: Vec<usize> = self.used.iter().copied().filter(|&at| self.may_be_an_end(at)).collect();
        let pairs = (0..possible.len()).flat_map(|at| (at + 1..possible.len()).map(move |next| [at, next]));
        let candidates = pairs.map(|pair| self.candidate(pair.map(|at| possible[at])));
        let is_sound =
            |candidate: &Candidate| self.flaw(candidate).is_none_or(|flaw| flaw.is_slight() && possible == usual.ends);
        let sound: Vec<_> = candidates.filter(is_sound).collect();
        let winner = sound.first().and_then(|first| {
            let mut alternatives =
                sound[1..].iter().filter(|alternative| self.challenges(alternative, first)).peekable();
            match alternatives.peek() {
                Some(_) => alternatives.find(|alternative| self.wins(alternative)),
                None => self.stands(first, &sound).then_some(first),
            }
        });
        match winner {
            None => Err(self.refusal(self.doubt(&usual), &usual, &sound)),
            Some(winner) if self.seems_two_numberings(winner) => {
                let doubt = format!("{} may number two kinds of node, or one", self.both_named(winner));
                Err(self.refusal(doubt, winner, &[]))
            }
            Some(winner) => Ok(self.explained(winner, &usual)),
        }
    }

    fn candidate(&self, ends: [usize; 2]) -> Candidate<'e> {
        Candidate::new(self.evidence, ends, self.table.source.options.two_mode)
    }

    fn leads(&self, candidate: &Candidate) -> bool {
        candidate.ends == self.used[..2]
    }

    fn flaw(&self, candidate: &Candidate) -> Option<Flaw> {
        let lists_nodes = self.names.iter().take(2).map(|name| squeezed(name)).eq(["id", "label"]);
        let is_node_table = lists_nodes && candidate.ends == [0, 1] && candidate.is_only_pairs();
        if is_node_table { Some(Flaw::Pairs) } else { candidate.flaw(self.leads(candidate)) }
    }

    fn is_named_otherwise(&self, at: usize) -> bool {
        weight_column(self.names) == Some(at) || self.used.len() > 2 && names_no_end(self.names, at)
    }

    fn may_be_an_end(&self, at: usize) -> bool {
        let column = &self.evidence.columns[at];
        let holds_attributes = || column.counts.keys().all(|cell| cell.starts_with('{'));
        let is_unfit = || column.kind == Kind::Measures || column.is_mostly_missing() || holds_attributes();
        !self.is_named_otherwise(at) && (self.used[..2].contains(&at) || !is_unfit())
    }

    /// Whether a column takes few values beside these ends' nodes, in words or in sorted numbers.
    fn is_layer(&self, at: usize, ends: &Candidate) -> bool {
        let column = &self.evidence.columns[at];
        NODES_PER_LAYER * column.variety() <= ends.nodes && (column.kind == Kind::Names || column.numbers.is_sorted())
    }

    /// Whether a column that stands before the second of these ends has some other job.
    fn has_other_job(&self, at: usize, ends: &Candidate) -> bool {
        let column = &self.evidence.columns[at];
        let respells_an_end = || ends.ends.iter().any(|&end| self.candidate([at, end]).is_only_pairs());
        self.is_named_otherwise(at)
            || column.kind == Kind::Measures
            || column.is_clock()
            || column.is_unique()
            || self.is_layer(at, ends)
            || respells_an_end()
    }

    /// Whether a later pair looks so much more like ends that the first cannot simply be taken.
    fn challenges(&self, alternative: &Candidate, first: &Candidate) -> bool {
        let overlaps = alternative.ends.iter().any(|end| first.ends.contains(end));
        let far_better = alternative.share > 2.0 * first.share;
        if alternative.holds(Kind::Names) {
            return far_better && (overlaps || first.share == 0.0 || first.holds_times());
        }
        // Counts and scores share their values too, so that numbers need more in their favour than names do.
        let gap = alternative.ends[1] - alternative.ends[0];
        let is_placed = gap == 1 || gap == 2 && self.used.len() > 3;
        let is_of_names = first.holds(Kind::Names) && !first.ends.iter().any(|&at| self.has_other_job(at, alternative));
        if !is_placed || is_of_names || first.holds(Kind::Names) && first.share > 0.0 && !first.holds_times() {
            return false;
        }
        if self.evidence.rows < FEW_ROWS {
            return alternative.share >= WELL_SHARED && first.share == 0.0 && overlaps;
        }
        // Row numbers and times share values with the ids beside them by accident.
        let by_accident = first.columns[0].is_counter() && alternative.ends[0] == first.ends[1]
            || first.holds_times()
            || first.loops > 0 && alternative.shuns_loops() && overlaps;
        alternative.share >= WELL_SHARED && far_better || alternative.share > SHARED && by_accident
    }

    /// Whether the first sound pair, which nothing challenges, is the ends.
    fn stands(&self, first: &Candidate, sound: &[Candidate]) -> bool {
        let alone_holds_names = sound[1..].iter().all(|other| !other.holds(Kind::Names)) && first.holds(Kind::Names);
        let shares = first.share >= SHARED || first.holds(Kind::Names) && first.share > 0.0;
        if self.leads(first) {
            // A layer and one end repeat themselves, where the other end would tell the rows apart.
            let may_be_layer = first.mostly_repeats() && sound.iter().any(|other| other.ends[0] == first.ends[1]);
            return shares || sound.len() == 1 || alone_holds_names || self.names.is_empty() && !may_be_layer;
        }
        let is_alone = alone_holds_names || sound.len() == 1 && !self.names.is_empty();
        let are_two_modes = is_alone && !first.columns.iter().any(|column| column.is_unique());
        (shares || are_two_modes) && self.may_pass_over(first)
    }

    fn wins(&self, alternative: &Candidate) -> bool {
        alternative.share >= if alternative.holds(Kind::Names) { SHARED } else { WELL_SHARED }
            && self.may_pass_over(alternative)
    }

    /// Whether the columns before these ends are surely no ends themselves.
    fn may_pass_over(&self, ends: &Candidate) -> bool {
        let is_settled = |at: usize| {
            let column = &self.evidence.columns[at];
            // A tree's children, or a few sources, look the same as row numbers or layers if weights come last.
            let may_be_nodes = column.kind == Kind::Whole
                && !self.is_named_otherwise(at)
                && !column.is_clock()
                && ends.ends.iter().any(|&end| self.candidate([at, end]).share > 0.0);
            let is_proved = ends.shuns_loops() || self.used.len() > 3 && ends.share >= WELL_SHARED;
            self.has_other_job(at, ends) && (!may_be_nodes || is_proved)
        };
        self.evidence.rows >= FEW_ROWS && self.passed_over(ends).all(is_settled)
    }

    fn passed_over(&self, candidate: &Candidate) -> impl Iterator<Item = usize> {
        let [from, to] = candidate.ends;
        self.used.iter().copied().filter(move |&at| at < to && at != from)
    }

    fn seems_two_numberings(&self, candidate: &Candidate) -> bool {
        let [first, second] = candidate.ends.map(|at| self.names.get(at).map_or("", String::as_str));
        let signs = match self.names.is_empty() {
            true => candidate.counts_twice() && candidate.loops > 0 && !candidate.columns[0].is_unique(),
            false => candidate.counts_twice() || candidate.loops > 0 || are_two_kinds(first, second),
        };
        signs && candidate.may_be_two_numberings()
    }

    fn explained(&self, winner: &Candidate, usual: &Candidate) -> Ends {
        let is_layer = |&at: &usize| {
            let column = &self.evidence.columns[at];
            self.is_layer(at, winner) && column.variety() > 1 && column.kind != Kind::Measures && !column.is_clock()
        };
        let note = (!self.leads(winner)).then(|| self.doubt(usual));
        Ends { columns: winner.ends, layer: self.passed_over(winner).find(is_layer), note }
    }

    /// Why the first two columns are not simply taken.
    fn doubt(&self, usual: &Candidate) -> String {
        let both = self.both_named(usual);
        match self.flaw(usual) {
            Some(flaw) => format!("with ends in {both}, {}", flaw.described()),
            None => format!("{both} come first, but do not stand out as the ends"),
        }
    }

    fn both_named(&self, candidate: &Candidate) -> String {
        let [from, to] = candidate.ends.map(|at| self.heading.column_name(at));
        format!("{from} and {to}")
    }

    /// Shows the first rows, and the options for the likeliest readings.
    fn refusal(&self, doubt: String, usual: &Candidate, sound: &[Candidate]) -> Error {
        let mut lines = vec![message!("the edges' ends are unclear: {doubt}. The table starts")];
        for row in self.table.sample[self.heading.titles.min(self.heading.body)..].iter().take(3) {
            lines.push(message!("  line {}: {}", self.table.source.line(row.place), quoted(&row.cells)));
        }
        lines.push(message!("Name the ends with {} and {}, or choose a reading:", option("source"), option("target")));
        let mut options = vec!["source", "target"];
        let labels_rows = usual.columns[0].kind == Kind::Names && usual.columns[0].variety() == self.evidence.rows;
        if (labels_rows || matches!(self.flaw(usual), Some(Flaw::Measures | Flaw::Zeros | Flaw::Loops | Flaw::Repeats)))
            && self.used.len() > 2
            && self.used[1..].iter().all(|&at| self.evidence.columns[at].kind != Kind::Names)
        {
            lines.push(message!(
                "  {} {} if rows and columns are two kinds of node",
                option("format").set_to("matrix"),
                option("two_mode")
            ));
            lines.push(message!("  {} if they are the same nodes", option("format").set_to("matrix")));
            options.extend(["format", "two_mode"]);
        }
        let mut offers: Vec<_> = sound.iter().filter(|candidate| candidate.ends != usual.ends).collect();
        // Those that share ids come first, and then those of one kind.
        let rank = |offer: &Candidate| (offer.share < SHARED, offer.columns[0].kind != offer.columns[1].kind);
        offers.sort_by_key(|offer| rank(offer));
        offers.truncate(MAX_OFFERS - 1);
        for offer in offers.into_iter().chain([usual]) {
            let [from, to] = offer.ends.map(|at| self.heading.column_option(at));
            let (choice, both) =
                (message!("{} {}", option("source").set_to(from), option("target").set_to(to)), self.both_named(offer));
            if self.seems_two_numberings(offer) {
                lines.push(message!("  {choice} {} if {both} are two kinds of node", option("two_mode")));
                lines.push(message!("  {choice} if a number means the same node in both"));
                options.extend((!options.contains(&"two_mode")).then_some("two_mode"));
            } else {
                lines.push(message!("  {choice} for {both}, which share {} of their ids", percent(offer.share, 0)));
            }
        }
        Error::Ambiguous { message: Message::joined(lines, "\n"), options }
    }
}
