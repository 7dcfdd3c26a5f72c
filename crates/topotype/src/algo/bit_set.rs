//! Sets of a few words of bits, which compile to one vector or two.

/// One bit for each member.
pub(super) type Bits<const WORDS: usize> = [u64; WORDS];

pub(super) trait Set: Sized {
    const NONE: Self;
    fn insert(&mut self, member: usize);
    fn add(&mut self, other: &Self);
    fn within(self, other: &Self) -> Self;
    fn without(self, other: &Self) -> Self;
    fn any(&self) -> bool;
    fn count(&self) -> u32;
}

impl<const WORDS: usize> Set for Bits<WORDS> {
    const NONE: Self = [0; WORDS];

    #[inline(always)]
    fn insert(&mut self, member: usize) {
        self[member / 64] |= 1 << (member % 64);
    }

    #[inline(always)]
    fn add(&mut self, other: &Self) {
        for word in 0..WORDS {
            self[word] |= other[word];
        }
    }

    #[inline(always)]
    fn within(mut self, other: &Self) -> Self {
        for word in 0..WORDS {
            self[word] &= other[word];
        }
        self
    }

    #[inline(always)]
    fn without(mut self, other: &Self) -> Self {
        for word in 0..WORDS {
            self[word] &= !other[word];
        }
        self
    }

    #[inline(always)]
    fn any(&self) -> bool {
        self.iter().fold(0, |all, word| all | word) != 0
    }

    #[inline(always)]
    fn count(&self) -> u32 {
        self.iter().map(|word| u64::from(word.count_ones())).sum::<u64>() as u32
    }
}

/// A positive whole weight for each member: a set for each binary digit of its excess over 1.
pub(super) struct Weights<const WORDS: usize>(Vec<Bits<WORDS>>);

impl<const WORDS: usize> Weights<WORDS> {
    pub fn of(weights: impl Iterator<Item = u32>) -> Self {
        let mut digits = Vec::new();
        for (member, weight) in weights.enumerate() {
            for digit in crate::graph::ones((weight - 1).into()) {
                digits.resize(digits.len().max(digit + 1), Bits::NONE);
                digits[digit].insert(member);
            }
        }
        Self(digits)
    }

    /// What these members weigh together.
    #[inline(always)]
    pub fn total(&self, members: &Bits<WORDS>) -> u32 {
        let mut total = members.count();
        for digit in 0..self.0.len() {
            total += members.within(&self.0[digit]).count() << digit;
        }
        total
    }
}
