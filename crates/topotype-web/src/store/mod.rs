//! The SQLite file that holds experiments, players, moves and answers.

mod records;

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use axum::http::StatusCode;
use rusqlite::{Connection, TransactionBehavior};
use topotype::internal::file::check_version;
use topotype::internal::lock;
use topotype::{Error, Result, message, option, refuse};

pub use records::{Answered, Experiment, Player, Records, Walk};

use crate::failure::{Failure, Reply};

/// Marks the file as ours: "TOPO".
const APPLICATION: i32 = 0x544f_504f;
/// The steps from an empty file to each version in turn.
const VERSIONS: [&str; 2] = [include_str!("version_1.sql"), include_str!("version_2.sql")];
/// How often committed work is flushed to the disk, where a power cut cannot lose it either.
const FLUSH_EVERY: Duration = Duration::from_secs(1);

pub struct Store {
    path: PathBuf,
    writer: Mutex<Connection>,
    /// Whether the disk had no room for the last change.
    full: AtomicBool,
}

impl Store {
    /// Opens the database, making it or bringing it up to date. Any other file is refused and left as it is.
    pub fn open(path: &Path) -> Result<Self> {
        let unusable =
            |error| Error::Input(message!("{}: {error}; choose another {}", path.display(), option("database")));
        // An absolute path is never one of SQLite's special names, which store nothing.
        let file = std::path::absolute(path).map_err(Error::io(path))?;
        let writer = Connection::open(&file).map_err(unusable)?;
        let about = "SELECT *, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version";
        let version = match writer.query_row(about, [], |row| <(i32, u32, i64)>::try_from(row)).map_err(unusable)? {
            (0, 0, 0) => 0,
            (APPLICATION, version, _) => version,
            _ => refuse!("{} is another program's database; choose another {}", path.display(), option("database")),
        };
        check_version(&path.to_string_lossy(), version, VERSIONS.len() as u32)?;
        for (step, next) in VERSIONS.iter().zip(1..).skip(version as usize) {
            let marks = format!("PRAGMA application_id = {APPLICATION}; PRAGMA user_version = {next};");
            writer.execute_batch(&format!("BEGIN; {step} {marks} COMMIT;")).map_err(unusable)?;
        }
        // A commit then survives a kill without waiting for the disk, which another connection does meanwhile.
        let settings = "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA wal_autocheckpoint = 50000;";
        writer.execute_batch(settings).map_err(unusable)?;
        let flusher = Connection::open(&file).map_err(unusable)?;
        std::thread::spawn(move || {
            loop {
                std::thread::sleep(FLUSH_EVERY);
                // If it is busy, the next turn does the work.
                let _ = flusher.execute_batch("PRAGMA wal_checkpoint(PASSIVE)");
            }
        });
        Ok(Self { path: file, writer: Mutex::new(writer), full: AtomicBool::new(false) })
    }

    /// Does short work in one transaction, which is committed before this returns.
    pub fn write<T>(&self, work: impl FnOnce(Records<'_>) -> Reply<T>) -> Reply<T> {
        let mut writer = lock(&self.writer);
        let changes = writer.total_changes();
        let transaction = writer.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let done = work(Records(&transaction)).and_then(|done| Ok(transaction.commit().map(|()| done)?));
        match done {
            Err(Failure(StatusCode::INSUFFICIENT_STORAGE, _)) => self.full.store(true, Relaxed),
            Ok(_) if writer.total_changes() > changes => self.full.store(false, Relaxed),
            _ => {}
        }
        done
    }

    /// Whether the disk had no room for the last change.
    pub fn is_full(&self) -> bool {
        self.full.load(Relaxed)
    }

    /// Reads a snapshot, for as long as it takes, without holding up any player.
    pub fn read<T>(&self, work: impl FnOnce(Records<'_>) -> Reply<T>) -> Reply<T> {
        work(Records(&*Connection::open(&self.path)?.transaction()?))
    }
}
