//! A column's "label": its heading, divided into a name and a unit.
//!
//! A "key" is a text in lower case, without accents, spaces or punctuation.

use std::ops::Range;

use hyeto_table::{key_of, words};

use super::duration::find_durations;
use super::unit::{mentions, units_in_cell};
use super::vocabulary::{Terms, Topic, is_generic_word, is_rain_word};
use crate::options::Units;

/// The units and formats of columns that are not rain, as keys, separated by spaces.
const OTHER_UNITS: &str = "m km min h s deg degrees utc yyyymmdd ddmmyyyy mmddyyyy yyyy \
    yyyymmddhhmm hhmm ts unit units";

/// The keys of words for a rain gauge, separated by spaces.
const GAUGES: &str = "gauge gage pluviometro pluviometre pluviografo pluviometer pluvio tbrg";
/// Units that only other weather has.
const WEATHER_UNITS: [&str; 9] = ["°C", "°F", "ºC", "℃", "%", "hPa", "m/s", "km/h", "W/m"];

/// A column's name.
#[derive(Debug, Clone)]
pub struct Label {
    /// The name as written, such as `Rain (mm)`.
    pub text: String,
    /// The name as written but without its unit, such as `Rain`.
    pub name: String,
    /// That name in lower case and without accents, spaces or punctuation, such as `rain`.
    pub key: String,
    /// The unit of rain that it gives.
    pub units: Option<Units>,
    /// Whether it seems to give a unit that is ambiguous, or that hyeto does not convert.
    pub has_unclear_unit: bool,
}

impl Label {
    /// Takes a heading apart into a name and a unit.
    pub fn new(text: &str) -> Self {
        let text = text.trim_start_matches(['#', ' ']);
        let all = mentions(text);
        // The last unit counts. One that follows a number, as "inch" does in "8 inch gauge (mm)",
        // is used only if there is no other.
        let last_unit = all.iter().rfind(|mention| !mention.is_amount);
        let mention = last_unit.or(all.last());
        let units = mention.and_then(|mention| mention.units);
        let name = match mention {
            Some(mention) if units.is_some() => without_unit(text, &mention.span),
            _ => text.to_owned(),
        };
        Self {
            text: text.to_owned(),
            key: key_of(&name),
            name,
            units,
            has_unclear_unit: mention.is_some() && units.is_none(),
        }
    }

    /// Tells whether a cell of the row under the header gives a unit or a format, or has no words.
    pub fn is_unit(cell: &str) -> bool {
        let key = key_of(cell);
        key.is_empty()
            || OTHER_UNITS.split(' ').any(|known| known == key)
            || units_in_cell(cell).is_some()
    }

    /// Tells whether the name says no more than that these are the values, as `max_1h` or `mm` do.
    pub fn is_generic(&self) -> bool {
        if self.text.is_empty() {
            return false;
        }
        // A duration is ignored only if there are other words, since "3H" alone may name a station.
        let name = match find_durations(&self.name).pop() {
            Some(last) if !last.rest.is_empty() => last.rest,
            _ => self.name.clone(),
        };
        words(&name).iter().all(|word| is_generic_word(word))
            || Terms::of(&name).are_only_of_rain()
            || self.names_a_gauge()
            || Self::is_unit(&self.text)
    }

    /// Tells whether the name is only a word for the instrument.
    pub(crate) fn names_a_gauge(&self) -> bool {
        GAUGES.split(' ').any(|known| known == self.key)
    }

    /// Tells whether the name is that of other weather than rain, such as `Max temp` or
    /// `Wind (m/s)`. With any unknown word it is taken as that of a station, such as Snow Hill.
    pub fn is_weather(&self) -> bool {
        use Topic::{Companion, Qualifier, Vague, Weather};
        if WEATHER_UNITS.iter().any(|unit| self.text.contains(unit)) {
            return true;
        }
        let mut terms = Terms::of(&self.name);
        // The depth in "Snow depth" is not rain.
        terms.0.retain(|term| term != "depth");
        terms.mention(Weather) && terms.are_all_about(&[Weather, Qualifier, Vague, Companion])
    }

    /// Tells whether the name says that these are the rain values, and names no station.
    pub fn is_rain(&self) -> bool {
        self.is_generic() && self.speaks_of_rain()
    }

    /// Tells whether any word of the name means rain.
    pub fn speaks_of_rain(&self) -> bool {
        words(&self.name).iter().any(|word| is_rain_word(word))
    }
}

/// Gives a heading without its unit, and without the brackets or the word "in" that go with it. A
/// heading that is only a unit stays whole.
fn without_unit(text: &str, unit: &Range<usize>) -> String {
    let before = text[..unit.start].trim_end_matches([' ', '_', '(', '[', ',', '-', '.', '/']);
    let before = [" in", "(in", "_in"]
        .iter()
        .find_map(|word| before.strip_suffix(word))
        .unwrap_or(before);
    let after = text[unit.end..].trim_start_matches([' ', '_', ')', ']', ',', '-', '.']);
    let name = format!("{} {after}", before.trim_end());
    match name.trim() {
        "" => text.to_owned(),
        name => name.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_heading_gives_its_name_and_unit() {
        let cases = [
            ("Rain in mm", "Rain", Some(Units::Millimetres)),
            (
                "8 inch gauge (mm)",
                "8 inch gauge",
                Some(Units::Millimetres),
            ),
            ("prcp_0.01in", "prcp", Some(Units::HundredthsOfInches)),
            ("Oasis [mm h-1]", "Oasis", Some(Units::MillimetresPerHour)),
            ("Inch Abbey", "Inch Abbey", None),
        ];
        for (text, name, units) in cases {
            let label = Label::new(text);
            assert_eq!(label.name, name);
            assert_eq!(label.units, units, "{text}");
            assert!(!label.has_unclear_unit, "{text}");
        }
        assert!(Label::new("rain (ft)").has_unclear_unit);
    }
}
