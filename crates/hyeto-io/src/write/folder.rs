//! An output folder that is replaced as a whole, and never at the cost of the user's own files.

use std::collections::BTreeSet;
use std::io::{Seek, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::Mutex;
use std::{fs, io};

use tempfile::TempDir;

use crate::FileError;

/// The record of a run. It is moved in last, so a folder that has it is complete.
pub const RUN_FILE: &str = "run.toml";
/// Lists the files that hyeto wrote, which are the only ones that it replaces or removes.
const MANIFEST: &str = ".hyeto-files";

/// Files are written to a hidden folder inside the destination, and moved into place by
/// [`commit`](Self::commit). Dropped before that, it leaves earlier results as they were.
pub struct Folder {
    destination: PathBuf,
    staging: TempDir,
    names: Mutex<BTreeSet<String>>,
}

/// A staged file, and where it will be.
pub(super) struct Stream {
    file: fs::File,
    path: PathBuf,
}

impl Stream {
    pub fn append(&mut self, bytes: &[u8]) -> Result<(), FileError> {
        self.file.write_all(bytes).map_err(|cause| unwritable(&self.path, cause))
    }

    /// As the last thing that is written.
    pub fn replace_start(&mut self, bytes: &[u8]) -> Result<(), FileError> {
        self.file.rewind().map_err(|cause| unwritable(&self.path, cause))?;
        self.append(bytes)
    }
}

fn unwritable(path: &Path, cause: io::Error) -> FileError {
    FileError::new(
        path,
        format!("cannot be written: {cause}. Check the path, its permissions and the free space."),
    )
}

/// Writes one file under a temporary name beside it, and then renames it.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let write = || {
        let staging = TempDir::with_prefix_in(".hyeto-unfinished-", path.with_file_name("."))?;
        fs::write(staging.path().join("file"), bytes)?;
        fs::rename(staging.path().join("file"), path)
    };
    write().map_err(|cause| unwritable(path, cause))
}

fn with_parent(path: &Path) -> io::Result<&Path> {
    path.parent().map_or(Ok(()), fs::create_dir_all).map(|()| path)
}

impl Folder {
    /// Creates the destination if need be.
    pub fn create(destination: &Path) -> Result<Self, FileError> {
        let staging = fs::create_dir_all(destination)
            .and_then(|()| tempfile::Builder::new().prefix(".hyeto-unfinished-").tempdir_in(destination))
            .map_err(|cause| unwritable(destination, cause))?;
        Ok(Self { destination: destination.to_owned(), staging, names: Mutex::default() })
    }

    /// Stages a file. `name` is relative, with `/` between folders.
    pub fn add(&self, name: &str, bytes: &[u8]) -> Result<(), FileError> {
        self.stream(name)?.append(bytes)
    }

    /// Stages a file that is too large to be put together in memory.
    pub(super) fn stream(&self, name: &str) -> Result<Stream, FileError> {
        self.names.lock().expect("no writer panics").insert(name.to_owned());
        let path = self.destination.join(name);
        let file = with_parent(&self.staging.path().join(name)).and_then(fs::File::create);
        Ok(Stream { file: file.map_err(|cause| unwritable(&path, cause))?, path })
    }

    /// Moves the files into place, and removes what an earlier run wrote and this one did not.
    /// Refuses to replace a file that hyeto did not write, or one of the run's `inputs`.
    pub fn commit(self, inputs: &[PathBuf]) -> Result<(), FileError> {
        let names = std::mem::take(&mut *self.names.lock().expect("no writer panics"));
        let listed = fs::read_to_string(self.destination.join(MANIFEST)).unwrap_or_default();
        let is_inside =
            |name: &&str| Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
        let inputs: BTreeSet<PathBuf> = inputs.iter().filter_map(|input| input.canonicalize().ok()).collect();
        let is_input =
            |name: &str| self.destination.join(name).canonicalize().is_ok_and(|path| inputs.contains(&path));
        let earlier: BTreeSet<String> =
            listed.lines().filter(is_inside).filter(|name| !is_input(name)).map(String::from).collect();
        if let Some(name) =
            names.difference(&earlier).find(|name| self.destination.join(name).symlink_metadata().is_ok())
        {
            let whose = if is_input(name) { "is an input of this run" } else { "is not from an earlier run" };
            let message = format!("{whose}, and would be replaced. Move it, or choose another --out.");
            return Err(FileError::new(&self.destination.join(name), message));
        }
        self.replace(&earlier, &names).map_err(|cause| unwritable(&self.destination, cause))
    }

    fn replace(&self, earlier: &BTreeSet<String>, names: &BTreeSet<String>) -> io::Result<()> {
        let move_in = |name: &str| {
            fs::rename(self.staging.path().join(name), with_parent(&self.destination.join(name))?)
        };
        let list = |names: &mut dyn Iterator<Item = &String>| {
            fs::write(
                self.staging.path().join(MANIFEST),
                names.map(|name| format!("{name}\n")).collect::<String>(),
            )?;
            move_in(MANIFEST)
        };
        list(&mut earlier.union(names))?;
        let record = earlier.get(RUN_FILE).into_iter();
        for stale in record.chain(earlier.difference(names)).map(|name| self.destination.join(name)) {
            match fs::remove_file(&stale) {
                Err(cause) if cause.kind() != io::ErrorKind::NotFound => return Err(cause),
                // The folder goes only if that has emptied it.
                _ => drop(stale.parent().map(fs::remove_dir)),
            }
        }
        names
            .iter()
            .filter(|name| *name != RUN_FILE)
            .chain(names.get(RUN_FILE))
            .try_for_each(|name| move_in(name))?;
        list(&mut names.iter())
    }
}
