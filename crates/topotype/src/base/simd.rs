//! The choice of instruction set, made at run time, and fetching ahead.

use std::sync::OnceLock;

use fearless_simd::{Level, Simd};

use super::error::Result;
use crate::refuse;

/// The environment variable that forces an instruction set.
const VARIABLE: &str = "TOPOTYPE_SIMD";

/// Every instruction set that this machine runs, by name, the widest first.
pub fn available() -> Vec<(&'static str, Level)> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let wide = [
        ("avx512", best.as_avx512().map(Simd::level)),
        ("avx2", best.as_avx2().map(Simd::level)),
        ("sse4.2", best.as_sse4_2().map(Simd::level)),
    ];
    #[cfg(target_arch = "aarch64")]
    let wide = [("neon", best.as_neon().map(Simd::level))];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64", target_arch = "aarch64")))]
    let wide = [("native", Some(best))];
    let wide = wide.into_iter().filter_map(|(name, level)| Some((name, level?)));
    wide.chain([("baseline", Level::baseline())]).collect()
}

/// The instruction set that `TOPOTYPE_SIMD` names, or else the widest. Front ends call this to report a bad name.
pub fn requested() -> Result<Level> {
    let Some(name) = std::env::var_os(VARIABLE).filter(|name| !name.is_empty()) else { return Ok(Level::new()) };
    let levels = available();
    match levels.iter().find(|(known, _)| name == *known) {
        Some(&(_, level)) => Ok(level),
        None => {
            let names: Vec<_> = levels.iter().map(|(name, _)| *name).collect();
            refuse!("{VARIABLE} is {name:?}, but this machine runs {}", names.join(", "))
        }
    }
}

pub(super) fn chosen() -> Level {
    static CHOSEN: OnceLock<Level> = OnceLock::new();
    *CHOSEN.get_or_init(|| requested().unwrap_or_else(|_| Level::new()))
}

/// Whether a number for each of this many nodes outgrows a core's cache, so that it pays to [`prefetch`].
///
/// A loop over one list at a time cannot overlap its misses with the next list's, as it mispredicts each end.
#[inline(always)]
pub(crate) fn outgrows_cache(nodes: usize) -> bool {
    nodes > 1 << 17
}

/// Asks for `place` to be brought into cache, without waiting for it.
#[inline(always)]
pub(crate) fn prefetch<T>(place: &T) {
    let address = std::ptr::from_ref(place);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch reads and writes nothing, and every x86-64 processor has it.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch reads and writes nothing, and every AArch64 processor has it.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{0}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    let _ = address;
}
