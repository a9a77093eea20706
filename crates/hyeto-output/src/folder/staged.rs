//! A folder of results that is replaced as a whole, without harm to the user's own files in it.
//!
//! A run's files are first staged, which means written to a hidden folder inside the destination.
//! Committing adds their manifest, and moves them into place. From the moment that the manifest is
//! staged, the next run will finish the moves if this one is killed.
//! Where the code says `drop(...)` of a result, a failure is ignored on purpose.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{fs, io};

use hyeto_base::{Error, ErrorKind, Notices, message, setting};
use hyeto_table::checksum;
use rayon::prelude::*;
use tempfile::TempDir;

use super::manifest::{MANIFEST, Manifest};
use super::moves::{AfterStep, Moves, create_parent};
#[cfg(any(target_os = "linux", target_os = "macos"))]
use super::stand_in::{self, StandIn};
use super::stream::{Store, Stream};

/// The name of a staging folder begins with this.
const UNFINISHED: &str = ".hyeto-unfinished-";
/// A file in the staging folder that is locked while its run lasts.
const LOCK: &str = ".lock";

/// The names of files in a folder of results: relative, with `/` between folders.
type Names = BTreeSet<String>;

/// Writes one file under a temporary name beside it and then renames it, so that it is never half
/// written.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let write = || {
        let staging = TempDir::with_prefix_in(UNFINISHED, path.with_file_name("."))?;
        let staged = staging.path().join("file");
        fs::write(&staged, bytes)?;
        fs::rename(&staged, path)
    };
    write().map_err(|cause| Error::unwritable(path, cause))
}

/// A hidden folder inside the destination, in which a run's files wait.
pub(super) struct StagedFolder {
    /// The folder in which the results belong.
    destination: PathBuf,
    /// A lock that is held while the run lasts. Another run can thus tell this staging folder from
    /// one that a killed run left behind.
    _lock: fs::File,
    /// The hidden folder. It is deleted when this value is dropped.
    staging: TempDir,
    /// The names of the files staged so far.
    names: Mutex<Names>,
    /// What the user must be told of the moves that were finished for killed runs.
    notices: Notices,
}

impl StagedFolder {
    /// Creates the destination if need be, and a staging folder in it.
    pub fn create(destination: &Path) -> Result<Self, Error> {
        let create = || -> io::Result<Self> {
            fs::create_dir_all(destination)?;
            let mut notices = Notices::default();
            #[cfg(any(target_os = "linux", target_os = "macos"))]
            stand_in::clear_killed(destination, |hidden| {
                finish_killed_runs(hidden, destination, &mut notices).is_ok()
            });
            // Files that cannot be moved now are named when this run's own moves fail.
            drop(finish_killed_runs(destination, destination, &mut notices));
            let staging = TempDir::with_prefix_in(UNFINISHED, destination)?;
            let lock = fs::File::create(staging.path().join(LOCK))?;
            // A failure to lock does no harm. On a file system without locks, no other run can
            // take the lock either, so none will delete this folder.
            drop(lock.try_lock());
            Ok(Self {
                destination: destination.to_owned(),
                _lock: lock,
                staging,
                names: Mutex::default(),
                notices,
            })
        };
        create().map_err(|cause| Error::unwritable(destination, cause))
    }

    /// Begins a file in the staging folder.
    pub fn stream(&self, name: &str) -> Result<Stream, Error> {
        let mut names = self.names.lock().expect("no writer panics");
        names.insert(name.to_owned());
        drop(names);
        let final_path = self.destination.join(name);
        let staged = self.staging.path().join(name);
        let file = create_parent(&staged)
            .and_then(|()| fs::File::create_new(&staged))
            .map_err(|cause| Error::unwritable(&final_path, cause))?;
        let store = Store::OnDisk(file);
        Ok(Stream { store, final_path })
    }

    /// Moves the files into place, and removes what an earlier run wrote and this one did not.
    /// Earlier files that were edited are kept, and the notices say where.
    ///
    /// It refuses to replace a file that hyeto did not write, or one of the run's `inputs`.
    pub fn commit(self, inputs: &[PathBuf], after_step: AfterStep<'_>) -> Result<Notices, Error> {
        let names = std::mem::take(&mut *self.names.lock().expect("no writer panics"));
        self.protect_users_files(&names, inputs)?;
        self.stage_manifest(names)?;
        after_step();
        let staging = self.staging.path().file_name().unwrap_or_default();
        let moves = Moves::plan(&self.destination, Path::new(staging));
        self.replace(&moves, after_step)?;
        let mut notices = self.notices;
        moves.report(&self.destination, &mut notices);
        Ok(notices)
    }

    /// Refuses new files whose names the user's files have. An earlier result that is an input of
    /// this run counts as the user's from now on, so it is taken out of the folder's manifest.
    fn protect_users_files(&self, names: &Names, inputs: &[PathBuf]) -> Result<(), Error> {
        let inputs: BTreeSet<PathBuf> = inputs
            .iter()
            .filter_map(|input| input.canonicalize().ok())
            .collect();
        let is_input = |name: &str| {
            let path = self.destination.join(name).canonicalize();
            path.is_ok_and(|path| inputs.contains(&path))
        };
        let mut earlier = Manifest::read(&self.destination);
        let listed_count = earlier.checksums.len();
        earlier.checksums.retain(|name, _| !is_input(name));
        for name in names.iter().filter(|name| !earlier.has(name)) {
            let path = self.destination.join(name);
            if path.symlink_metadata().is_ok() {
                let cause = if is_input(name) {
                    "is an input of this run, and would be replaced"
                } else {
                    "is not from an earlier run, and would be replaced"
                };
                let remedy = message!("Move it, or choose another {out}", out = setting("out"));
                let error = Error::new(ErrorKind::Unwritable, cause);
                return Err(error.with_remedy(remedy).in_source(path));
            }
        }
        if earlier.checksums.len() < listed_count {
            let outcome = earlier.write(&self.destination, self.staging.path());
            outcome.map_err(|cause| Error::unwritable(&self.destination, cause))?;
        }
        Ok(())
    }

    /// Writes the manifest of the staged files into the staging folder.
    fn stage_manifest(&self, names: Names) -> Result<(), Error> {
        let staging = self.staging.path();
        let with_checksum = |name: String| {
            let sum = checksum(&staging.join(&name).into())?;
            Ok((name, sum))
        };
        let checksums: Result<_, Error> = names.into_par_iter().map(with_checksum).collect();
        let manifest = Manifest {
            checksums: checksums?,
        };
        let outcome = manifest.write(staging, staging);
        outcome.map_err(|cause| Error::unwritable(&self.destination, cause))
    }

    /// Makes the moves, behind a stand-in for the folder if it can have one.
    fn replace(&self, moves: &Moves, after_step: AfterStep<'_>) -> Result<(), Error> {
        let destination = &self.destination;
        #[cfg(any(target_os = "linux", target_os = "macos"))]
        if let Some(stand_in) = StandIn::put_in_place(destination, moves, after_step) {
            let outcome = moves.make(&stand_in.hidden, destination, after_step);
            let withdrawn = stand_in.withdraw(outcome.is_ok(), after_step);
            return outcome.and(withdrawn.map_err(|cause| Error::unwritable(destination, cause)));
        }
        moves.make(destination, destination, after_step)
    }
}

/// Removes the staging folders whose lock nobody holds, since their runs were killed. If one has its
/// manifest, its moves are finished first. Messages call the folder `shown`.
fn finish_killed_runs(folder: &Path, shown: &Path, notices: &mut Notices) -> Result<(), Error> {
    let entries = fs::read_dir(folder).map_err(|cause| Error::unwritable(shown, cause))?;
    for entry in entries.flatten() {
        let name = entry.file_name();
        if !name.to_string_lossy().starts_with(UNFINISHED) {
            continue;
        }
        let lock = fs::File::open(entry.path().join(LOCK));
        if !lock.as_ref().is_ok_and(|lock| lock.try_lock().is_ok()) {
            continue;
        }
        if entry.path().join(MANIFEST).exists() {
            let moves = Moves::plan(folder, Path::new(&name));
            let outcome = moves.make(folder, shown, &mut || ());
            // Moves that fail are given up, so that they can never replace a later run's files.
            drop(fs::remove_file(entry.path().join(MANIFEST)));
            outcome?;
            moves.report(shown, notices);
        }
        drop(lock);
        drop(fs::remove_dir_all(entry.path()));
    }
    Ok(())
}
