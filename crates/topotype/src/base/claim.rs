//! Keeping a second run out of a file or folder that one is writing to.

use std::fs::{File, TryLockError};

/// A file that no other run can lock until this is dropped or its process ends.
pub struct Claim(pub File);

impl Claim {
    /// `None` if another run holds the file. File systems without locks, as on some clusters, keep nobody out.
    pub fn new(file: File) -> Option<Self> {
        (!matches!(file.try_lock(), Err(TryLockError::WouldBlock))).then(|| Self(file))
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        // Closing is not enough: a child forked meanwhile, as by Python's multiprocessing, would keep the lock.
        let _ = self.0.unlock();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lock_lasts_as_long_as_its_holder_whoever_inherited_the_file() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let lock = || Claim::new(file.reopen().unwrap());
        let first = lock().unwrap();
        let _inherited = first.0.try_clone().unwrap();
        assert!(lock().is_none());
        drop(first);
        assert!(lock().is_some());
    }
}
