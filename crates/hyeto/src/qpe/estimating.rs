//! Estimating rain for one table of moments, or for one sweep.

use hyeto_base::{Error, NoticeKind, Notices, Source, message, setting};
use hyeto_radar::checks::with_empty_rays_settled;
use hyeto_radar::process::{ProcessOptions, Processed, Survey, process};
use hyeto_radar::{Band, Blend, Model, RainMethod, RainSweep, Sweep, Volume};
use hyeto_radar_files::{Extent, Outline, RadarFile, Scan, predict_table, read_model};
use hyeto_rain_table::ReadOptions;

use super::scans::{survey, with_common_band};
use crate::inputs::no_input;

hyeto_base::settings! {
    /// Everything that [`predict`] needs.
    pub struct PredictSettings {
        /// A table with the columns zh_dbz, zdr_db and kdp_deg_km.
        table: Option<Source> = None => positional().placeholder("TABLE");
        /// A model.json from train, or one of its models/NAME.json.
        model: Option<Source> = None => required().placeholder("MODEL");
        /// Use the model even if it failed its test.
        allow_failed_model: bool = false;
        /// Where a file does not say.
        input: ReadOptions = ReadOptions::default();
    }
}

/// Hands a table to `emit` as CSV, piece by piece, with `rain_estimate_mm_h` and its source added.
pub fn predict(
    settings: &PredictSettings,
    emit: impl FnMut(&[u8]) -> Result<(), Error>,
) -> Result<Notices, Error> {
    let table = settings
        .table
        .as_ref()
        .ok_or_else(|| no_input("Give a table of moments"))?;
    let model = settings
        .model
        .as_ref()
        .ok_or_else(|| no_input("Give a model"))?;
    let model = read_usable_model(model, settings.allow_failed_model)?;
    predict_with(&model, table, &settings.input, emit)
}

/// Reads a model, and refuses one that failed its test unless that is allowed.
pub(super) fn read_usable_model(source: &Source, allow_failed: bool) -> Result<Model, Error> {
    let mut model = read_model(source)?;
    model.is_allowed_if_failed = allow_failed;
    // The warning about a model that is allowed is given where the model is used.
    let check = model.check_test(&mut Notices::default());
    check.map_err(|error| error.in_source(source))?;
    Ok(model)
}

/// Does what [`predict`] does, with a model that is already in memory.
pub fn predict_with(
    model: &Model,
    table: &Source,
    input: &ReadOptions,
    emit: impl FnMut(&[u8]) -> Result<(), Error>,
) -> Result<Notices, Error> {
    predict_table(table, input, model, emit)
}

/// Reads one sweep of a radar file as measured: that at an index in the file's order, or else the
/// lowest.
pub fn read_sweep(
    source: &Source,
    index: Option<usize>,
    input: &ReadOptions,
) -> Result<Sweep, Error> {
    let file = RadarFile::open(source)?;
    let extent = match index {
        None | Some(0) => Extent::Lowest,
        Some(_) => Extent::All,
    };
    let outlines = file.read_outlines(extent)?;
    let index = index.unwrap_or_else(|| Outline::nearest(&outlines, None, input)[0]);
    let Some(outline) = outlines.get(index) else {
        let error = Error::invalid(message!("has no sweep {index}", index));
        let remedy = message!("Give 0 to {last}", last = outlines.len() - 1);
        return Err(error.with_remedy(remedy).in_source(source));
    };
    Ok(with_empty_rays_settled(
        file.read_sweep(index, outline, input)?,
    ))
}

/// Finds the rain of the first of some scans, as [`rain`] does. What all of them show of the radar's
/// surroundings is used, and so is a GeoTIFF of the terrain's heights.
pub fn rain_of_first(
    scans: &[Scan],
    terrain: Option<&Source>,
    options: &ProcessOptions,
    model: Option<Model>,
    law: Option<&str>,
) -> Result<(RainSweep, Notices), Error> {
    options.check()?;
    let options = with_common_band(scans, options)?;
    let mut notices = Notices::default();
    if scans.len() > 1 {
        let note = message!(
            "Of {count} scans, only the first is used",
            count = scans.len()
        );
        notices.note(NoticeKind::LeftOut, note);
    }
    let survey = survey(scans, terrain, &options, &mut notices)?;
    let processed = process(&scans[0].read_volume()?, &survey, &options)
        .map_err(|error| error.in_source(scans[0].source()))?;
    estimate(processed, model, law, notices)
}

/// Corrects the moments of a volume's main sweep, or of a lone sweep, and finds the rain at each
/// gate: by a model, by a named law, or else by the usual blend of laws.
pub fn rain(
    volume: impl Into<Volume>,
    options: &ProcessOptions,
    model: Option<Model>,
    law: Option<&str>,
) -> Result<(RainSweep, Notices), Error> {
    options.check()?;
    let mut volume = volume.into();
    volume.move_to(&options.site_for(&volume.main.header.site)?);
    let processed = process(&volume, &Survey::default(), options)?;
    estimate(processed, model, law, Notices::default())
}

/// Finds the rain of a processed sweep, and adds what the processing found to the notices.
fn estimate(
    processed: Processed,
    model: Option<Model>,
    law: Option<&str>,
    mut notices: Notices,
) -> Result<(RainSweep, Notices), Error> {
    let band = processed.findings.band;
    let method = choose_method(model, law, band, &mut notices)?;
    method.check(band)?;
    method.report(std::slice::from_ref(&processed.findings), &mut notices);
    let gauge_factor = 1.0;
    Ok((method.apply(processed, gauge_factor), notices))
}

/// Takes the model, or the named law, or else the usual blend for the band. Refuses both at once,
/// and a model that failed its test.
pub(super) fn choose_method(
    model: Option<Model>,
    law: Option<&str>,
    band: Option<Band>,
    notices: &mut Notices,
) -> Result<RainMethod, Error> {
    match (model, law) {
        (Some(_), Some(_)) => {
            let cause = message!(
                "{model} and {law} each choose the estimator",
                model = setting("model"),
                law = setting("law")
            );
            Err(Error::settings(cause).with_remedy("Give only one"))
        }
        (Some(model), None) => {
            model.check_test(notices)?;
            Ok(RainMethod::Model(Box::new(model)))
        }
        (None, law) => {
            let blend = Blend::named(law.unwrap_or(Blend::USUAL), band)?;
            Ok(RainMethod::Laws(blend))
        }
    }
}
