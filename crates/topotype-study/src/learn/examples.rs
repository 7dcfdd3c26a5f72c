//! A labelled table.

use rand::seq::SliceRandom;

use topotype::internal::random::Rng;

/// Rows of finite numbers, each with a class.
#[derive(Clone, Debug, PartialEq)]
pub struct Examples {
    width: usize,
    classes: usize,
    values: Vec<f32>,
    labels: Vec<usize>,
}

/// The numbers of some rows, class by class.
pub(super) type Members = Vec<Vec<u32>>;

impl Examples {
    /// An empty table of `width` features, for classes numbered below `classes`.
    pub fn new(width: usize, classes: usize) -> Self {
        assert!(width > 0, "a table needs a feature");
        Self { width, classes, values: Vec::new(), labels: Vec::new() }
    }

    /// Adds a row. Panics if it has another width, or a class beyond the table's.
    pub fn push(&mut self, row: &[f32], label: usize) {
        assert!(row.len() == self.width && label < self.classes, "the row does not fit the table");
        self.values.extend_from_slice(row);
        self.labels.push(label);
    }

    /// How many features a row has.
    pub fn width(&self) -> usize {
        self.width
    }

    /// How many classes there are.
    pub fn classes(&self) -> usize {
        self.classes
    }

    /// Each row's class.
    pub fn labels(&self) -> &[usize] {
        &self.labels
    }

    /// One row's features.
    #[inline]
    pub fn row(&self, row: usize) -> &[f32] {
        &self.values[row * self.width..][..self.width]
    }

    /// Every row's features, in order.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[f32]> + Clone {
        self.values.chunks_exact(self.width)
    }

    /// The rows of one class, in order.
    pub(crate) fn rows_of(&self, class: usize) -> impl Iterator<Item = &[f32]> {
        self.rows().zip(&self.labels).filter(move |&(_, &label)| label == class).map(|(row, _)| row)
    }

    /// The table of at most `cap` rows from each class, drawn at random.
    pub(crate) fn capped(&self, cap: usize, rng: &mut Rng) -> Self {
        self.select(&drawn(&self.members(|_| true), cap, rng))
    }

    /// The table of these rows, class after class.
    pub(super) fn select(&self, members: &Members) -> Self {
        let mut selected = Self::new(self.width, self.classes);
        selected.values.reserve(self.width * members.iter().map(Vec::len).sum::<usize>());
        members.iter().flatten().for_each(|&row| selected.push(self.row(row as usize), self.labels[row as usize]));
        selected
    }

    pub(super) fn members(&self, wanted: impl Fn(usize) -> bool) -> Members {
        let mut members = vec![Vec::new(); self.classes];
        (0..self.labels.len()).filter(|&row| wanted(row)).for_each(|row| members[self.labels[row]].push(row as u32));
        members
    }

    /// The weight of a row of each class that makes the classes weigh the same, and the rows 1 on average.
    pub(super) fn class_weights(&self) -> Vec<f64> {
        let mut counts = vec![0.0; self.classes];
        self.labels.iter().for_each(|&label| counts[label] += 1.0);
        counts.iter().map(|count: &f64| self.labels.len() as f64 / (self.classes as f64 * count.max(1.0))).collect()
    }

    pub(super) fn values_mut(&mut self) -> &mut [f32] {
        &mut self.values
    }

    /// The rows' numbers in the order of one feature, each with its value.
    pub(super) fn sorted_by(&self, feature: usize) -> Vec<(f32, u32)> {
        // One integer sort: the value's bits, made to ascend with it, above the row's number.
        let flip = |bits: i32| bits ^ ((bits >> 31) & i32::MAX);
        let key = |(row, number): (&[f32], i64)| i64::from(flip((row[feature] + 0.0).to_bits() as i32)) << 32 | number;
        let mut keys: Vec<i64> = self.rows().zip(0..).map(key).collect();
        keys.sort_unstable();
        keys.into_iter().map(|key| (f32::from_bits(flip((key >> 32) as i32) as u32), key as u32)).collect()
    }
}

/// At most `cap` of each class's members, drawn without replacement.
pub(super) fn drawn(members: &Members, cap: usize, rng: &mut Rng) -> Members {
    let draw = |rows: &Vec<u32>| {
        if rows.len() <= cap { rows.clone() } else { rows.clone().partial_shuffle(rng, cap).0.to_vec() }
    };
    members.iter().map(draw).collect()
}

/// Copies a row to the start of `wide`, in double precision.
#[inline(always)]
pub(super) fn widen(row: &[f32], wide: &mut [f64]) {
    let wide = &mut wide[..row.len()];
    for feature in 0..row.len() {
        wide[feature] = f64::from(row[feature]);
    }
}

/// The classes that get a model of their own against the rest: of two, only the second.
pub(super) fn contenders(classes: usize) -> std::ops::Range<usize> {
    usize::from(classes == 2)..classes
}

#[cfg(test)]
impl Examples {
    /// Round Gaussian blobs of these sizes, with class `c` moved by `apart` along feature `c`.
    pub(super) fn blobs(sizes: &[usize], width: usize, apart: f32, seed: u64) -> Self {
        use rand::RngExt;
        let (mut examples, mut rng) = (Self::new(width, sizes.len()), topotype::internal::random::stream(seed, 0));
        for (class, &size) in sizes.iter().enumerate() {
            for _ in 0..size {
                let mut row: Vec<f32> = (0..width).map(|_| rng.sample(rand_distr::StandardNormal)).collect();
                row[class] += apart;
                examples.push(&row, class);
            }
        }
        examples
    }
}
