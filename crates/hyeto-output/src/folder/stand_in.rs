//! Showing a whole set of results at every instant while a folder's files are moved.
//!
//! A "stand-in" is a hidden folder beside the folder of results. It is filled with hard links to the
//! new results and to the user's own files, so that it looks as the folder will. The two are
//! exchanged in one step, the files are moved in the real folder while it is hidden, and the two are
//! exchanged again. The real folder thus keeps its identity, its permissions and its subfolders.
//!
//! Where the code says `drop(...)` of a result, a failure is ignored on purpose.

use std::collections::HashMap;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use rustix::fs::{CWD, RenameFlags, renameat_with};

use super::moves::{AfterStep, Moves, create_parent, free_kept_folder, move_file};

/// The random letters at the end of a stand-in's name.
const RANDOM_LETTERS: usize = 6;
/// A folder with more entries than this gets no stand-in, since linking them would take seconds.
const MOST_ENTRIES: usize = 20_000;

/// A stand-in that has taken the place of the folder of results.
pub(super) struct StandIn {
    /// The full path of the folder of results.
    shown: PathBuf,
    /// The hidden path, at which the real folder now is.
    pub hidden: PathBuf,
    /// Locks on both folders, by which another run can tell that this one is alive.
    _locks: [fs::File; 2],
}

impl StandIn {
    /// Puts a stand-in in place of a folder, as the folder will be after the moves.
    ///
    /// None if that cannot be done: the folder is a mount point, its parent cannot be written, or
    /// the file system has no links or no exchange. Nor is it done to the working directory, since
    /// a killed run would leave the user's shell in the hidden folder.
    pub fn put_in_place(folder: &Path, moves: &Moves, after_step: AfterStep<'_>) -> Option<Self> {
        let shown = folder.canonicalize().ok()?;
        if env::current_dir().is_ok_and(|working| working.starts_with(&shown)) {
            return None;
        }
        let real_lock = lock(&shown)?;
        let stand_in = tempfile::Builder::new()
            .prefix(&prefix_of(&shown)?)
            .rand_bytes(RANDOM_LETTERS)
            .tempdir_in(shown.parent()?)
            .ok()?;
        let stand_in_lock = lock(stand_in.path())?;
        after_step();
        fill(stand_in.path(), &shown, moves).ok()?;
        after_step();
        exchange(stand_in.path(), &shown).ok()?;
        let hidden = stand_in.keep();
        after_step();
        Some(Self {
            shown,
            hidden,
            _locks: [real_lock, stand_in_lock],
        })
    }

    /// Puts the real folder back, and removes the stand-in. `were_moved` says whether the moves were
    /// made.
    pub fn withdraw(self, were_moved: bool, after_step: AfterStep<'_>) -> io::Result<()> {
        exchange(&self.hidden, &self.shown)?;
        after_step();
        if were_moved {
            dissolve(&self.hidden, &self.shown)
        } else {
            fs::remove_dir_all(&self.hidden)
        }
    }
}

/// Removes what killed runs left beside a folder. Each such folder is a stand-in or the real folder,
/// and is first given to `finish`, which completes any moves in it.
pub(super) fn clear_killed(folder: &Path, mut finish: impl FnMut(&Path) -> bool) -> Option<()> {
    let shown = folder.canonicalize().ok()?;
    let prefix = prefix_of(&shown)?;
    let owner = shown.metadata().ok()?.uid();
    for entry in fs::read_dir(shown.parent()?).ok()?.flatten() {
        let name = entry.file_name();
        let ending = name.to_str().and_then(|name| name.strip_prefix(&prefix));
        let is_ours = ending.is_some_and(|ending| ending.len() == RANDOM_LETTERS)
            && entry
                .metadata()
                .is_ok_and(|found| found.is_dir() && found.uid() == owner);
        if is_ours
            && let Some(_lock) = lock(&entry.path())
            && finish(&entry.path())
        {
            drop(dissolve(&entry.path(), &shown));
        }
    }
    Some(())
}

/// Gives the start of the name of a folder's stand-ins.
fn prefix_of(folder: &Path) -> Option<String> {
    Some(format!(".hyeto-swap-{}-", folder.file_name()?.to_str()?))
}

/// Locks a folder. None if another run has locked it.
fn lock(folder: &Path) -> Option<fs::File> {
    let handle = fs::File::open(folder).ok()?;
    handle.try_lock().ok()?;
    Some(handle)
}

/// Gives each of two folders the other's name, in one step.
fn exchange(one: &Path, other: &Path) -> io::Result<()> {
    Ok(renameat_with(CWD, one, CWD, other, RenameFlags::EXCHANGE)?)
}

/// What a folder holds at any depth. The paths are relative to it.
#[derive(Default)]
struct Tree {
    /// The folders, each before those inside it. The first is the folder itself.
    folders: Vec<PathBuf>,
    /// Everything else.
    files: Vec<PathBuf>,
}

impl Tree {
    /// Lists what a folder holds. Symbolic links are not followed.
    fn of(root: &Path) -> io::Result<Self> {
        let mut tree = Self::default();
        let mut unvisited = vec![PathBuf::new()];
        while let Some(folder) = unvisited.pop() {
            for entry in fs::read_dir(root.join(&folder))? {
                let entry = entry?;
                if entry.file_type()?.is_dir() {
                    unvisited.push(folder.join(entry.file_name()));
                } else {
                    tree.files.push(folder.join(entry.file_name()));
                }
            }
            tree.folders.push(folder);
            if tree.folders.len() + tree.files.len() > MOST_ENTRIES {
                return Err(io::Error::other("too many files"));
            }
        }
        Ok(tree)
    }
}

/// Links each file of a folder into the stand-in, at the place that it will have after the moves.
fn fill(stand_in: &Path, folder: &Path, moves: &Moves) -> io::Result<()> {
    let tree = Tree::of(folder)?;
    let is_shown = |path: &Path| !path.starts_with(&moves.staging);
    for inner in tree.folders.iter().filter(|inner| is_shown(inner)) {
        fs::create_dir_all(stand_in.join(inner))?;
        let permissions = folder.join(inner).metadata()?.permissions();
        fs::set_permissions(stand_in.join(inner), permissions)?;
    }
    // Each place gets the file that is moved there, and otherwise keeps the one that it has.
    let mut sources: HashMap<&Path, &Path> = HashMap::new();
    sources.extend(tree.files.iter().map(|file| (&**file, &**file)));
    for next in &moves.list {
        sources.remove(&*next.from);
        sources.insert(&next.to, &next.from);
    }
    for (place, source) in sources {
        if is_shown(place) {
            create_parent(&stand_in.join(place))?;
            fs::hard_link(folder.join(source), stand_in.join(place))?;
        }
    }
    Ok(())
}

/// Removes a hidden folder without losing anything. A file that has no other link is moved to the
/// folder that is shown: someone may have saved it there between the two exchanges.
fn dissolve(hidden: &Path, shown: &Path) -> io::Result<()> {
    let tree = Tree::of(hidden)?;
    let kept_folder = shown.join(free_kept_folder(shown));
    for name in &tree.files {
        let file = hidden.join(name);
        if file.symlink_metadata()?.nlink() > 1 {
            fs::remove_file(file)?;
        } else if shown.join(name).symlink_metadata().is_err() {
            move_file(&file, &shown.join(name))?;
        } else {
            move_file(&file, &kept_folder.join(name))?;
        }
    }
    for folder in tree.folders.iter().rev() {
        fs::remove_dir(hidden.join(folder))?;
    }
    Ok(())
}
