//! The SQLite file that holds experiments, players, moves and answers.

mod records;

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use rusqlite::{Connection, TransactionBehavior};
use topotype::internal::file::check_version;
use topotype::internal::lock;
use topotype::{Error, Result, message, option, refuse};

pub use records::{Experiment, Player, Records, Walk};

use crate::failure::Reply;

/// Marks the file as ours: "TOPO".
const APPLICATION: i32 = 0x544f_504f;
const VERSION: u32 = 1;
/// How often committed work is flushed to the disk, where a power cut cannot lose it either.
const FLUSH_EVERY: Duration = Duration::from_secs(1);

pub struct Store {
    path: PathBuf,
    writer: Mutex<Connection>,
}

impl Store {
    /// Opens the database or makes it. Any other file is refused and left as it is.
    pub fn open(path: &Path) -> Result<Self> {
        let unusable =
            |error| Error::Input(message!("{}: {error}; choose another {}", path.display(), option("database")));
        // An absolute path is never one of SQLite's special names, which store nothing.
        let file = std::path::absolute(path).map_err(Error::io(path))?;
        let writer = Connection::open(&file).map_err(unusable)?;
        let about = "SELECT *, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version";
        match writer.query_row(about, [], |row| <(i32, u32, i64)>::try_from(row)).map_err(unusable)? {
            (0, 0, 0) => {
                let marks = format!("PRAGMA application_id = {APPLICATION}; PRAGMA user_version = {VERSION};");
                let schema = format!("BEGIN; {} {marks} COMMIT;", include_str!("schema.sql"));
                writer.execute_batch(&schema).map_err(unusable)?;
            }
            (APPLICATION, version, _) => check_version(&path.to_string_lossy(), version, VERSION)?,
            _ => refuse!("{} is another program's database; choose another {}", path.display(), option("database")),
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
        Ok(Self { path: file, writer: Mutex::new(writer) })
    }

    /// Does short work in one transaction, which is committed before this returns.
    pub fn write<T>(&self, work: impl FnOnce(Records<'_>) -> Reply<T>) -> Reply<T> {
        let mut writer = lock(&self.writer);
        let transaction = writer.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let done = work(Records(&transaction))?;
        transaction.commit()?;
        Ok(done)
    }

    /// Reads a snapshot, for as long as it takes, without holding up any player.
    pub fn read<T>(&self, work: impl FnOnce(Records<'_>) -> Reply<T>) -> Reply<T> {
        work(Records(&*Connection::open(&self.path)?.transaction()?))
    }
}
