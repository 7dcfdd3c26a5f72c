//! Seeded random streams: one for each task, so that threads change nothing.

use rand::SeedableRng;

/// The generator behind every draw. Its sequence is fixed by its specification, unlike `StdRng`'s.
pub type Rng = rand_xoshiro::Xoshiro256PlusPlus;

/// The seed of an analysis that is given none.
pub const DEFAULT_SEED: u64 = 1;

/// The seed of task number `task` under `seed`. Apply it again for tasks within tasks.
pub fn derive(seed: u64, task: u64) -> u64 {
    mix(mix(seed).wrapping_add(task.wrapping_mul(0xd134_2543_de82_ef95)))
}

/// The stream of task number `task` under `seed`.
pub fn stream(seed: u64, task: u64) -> Rng {
    Rng::seed_from_u64(derive(seed, task))
}

/// A seed from the system, below 2^53 so that every JSON reader keeps it whole.
pub fn fresh_seed() -> u64 {
    rand::random::<u64>() >> 11
}

/// SplitMix64's finaliser: a bijection that spreads each bit over the word.
pub fn mix(word: u64) -> u64 {
    let word = word.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}
