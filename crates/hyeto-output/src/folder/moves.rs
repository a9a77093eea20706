//! Moving a run's files from their staging folder into the folder of results, one by one.
//!
//! The moves are worked out from what the two folders hold, so a run that was killed halfway can be
//! finished by the next. Where the code says `drop(...)` of a result, a failure is ignored on
//! purpose.

use std::path::{Path, PathBuf};
use std::{fs, io};

use hyeto_base::{Error, ErrorKind, NoticeKind, Notices, message, setting};

use super::manifest::{MANIFEST, Manifest};

/// The record of a run. It is moved in last, so a folder that has it is complete.
pub const RUN_FILE: &str = "run.toml";
/// The earlier run's files wait under this name in the staging folder, in case they must go back.
const EARLIER: &str = ".earlier";

/// Called after each change that a killed run could leave behind. Tests look at the folder there.
pub(super) type AfterStep<'a> = &'a mut dyn FnMut();

/// One file's change of place. Both paths are relative to the folder of results.
pub(super) struct Move {
    /// The file's name among the results.
    name: String,
    /// Where it is.
    pub from: PathBuf,
    /// Where it goes.
    pub to: PathBuf,
}

/// The moves that put a run in place of an earlier one.
pub(super) struct Moves {
    /// The moves in order. All earlier files leave before a new one comes, so that two runs are
    /// never mixed. The manifest is replaced after them.
    pub list: Vec<Move>,
    /// The staging folder, relative to the folder of results.
    pub staging: PathBuf,
    /// Where the earlier files that may hold the user's edits go.
    kept: Vec<PathBuf>,
}

impl Moves {
    /// Works out the moves that remain. `staging` is the name of the staging folder, which must
    /// hold the new manifest.
    pub fn plan(folder: &Path, staging: &Path) -> Self {
        let earlier = Manifest::read(folder);
        let new = Manifest::read(&folder.join(staging));
        let is_waiting = |name: &str| folder.join(staging).join(name).exists();
        let kept_folder = free_kept_folder(folder);
        let mut list = Vec::new();
        let mut kept = Vec::new();
        let mut names = Vec::from_iter(earlier.checksums.keys().chain(new.checksums.keys()));
        names.sort_by_key(|&name| (name == RUN_FILE, name));
        names.dedup();
        for &name in names.iter().rev() {
            let has_arrived = new.has(name) && !is_waiting(name);
            let found = folder.join(name).symlink_metadata();
            if has_arrived || !found.is_ok_and(|found| !found.is_dir()) {
                continue;
            }
            let to = if earlier.vouches_for(folder, name) || new.vouches_for(folder, name) {
                staging.join(EARLIER).join(name)
            } else {
                kept.push(kept_folder.join(name));
                kept_folder.join(name)
            };
            let from = PathBuf::from(name);
            let name = name.clone();
            list.push(Move { name, from, to });
        }
        for name in names.into_iter().filter(|name| is_waiting(name)) {
            list.push(Move {
                name: name.clone(),
                from: staging.join(name),
                to: PathBuf::from(name),
            });
        }
        list.push(Move {
            name: MANIFEST.to_owned(),
            from: staging.join(MANIFEST),
            to: PathBuf::from(MANIFEST),
        });
        let staging = staging.to_owned();
        Self {
            list,
            staging,
            kept,
        }
    }

    /// Makes the moves in `folder`. If a file cannot be moved, as when a spreadsheet holds it open,
    /// all the moves so far are undone. Errors call the folder `shown`.
    pub fn make(
        &self,
        folder: &Path,
        shown: &Path,
        after_step: AfterStep<'_>,
    ) -> Result<(), Error> {
        for (done, next) in self.list.iter().enumerate() {
            if let Err(cause) = move_file(&folder.join(&next.from), &folder.join(&next.to)) {
                for made in self.list[..done].iter().rev() {
                    drop(fs::rename(folder.join(&made.to), folder.join(&made.from)));
                }
                return Err(not_replaced(cause).in_source(shown.join(&next.name)));
            }
            after_step();
        }
        drop(fs::remove_dir_all(folder.join(&self.staging).join(EARLIER)));
        // Removing a folder fails unless it is empty.
        for made in &self.list {
            let above = Path::new(&made.name).ancestors().skip(1);
            for emptied in above.filter(|path| !path.as_os_str().is_empty()) {
                drop(fs::remove_dir(folder.join(emptied)));
            }
        }
        Ok(())
    }

    /// Tells the user which earlier files were kept, and where.
    pub fn report(&self, shown: &Path, notices: &mut Notices) {
        for kept in self.kept.iter().rev() {
            let statement = "Earlier result files that may have been edited were moved aside";
            notices
                .warn(NoticeKind::Adjusted, statement)
                .with_remedy("To use an edited table, give it as the input")
                .about(shown.join(kept).display());
        }
    }
}

/// Finds the first of the names `kept-1`, `kept-2` and so on that a folder does not have.
pub(super) fn free_kept_folder(folder: &Path) -> PathBuf {
    let mut names = (1..).map(|number| PathBuf::from(format!("kept-{number}")));
    let free = names.find(|name| folder.join(name).symlink_metadata().is_err());
    free.unwrap_or_default()
}

/// Creates the folders above a file.
pub(super) fn create_parent(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}

/// Moves a file, and creates the folders above its new place.
pub(super) fn move_file(from: &Path, to: &Path) -> io::Result<()> {
    create_parent(to)?;
    fs::rename(from, to)
}

/// Makes the error for a file that could not be moved.
fn not_replaced(cause: io::Error) -> Error {
    let out = setting("out");
    let cause = message!("cannot be replaced: {cause}", cause);
    Error::new(ErrorKind::Unwritable, cause)
        .with_remedy(message!("Close or move it, or choose another {out}", out))
}
