//! Units of rain as the CF conventions write them.
//!
//! CF (Climate and Forecast) is the standard for describing the variables of a NetCDF file. Its
//! units are products of powers, as in `kg m-2 s-1`, `kg/m^2/s` or `m of water equivalent`.

use hyeto_base::Duration;
use hyeto_table::key_of;

use super::label::Label;
use crate::options::Units;

/// The depths that a unit may begin with, in letters and digits alone. A kilogram of water on a
/// square metre is a millimetre deep. A spelling comes before those that it begins with.
const DEPTHS: [(&str, &Units); 12] = [
    ("kgm2", &Units::Millimetres),
    ("lm2", &Units::Millimetres),
    ("millimeters", &Units::Millimetres),
    ("millimetres", &Units::Millimetres),
    ("mm", &Units::Millimetres),
    ("cm", &Units::Centimetres),
    ("meters", &Units::Metres),
    ("metres", &Units::Metres),
    ("meter", &Units::Metres),
    ("m", &Units::Metres),
    ("inches", &Units::Inches),
    ("in", &Units::Inches),
];
/// Words that may follow the depth, and change nothing.
const OF_WATER: [&str; 4] = ["ofwaterequivalent", "waterequivalent", "ofwater", "h2o"];

impl Units {
    /// Reads the attribute `units` of a NetCDF variable. None if it is no unit of rain.
    pub fn from_attribute(written: &str) -> Option<Self> {
        Self::from_powers(written).or_else(|| Label::new(&format!("rain ({written})")).units)
    }

    /// Reads a depth, and then perhaps a time by which it is divided.
    fn from_powers(written: &str) -> Option<Self> {
        // A key has only letters and digits, so `kg m-2 s-1` becomes `kgm2s1`.
        let key = key_of(written);
        let mut depths = DEPTHS.into_iter();
        let (spelling, depth) = depths.find(|(spelling, _)| key.starts_with(spelling))?;
        let mut rest = &key[spelling.len()..];
        for words in OF_WATER {
            rest = rest.strip_prefix(words).unwrap_or(rest);
        }
        if rest.is_empty() {
            return Some(*depth);
        }
        // The key has lost any decimal point, and the 2 of `m2 s-1` is a power and not a count.
        let has_count = rest.starts_with(|letter: char| letter.is_ascii_digit());
        if has_count && (written.contains('.') || *depth == Self::Metres) {
            return None;
        }
        let time = rest.trim_start_matches("per").trim_end_matches('1');
        let time = time.replace("second", "s");
        let period: Duration = time.parse().or_else(|_| format!("1{time}").parse()).ok()?;
        let rate = Self::Rate { depth, period };
        Some(match (depth, period.seconds()) {
            (Self::Millimetres, 1) => Self::MillimetresPerSecond,
            (Self::Millimetres, 3600) => Self::MillimetresPerHour,
            (Self::Millimetres, 86_400) => Self::MillimetresPerDay,
            (Self::Inches, 3600) => Self::InchesPerHour,
            (Self::Inches, 86_400) => Self::InchesPerDay,
            _ => rate,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_spelling_gives_its_rain_in_a_day() {
        for (written, mm) in [
            ("kg m-2", 1.0),
            ("kg m**-2 s**-1", 86_400.0),
            ("kg/m^2/s", 86_400.0),
            ("kg.m-2.h-1", 24.0),
            ("m s-1", 86_400_000.0),
            ("m of water equivalent", 1000.0),
            ("m/day", 1000.0),
            ("mm d-1", 1.0),
            ("mm/3h", 8.0),
            ("mm (24h)-1", 1.0),
            ("kg m-2 (6 hr)-1", 4.0),
            ("mm per 5 day", 0.2),
            ("0.1 mm", 0.1),
            ("inches/hour", 609.6),
        ] {
            let found = Units::from_attribute(written).map(|u| u.millimetres_in(Duration::DAY));
            assert!((found.expect(written) / mm - 1.0).abs() < 1e-9, "{written}");
        }
        for other in ["", "1", "K", "m2 s-1", "m3 s-1", "m s-2", "kg m-3", "W m-2"] {
            assert_eq!(Units::from_attribute(other), None, "{other}");
        }
    }
}
