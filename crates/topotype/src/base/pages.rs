//! Asking for huge pages, as NumPy does for its large arrays.
//!
//! An array that is read at random spends much of its time finding pages, and a fresh one much of it being given them.

/// A huge page's usual size, and a multiple of any small page's.
const HUGE_PAGE: usize = 1 << 21;

/// Asks for huge pages for all of a vector's capacity, which is best not written to yet. Only Linux hears it.
pub(crate) fn prefer_huge<T>(vector: &mut Vec<T>) {
    let (start, bytes) = (vector.as_mut_ptr().cast::<u8>(), vector.capacity() * size_of::<T>());
    let skipped = start.addr().next_multiple_of(HUGE_PAGE) - start.addr();
    let length = bytes.saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if length > 0 {
        #[cfg(target_os = "linux")]
        {
            use std::ffi::{c_int, c_void};
            const MADV_HUGEPAGE: c_int = 14;
            unsafe extern "C" {
                fn madvise(start: *mut c_void, length: usize, advice: c_int) -> c_int;
            }
            // SAFETY: the range lies within the vector's allocation, and this advice changes nothing that it holds.
            unsafe { madvise(start.wrapping_add(skipped).cast(), length, MADV_HUGEPAGE) };
        }
    }
}

/// An empty vector with this much room, in huge pages if it is large.
pub(crate) fn with_capacity<T>(capacity: usize) -> Vec<T> {
    let mut vector = Vec::with_capacity(capacity);
    prefer_huge(&mut vector);
    vector
}
