//! The manifest: a hidden file that lists what hyeto wrote in a folder, each file with its checksum.

use std::collections::BTreeMap;
use std::path::{Component, Path};
use std::{fs, io};

use hyeto_table::checksum;

/// The manifest's name.
pub(super) const MANIFEST: &str = ".hyeto-files";

/// The files that hyeto wrote. They are the only ones that it replaces or removes.
#[derive(Default)]
pub(super) struct Manifest {
    /// The checksum of each file, by its name: relative, with `/` between folders. It is empty if
    /// the manifest gives none.
    pub checksums: BTreeMap<String, String>,
}

impl Manifest {
    /// Reads a folder's manifest, if it has one. A name that leads out of the folder is ignored.
    pub fn read(folder: &Path) -> Self {
        let text = fs::read_to_string(folder.join(MANIFEST)).unwrap_or_default();
        let mut checksums = BTreeMap::new();
        for line in text.lines() {
            let (name, checksum) = line.rsplit_once('\t').unwrap_or((line, ""));
            let mut parts = Path::new(name).components();
            if parts.all(|part| matches!(part, Component::Normal(_))) {
                checksums.insert(name.to_owned(), checksum.to_owned());
            }
        }
        Self { checksums }
    }

    /// Writes the manifest into a folder in one step, by way of a draft in `staging`.
    pub fn write(&self, folder: &Path, staging: &Path) -> io::Result<()> {
        let lines = self.checksums.iter();
        let text: String = lines
            .map(|(name, sum)| format!("{name}\t{sum}\n"))
            .collect();
        let draft = staging.join(".draft");
        fs::write(&draft, text)?;
        fs::rename(&draft, folder.join(MANIFEST))
    }

    /// Tells whether a name is listed.
    pub fn has(&self, name: &str) -> bool {
        self.checksums.contains_key(name)
    }

    /// Tells whether a file in a folder is listed with the checksum that it has now.
    pub fn vouches_for(&self, folder: &Path, name: &str) -> bool {
        let is_true = |listed: &String| {
            !listed.is_empty()
                && checksum(&folder.join(name).into()).is_ok_and(|sum| sum == *listed)
        };
        self.checksums.get(name).is_some_and(is_true)
    }
}
