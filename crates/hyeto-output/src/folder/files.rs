//! The set of files that a run writes, and the sink: the folder or the memory to which they go.
//!
//! Files are first staged, which means written to a temporary place. Committing moves them all to
//! the sink.

use std::path::{Path, PathBuf};

use hyeto_base::{Error, Notices, Source};
use hyeto_table::open_stored;

use super::memory::{MemoryFiles, StagedInMemory};
use super::staged::StagedFolder;
use super::stream::Stream;

/// Where the files of a run go. A path, or a reference to [`MemoryFiles`], converts to a sink.
#[derive(Debug, Clone)]
pub enum Sink {
    /// A folder. An earlier run there is replaced, and other files are never touched.
    Folder(PathBuf),
    /// Memory.
    Memory(MemoryFiles),
}

impl Sink {
    /// Gives the path of a sink that is a folder.
    pub fn folder(&self) -> Option<&Path> {
        match self {
            Self::Folder(path) => Some(path),
            Self::Memory(_) => None,
        }
    }
}

impl<P: AsRef<Path> + ?Sized> From<&P> for Sink {
    fn from(folder: &P) -> Self {
        Self::Folder(folder.as_ref().to_owned())
    }
}

impl From<PathBuf> for Sink {
    fn from(folder: PathBuf) -> Self {
        Self::Folder(folder)
    }
}

impl From<&MemoryFiles> for Sink {
    fn from(files: &MemoryFiles) -> Self {
        Self::Memory(files.clone())
    }
}

/// Where files wait until the run is complete.
enum Staging {
    /// In a hidden folder inside the destination.
    Folder(StagedFolder),
    /// In memory.
    Memory(StagedInMemory),
}

/// The files of one run. They reach the sink only through [`commit`](Self::commit), so a run that
/// fails or is cancelled leaves earlier results as they were.
pub struct ResultFiles(Staging);

impl ResultFiles {
    /// Begins a run. A folder is created if need be.
    pub fn create(sink: &Sink) -> Result<Self, Error> {
        Ok(Self(match sink {
            Sink::Folder(path) => Staging::Folder(StagedFolder::create(path)?),
            Sink::Memory(files) => Staging::Memory(StagedInMemory::new(files.clone())),
        }))
    }

    /// Stages a file. `name` is relative, with `/` between folders.
    pub fn add(&self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        self.stream(name)?.append(bytes)
    }

    /// Stages a copy of a source. Columns in memory become CSV.
    pub fn add_copy(&self, name: &str, source: &Source) -> Result<(), Error> {
        self.stream(name)?.copy_from(open_stored(source)?)
    }

    /// Stages a file that is written piece by piece, because it is too large to be built in memory
    /// first.
    pub(crate) fn stream(&self, name: &str) -> Result<Stream, Error> {
        match &self.0 {
            Staging::Folder(folder) => folder.stream(name),
            Staging::Memory(memory) => Ok(memory.stream(name)),
        }
    }

    /// Puts the files in place of those of an earlier run. In a folder, it refuses to replace a
    /// file that hyeto did not write, or one of the run's `inputs`.
    ///
    /// Earlier files that were edited are kept, and the notices say where.
    pub fn commit(self, inputs: &[PathBuf]) -> Result<Notices, Error> {
        match self.0 {
            Staging::Folder(folder) => folder.commit(inputs, &mut || ()),
            Staging::Memory(memory) => {
                memory.commit();
                Ok(Notices::default())
            }
        }
    }
}
