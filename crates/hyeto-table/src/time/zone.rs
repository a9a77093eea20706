//! Offsets from UTC, as stamps, headings and titles write them.

use super::digits::whole_number;

/// The offsets from UTC that a clock has in January and in July, in seconds.
pub type SeasonalOffsets = [i32; 2];

/// The abbreviation of a zone.
struct Abbreviation {
    /// The letters, in lower case.
    name: &'static str,
    /// The hours by which it is ahead of UTC. Where the same letters are used in several parts of
    /// the world, the most usual meaning comes first.
    hours_ahead: &'static [f64],
}

/// Makes an entry of [`ABBREVIATIONS`].
const fn zone(name: &'static str, hours_ahead: &'static [f64]) -> Abbreviation {
    Abbreviation { name, hours_ahead }
}

/// The abbreviations that stamps may end in.
const ABBREVIATIONS: &[Abbreviation] = &[
    zone("nzdt", &[13.0]),
    zone("nzst", &[12.0]),
    zone("aedt", &[11.0]),
    zone("acdt", &[10.5]),
    zone("aest", &[10.0]),
    zone("acst", &[9.5]),
    zone("jst", &[9.0]),
    zone("kst", &[9.0]),
    zone("awst", &[8.0]),
    zone("hkt", &[8.0]),
    zone("sgt", &[8.0]),
    zone("wib", &[7.0]),
    zone("ist", &[5.5, 1.0, 2.0]),
    zone("pkt", &[5.0]),
    zone("eat", &[3.0]),
    zone("eest", &[3.0]),
    zone("idt", &[3.0]),
    zone("cest", &[2.0]),
    zone("eet", &[2.0]),
    zone("mesz", &[2.0]),
    zone("sast", &[2.0]),
    zone("bst", &[1.0, 6.0]),
    zone("cet", &[1.0]),
    zone("mez", &[1.0]),
    zone("wat", &[1.0]),
    zone("west", &[1.0]),
    zone("wet", &[0.0]),
    zone("adt", &[-3.0]),
    zone("brt", &[-3.0]),
    zone("ast", &[-4.0, 3.0]),
    zone("edt", &[-4.0]),
    zone("cdt", &[-5.0, -4.0]),
    zone("est", &[-5.0, 10.0]),
    zone("cst", &[-6.0, 8.0, 9.5, -5.0]),
    zone("mdt", &[-6.0]),
    zone("mst", &[-7.0, 8.0]),
    zone("pdt", &[-7.0]),
    zone("akdt", &[-8.0]),
    zone("pst", &[-8.0, 8.0, 5.0]),
    zone("akst", &[-9.0]),
    zone("hst", &[-10.0]),
];

impl Abbreviation {
    /// Finds the abbreviation with these letters, in any case.
    fn find(name: &str) -> Option<&'static Self> {
        let mut known = ABBREVIATIONS.iter();
        known.find(|known| known.name.eq_ignore_ascii_case(name))
    }

    /// Lists its meanings, in seconds ahead of UTC.
    fn offsets(&self) -> impl Iterator<Item = i32> {
        self.hours_ahead.iter().map(|hours| (3600.0 * hours) as i32)
    }

    /// Gives the meaning that the user's zone has, if it has any.
    fn offset_in(&self, local: Option<SeasonalOffsets>) -> Option<i32> {
        let local = local?;
        self.offsets().find(|offset| local.contains(offset))
    }
}

/// Reads a zone such as `z`, `+01:00`, `utc-3` or `cet` as the seconds ahead of UTC. An
/// abbreviation with several meanings has the one that fits `local`, or else the most usual.
pub(super) fn parse_utc_offset(zone: &str, local: Option<SeasonalOffsets>) -> Option<i32> {
    let zone = zone.trim_start_matches("utc").trim_start_matches("gmt");
    if zone.is_empty() || zone == "z" {
        return Some(0);
    }
    match Abbreviation::find(zone) {
        Some(named) => named.offset_in(local).or_else(|| named.offsets().next()),
        None => signed_offset(zone),
    }
}

/// Reads `+1`, `-0330`, `+05:30` or `+5.5` as seconds.
fn signed_offset(text: &str) -> Option<i32> {
    let clock = text.strip_prefix(['+', '-'])?;
    let number =
        |digits: &str| whole_number(Some(digits.as_bytes()).filter(|bytes| bytes.len() <= 4)?);
    let minutes = if let Some((hours, rest)) = clock.split_once(':') {
        60 * number(hours)? + number(rest.split(':').next()?)?
    } else if let Some(hours) = clock.strip_suffix(".5") {
        60 * number(hours)? + 30
    } else if clock.len() > 2 {
        60 * (number(clock)? / 100) + number(clock)? % 100
    } else {
        60 * number(clock)?
    };
    let seconds = 60 * minutes as i32;
    let signed = if text.starts_with('-') {
        -seconds
    } else {
        seconds
    };
    (seconds <= 86_400).then_some(signed)
}

/// Gives the abbreviation in which a stamp ends, if it has several meanings and `local` does not
/// choose among them.
pub fn unclear_abbreviation(stamp: &str, local: Option<SeasonalOffsets>) -> Option<&'static str> {
    let letters = stamp.rsplit(|c: char| !c.is_ascii_alphabetic()).next()?;
    if letters.is_empty() {
        return None;
    }
    let named = Abbreviation::find(letters)?;
    (named.hours_ahead.len() > 1 && named.offset_in(local).is_none()).then_some(named.name)
}

/// Finds an offset such as `UTC`, `GMT-07:00` or `UTC + 10` in a heading or a title, in seconds.
/// None if the text names no offset, or more than one.
pub fn offset_named_in(text: &str) -> Option<i32> {
    let text = text.to_ascii_lowercase().replace("gmt", "utc");
    let text = text.replace(['\u{2212}', '\u{2013}'], "-");
    let (before, after) = text.split_once("utc")?;
    let is_part_of_word =
        before.ends_with(char::is_alphabetic) || after.starts_with(char::is_alphabetic);
    if is_part_of_word || after.contains("utc") {
        return None;
    }
    let after = after.replace(' ', "");
    let is_offset_part = |c: char| c.is_ascii_digit() || "+-:.".contains(c);
    let written = after.split(|c| !is_offset_part(c)).next()?;
    let written = written.trim_end_matches(['+', '-', ':', '.']);
    if written.is_empty() {
        return Some(0);
    }
    signed_offset(written)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_offset_is_found_among_other_words() {
        let cases = [
            ("Date Time, GMT-07:00", Some(-25_200)),
            ("time (UTC)", Some(0)),
            ("time_utc", Some(0)),
            ("Times are UTC + 10.", Some(36_000)),
            ("Zeit [UTC+5.5]", Some(19_800)),
            ("GMT -0330", Some(-12_600)),
            ("Dutch Creek", None),
            ("UTC+1 in winter, UTC+2 in summer", None),
        ];
        for (text, offset) in cases {
            assert_eq!(offset_named_in(text), offset, "{text}");
        }
    }

    #[test]
    fn an_abbreviation_follows_the_users_zone() {
        let china = Some([28_800; 2]);
        assert_eq!(parse_utc_offset("cst", china), Some(28_800));
        assert_eq!(parse_utc_offset("cst", None), Some(-21_600));
        assert_eq!(unclear_abbreviation("13:00 CST", china), None);
        assert_eq!(unclear_abbreviation("13:00 CST", None), Some("cst"));
        assert_eq!(unclear_abbreviation("13:00 CEST", None), None);
    }
}
