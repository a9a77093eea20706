//! Reading many files at once, of which some may not be rain, and some may have a fault.

use std::collections::HashSet;
use std::path::Path;

use hyeto_base::{Error, ErrorKind, Message, NoticeKind, Notices, Source, message, quoted};
use hyeto_table::{Text, list_files, split_rows, stem_of};
use rayon::prelude::*;

use super::file::{GaugeFile, read_source};
use super::formats::is_ghcn_id;
use super::stations::spelling_of;
use hyeto_rain_table::{Label, ReadOptions};

/// An error names at most this many further files with a fault.
const MOST_FILES_NAMED: usize = 10;

/// A file or a sheet that was passed over, since it is not rain or has a fault.
pub(super) struct PassedOver {
    /// The file. For a sheet, it is the whole workbook.
    pub source: Source,
    /// Why it does not read as rain.
    pub error: Error,
}

impl PassedOver {
    /// Gives the name of the file, and of the sheet if it is one.
    pub fn name(&self) -> &Path {
        let place = self.error.place();
        place.source.as_deref().unwrap_or(self.source.name())
    }
}

/// The result of reading some sources.
#[derive(Default)]
pub(super) struct Collection {
    /// The files and sheets of rain.
    pub files: Vec<GaugeFile>,
    /// The files and sheets that do not hold rain.
    pub passed_over: Vec<PassedOver>,
}

/// Reads each file of rain on its own. In a folder or a workbook, what is not rain is passed over
/// with a warning, and so are a few files with a fault among many without.
pub fn read_gauge_files(
    sources: &[Source],
    options: &ReadOptions,
    notices: &mut Notices,
) -> Result<Vec<GaugeFile>, Error> {
    let collection = read_all(sources, options, notices)?;
    report_passed_over(&collection.passed_over, notices);
    Ok(collection.files)
}

/// Warns of the files and sheets that were passed over.
pub(super) fn report_passed_over(passed_over: &[PassedOver], notices: &mut Notices) {
    for other in passed_over {
        notices
            .warn(
                NoticeKind::LeftOut,
                "Some files or sheets were passed over, since they do not read as rain",
            )
            .about_with(other.name().display(), other.error.cause().clone());
    }
}

/// Reads the sources, and the files in those that are folders, in parallel.
///
/// It is an error if a file that the user named directly holds no rain, or if no file holds any.
pub(super) fn read_all(
    sources: &[Source],
    options: &ReadOptions,
    notices: &mut Notices,
) -> Result<Collection, Error> {
    let listed = list_files(sources)?;
    let read_one = |source: &Source| {
        let mut raised = Notices::default();
        let sheets = read_source(source, options, &mut raised);
        (sheets, raised)
    };
    let outcomes: Vec<_> = listed.par_iter().map(read_one).collect();

    let mut collection = Collection::default();
    let mut faulty = Vec::new();
    for (source, (sheets, raised)) in listed.iter().zip(outcomes) {
        notices.append(raised);
        // A source in memory cannot have come from a folder.
        let was_named = source.path().is_none() || sources.contains(source);
        let may_pass_over = !was_named || sheets.iter().any(Result::is_ok);
        for sheet in sheets {
            let source = source.clone();
            match sheet {
                Ok(file) => collection.files.push(file),
                Err(error) if error.kind() == ErrorKind::Foreign && may_pass_over => {
                    collection.passed_over.push(PassedOver { source, error });
                }
                Err(error) if is_fault_of_file(&error) => faulty.push(PassedOver { source, error }),
                Err(error) => return Err(error),
            }
        }
    }
    leave_out(&faulty, &collection.files, notices)?;
    match sources.first() {
        Some(folder) if collection.files.is_empty() => Err(holds_no_rain(folder, collection)),
        _ => Ok(collection),
    }
}

/// Tells whether an error lies in one file's contents, and not in the user's request.
fn is_fault_of_file(error: &Error) -> bool {
    use ErrorKind::{Ambiguous, Invalid, TooLarge, Unreadable};
    matches!(error.kind(), Invalid | Ambiguous | Unreadable | TooLarge)
}

/// Warns that the files with a fault are left out.
///
/// It is an error if they are half of the files or more, or if one may hold a part of the record of
/// a station in the sound files. That station's results would otherwise lack those years.
fn leave_out(
    faulty: &[PassedOver],
    sound: &[GaugeFile],
    notices: &mut Notices,
) -> Result<(), Error> {
    if faulty.len() >= sound.len() {
        return refusal(faulty).map_or(Ok(()), Err);
    }
    for file in faulty {
        if let Some(station) = station_shared_with(file, sound) {
            let station = quoted(station);
            let context = message!("may hold a part of the record of {station}, but ", station);
            return Err(file.error.clone().after(context));
        }
        notices
            .warn(
                NoticeKind::LeftOut,
                "Some files were left out, since they have a fault",
            )
            .about_with(file.name().display(), file.error.without_source());
    }
    Ok(())
}

/// Makes the error of the first file with a fault, with the faults of the others after its remedy.
fn refusal(faulty: &[PassedOver]) -> Option<Error> {
    let (first, others) = faulty.split_first()?;
    let mut told = Vec::from_iter(first.error.remedy().cloned());
    for other in others.iter().take(MOST_FILES_NAMED) {
        let name = other.name().display();
        told.push(if other.error.cause() == first.error.cause() {
            message!("The same holds for {name}", name)
        } else {
            let fault = other.error.without_source();
            message!("Also {name}, {fault}", name, fault)
        });
    }
    if others.len() > MOST_FILES_NAMED {
        let more = others.len() - MOST_FILES_NAMED;
        told.push(message!("{more} more files have faults", more));
    }
    let error = first.error.clone();
    Some(match others {
        [] => error,
        _ => error.with_remedy(Message::joined(told, ". ")),
    })
}

/// Finds a station of the sound files that a faulty file may hold too: one that the faulty file's
/// name or first lines mention. If the faulty file cannot be opened as text, it is any station that
/// is spread over several files.
fn station_shared_with<'a>(faulty: &PassedOver, sound: &'a [GaugeFile]) -> Option<&'a str> {
    let own_stem = spelling_of(&stem_of(faulty.source.name()));
    // A station that is named for its file, such as 12, is not meant by a 12 in another file.
    let may_share = |file: &&GaugeFile| {
        let stem = stem_of(&file.source);
        let is_numbered = matches!(&file.gauges[..], [only] if only.station.id == stem)
            && stem.parse::<u16>().is_ok_and(|number| number < 1000);
        !is_numbered || spelling_of(&stem) == own_stem
    };
    let gauges = sound.iter().filter(may_share).flat_map(|file| &file.gauges);
    let mut ids = gauges.map(|gauge| gauge.station.id.as_str());
    let mut mentioned = HashSet::from([own_stem.clone()]);
    let texts = Text::all_in(&faulty.source).unwrap_or_default();
    let mut own_texts = texts
        .iter()
        .filter(|text| text.origin.name() == faulty.name());
    match own_texts.next() {
        Some(text) if !text.head.contains('\0') => {
            mentioned.extend(names_in(text));
            let is_mentioned = |id: &str| {
                let begins_lines = is_ghcn_id(id) && text.head.starts_with(id);
                begins_lines || mentioned.contains(&spelling_of(id))
            };
            ids.find(|id| is_mentioned(id))
        }
        _ => ids.find(|id| !mentioned.insert(spelling_of(id))),
    }
}

/// Lists all in a text's first lines that may name a station: each cell, a heading without its
/// unit, and what follows the colon of a title.
fn names_in(text: &Text) -> HashSet<String> {
    let rows = split_rows(&text.head, usize::MAX);
    let cells: HashSet<&String> = rows.iter().flat_map(|row| &row.cells).collect();
    let mut names = HashSet::from([spelling_of(&text.stem)]);
    for cell in cells {
        names.insert(spelling_of(cell));
        if cell.contains(char::is_alphabetic) {
            names.insert(spelling_of(&Label::new(cell).name));
            names.extend(cell.split_once(':').map(|(_, value)| spelling_of(value)));
        }
    }
    names
}

/// Makes the error for a folder without rain. It is the error of the last file that was passed
/// over. If there was no file, it says that the folder is empty.
fn holds_no_rain(folder: &Source, mut collection: Collection) -> Error {
    match collection.passed_over.pop() {
        Some(last) => last.error,
        None => Error::invalid("holds no files")
            .with_remedy("Name a file of rain, or a folder of them")
            .in_source(folder),
    }
}
