//! The unit of the gauge's rain in a table of pairs, and what to advise if it is wrong.

use hyeto_base::{Error, Message, NoticeKind, Notices, listed, message, quoted, setting};
use hyeto_gauge::Grounds;
use hyeto_radar::Band;
use hyeto_radar::study::{RainScale, RainUnitCheck, Record, check_rain_unit};
use hyeto_rain_table::{Table, Units, words};

/// How a heading in millimetres a minute ends, once its punctuation is gone.
const MM_PER_MINUTE_ENDINGS: [&str; 3] = ["mmmin", "mmmin1", "mmpermin"];
/// The units that are suggested first, since gauges' rain is most often written in them.
const COMMON_UNITS: [&str; 9] = [
    "mm/h", "mm/1min", "mm/5min", "mm/10min", "mm/15min", "in/h", "0.1mm/1h", "mm/day", "mm/s",
];
/// The units that are suggested only where none of the common ones fits.
const RARER_UNITS: [&str; 9] = [
    "cm/1h",
    "in/1min",
    "in/5min",
    "in/10min",
    "in/15min",
    "0.01in/1h",
    "0.1mm/24h",
    "m/1h",
    "m/1s",
];
/// A unit fits if it brings the rain within this factor of the radar's. Climate and calibration
/// often account for as much.
const FITTING_FACTOR: f64 = 2.2;

/// The unit in which a column of rain is read.
#[derive(Clone, Copy)]
pub(super) struct RainUnit {
    /// What its values are multiplied by to be in mm/h.
    pub factor_to_mm_h: f64,
    /// Who says so.
    grounds: Grounds,
}

impl RainUnit {
    /// Finds the unit of a column.
    ///
    /// It is the user's true unit, or a rate that the heading states, or the user's unit, or a
    /// depth that the heading states. A depth is refused. With none of these the column is taken to
    /// be in mm/h, but it is refused if its heading ends in "min" or has an unclear unit.
    pub fn find(table: &Table, column: usize) -> Result<Self, Error> {
        let label = &table.labels[column];
        let letters = words(&label.text).concat();
        let mut stated_rate = label.units.and_then(factor_to_mm_h);
        if MM_PER_MINUTE_ENDINGS
            .iter()
            .any(|end| letters.ends_with(end))
        {
            let minutes_per_hour = 60.0;
            stated_rate = Some(minutes_per_hour);
        }
        let is_depth = label.units.is_some() || label.has_unclear_unit || letters.ends_with("min");
        let true_units = find_true_units(table)?;
        let (factor, grounds) = match (true_units, stated_rate, table.options.units) {
            (Some(given), _, _) | (None, None, Some(given)) => {
                (factor_to_mm_h(given), Grounds::Given)
            }
            (None, Some(stated), _) => (Some(stated), Grounds::Stated),
            (None, None, None) => ((!is_depth).then_some(1.0), Grounds::Assumed),
        };
        let Some(factor_to_mm_h) = factor else {
            let cause = message!(
                "the column {heading} seems to hold depths, and a rate is needed",
                heading = quoted(&label.text)
            );
            let name = if true_units.is_some() {
                "true-units"
            } else {
                "units"
            };
            let remedy = message!(
                "Give its unit and the time that a row covers with {units}, such as mm/5min, mm/h \
                 or in/h",
                units = setting(name)
            );
            return Err(table.locate_in_header(Error::ambiguous(cause).with_remedy(remedy)));
        };
        Ok(Self {
            factor_to_mm_h,
            grounds,
        })
    }

    /// Refuses rain that is far from what the moments imply, unless the user gave its unit.
    pub fn check(
        self,
        heading: &str,
        records: &[Record],
        band: Option<Band>,
        notices: &mut Notices,
    ) -> Result<(), Error> {
        match check_rain_unit(records, band) {
            RainUnitCheck::Fits => {}
            RainUnitCheck::ZhIsOff(scale) => {
                let warning = message!(
                    "The rain agrees with Kdp, but is {size}. So Zh may be badly calibrated, and \
                     a model holds only while it stays so",
                    size = describe(RainScale {
                        of_kdp: None,
                        ..scale
                    })
                );
                notices.warn(NoticeKind::Doubtful, warning);
            }
            RainUnitCheck::Misfits(scale) if self.grounds == Grounds::Given => {
                let warning = message!(
                    "In the unit that was given, the rain is {size}",
                    size = describe(scale)
                );
                notices
                    .warn(NoticeKind::Doubtful, warning)
                    .with_remedy("Check that unit, and the radar's calibration");
            }
            RainUnitCheck::Misfits(scale) => {
                let cause = message!(
                    "the rain in the column {heading} is {size}, so its unit seems to be wrong",
                    heading = quoted(heading),
                    size = describe(scale)
                );
                return Err(Error::ambiguous(cause).with_remedy(self.advice(scale.of_zh, band)));
            }
        }
        Ok(())
    }

    /// Names the units that would bring the rain to the radar's, and the way to keep it as it is.
    fn advice(self, ratio_to_radar: f64, band: Option<Band>) -> Message {
        // A unit in the heading gives way only to the true unit.
        let name = match self.grounds {
            Grounds::Stated => "true-units",
            Grounds::Assumed | Grounds::Given => "units",
        };
        let wanted_factor = self.factor_to_mm_h / ratio_to_radar;
        let mut fitting = fitting_units(&COMMON_UNITS, wanted_factor);
        fitting.extend(fitting_units(&RARER_UNITS, wanted_factor));
        let mut sentences = vec![match fitting.first() {
            Some(best) => message!(
                "If it is in {best}, give {units}",
                best,
                units = setting(name).to(best)
            ),
            None => message!("Give its unit with {units}", units = setting(name)),
        }];
        if let [_, others @ ..] = &fitting[..]
            && !others.is_empty()
        {
            let others = listed(others);
            sentences.push(message!("It could also be in {others}", others));
        }
        sentences.push(Message::from(
            "If the unit is right and the radar is at fault, give that unit in the same way",
        ));
        if band.is_none() {
            let band = setting("band");
            sentences.push(message!("With {band}, Kdp can tell which it is", band));
        }
        Message::joined(sentences, ". ")
    }
}

/// Gives the user's true unit, and refuses one that is only for some stations or times.
fn find_true_units(table: &Table) -> Result<Option<Units>, Error> {
    let mut all_given = table.options.true_units.iter();
    if all_given.any(|given| !given.is_for_everything()) {
        let cause = message!(
            "for a table of pairs, {true_units} takes a unit without a station or a period",
            true_units = setting("true-units")
        );
        return Err(Error::settings(cause));
    }
    Ok(table.options.true_units_of_everything())
}

/// Gives what values in a unit are multiplied by to be in mm/h. None for a depth.
fn factor_to_mm_h(units: Units) -> Option<f64> {
    Some(units.millimetres() / units.per_hours()?)
}

/// Lists those of some units whose factor to mm/h is near the wanted one, with the nearest first.
fn fitting_units(names: &[&'static str], wanted_factor: f64) -> Vec<&'static str> {
    let misfit = |name: &str| {
        let factor = name.parse().ok().and_then(factor_to_mm_h);
        factor.map_or(f64::INFINITY, |factor| (factor / wanted_factor).ln().abs())
    };
    let mut fitting = names.to_vec();
    fitting.retain(|name| misfit(name) <= FITTING_FACTOR.ln());
    fitting.sort_by(|a, b| misfit(a).total_cmp(&misfit(b)));
    fitting
}

/// Says how the rain compares with the radar's, as in "about 1/12 of what Zh implies".
fn describe(scale: RainScale) -> String {
    let in_words = |ratio: f64| {
        if ratio < 1.0 {
            format!("1/{:.0} of", 1.0 / ratio)
        } else {
            format!("{ratio:.0} times")
        }
    };
    let mut text = format!("about {} what Zh implies", in_words(scale.of_zh));
    if let Some(of_kdp) = scale.of_kdp {
        text += &format!(", and {} what Kdp implies", in_words(of_kdp));
    }
    text
}
