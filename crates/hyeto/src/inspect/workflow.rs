//! Reading each input on its own, to show what was understood of it.

use hyeto_base::{Error, NoticeKind, Notices, Source, Spelling};
use hyeto_gauge_files::{GaugeFile, read_gauge_files};
use hyeto_rain_table::ReadOptions;

use super::gauges::InspectedFile;
#[cfg(feature = "radar")]
use super::radars::{InspectedRadar, take_radars};
use crate::inputs::require_some;

hyeto_base::settings! {
    /// Everything that [`inspect`] needs.
    pub struct InspectSettings {
        /// Records, annual maxima or radar sweeps: files, or folders of them.
        files: Vec<Source> = Vec::new() => positional();
        /// A station table, with the columns id,lat,lon or id,x_km,y_km.
        stations: Option<Source> = None;
        /// Where a file does not say.
        input: ReadOptions = ReadOptions::default();
    }
}

/// The result of [`inspect`].
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Inspection {
    /// The radar files, in the order given.
    #[cfg(feature = "radar")]
    pub radars: Vec<InspectedRadar>,
    /// The files of gauges, in the order given.
    pub files: Vec<InspectedFile>,
    /// Warnings and notes.
    pub notices: Notices,
}

/// Reads the inputs as the other workflows would, and sums up each file on its own.
pub fn inspect(settings: &InspectSettings) -> Result<Inspection, Error> {
    require_some(&settings.files)?;
    let mut notices = Notices::default();
    #[cfg_attr(
        not(feature = "radar"),
        allow(unused_mut, reason = "only radars are taken out")
    )]
    let mut inputs = settings.files.clone();
    #[cfg(feature = "radar")]
    let radars = take_radars(&mut inputs, &settings.input, &mut notices)?;
    let mut files = read_gauge_files(&inputs, &settings.input, &mut notices)?;
    if let Some(stations) = &settings.stations {
        GaugeFile::locate(&mut files, stations, &settings.input, &mut notices)?;
    }
    let files: Vec<InspectedFile> = files.into_iter().map(InspectedFile::new).collect();
    warn_of_faults(&files, &mut notices);
    Ok(Inspection {
        #[cfg(feature = "radar")]
        radars,
        files,
        notices,
    })
}

/// Warns of the stations whose figures are shown although other workflows would not use them.
fn warn_of_faults(files: &[InspectedFile], notices: &mut Notices) {
    for own in files.iter().flat_map(|file| &file.stations) {
        if let Some(fault) = &own.fault {
            let warning = "Some stations do not look like rain as they were read";
            notices
                .warn(NoticeKind::Doubtful, warning)
                .about_with(&own.station.id, fault.explained(&own.station));
        }
    }
}

impl Inspection {
    /// Describes each file in a paragraph of plain text, with settings as one face spells them.
    pub fn describe(&self, spelling: Spelling) -> String {
        let mut paragraphs = Vec::new();
        #[cfg(feature = "radar")]
        paragraphs.extend(self.radars.iter().map(|radar| radar.describe(spelling)));
        paragraphs.extend(self.files.iter().map(|file| file.describe(spelling)));
        paragraphs.join("\n")
    }
}
