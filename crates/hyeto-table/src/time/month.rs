//! The names of the months.

use hyeto_base::time::MONTH_NAMES;

use crate::words::words;

/// No month has a longer name than this.
const LONGEST_NAME: usize = 12;
/// How each month begins in French, German, Indonesian, Italian, Portuguese and Spanish, where
/// that differs from English.
const OTHER_BEGINNINGS: [&[&str]; 12] = [
    &["ene", "gen"],
    &["fev", "peb"],
    &["mrz"],
    &["abr", "avr"],
    &["mai", "mag", "mei"],
    &["juin", "giu"],
    &["juil", "lug"],
    &["ago", "aou", "agu", "agt", "ags"],
    &["set"],
    &["out", "okt", "ott"],
    &["nop"],
    &["dez", "dic", "des"],
];

/// The names of the months in more languages, without accents: Arabic, Dutch, Greek, Polish,
/// Romanian, Russian, the Scandinavian languages and Turkish. Any beginning of a name counts, from
/// three letters on. Names that [`OTHER_BEGINNINGS`] or English already cover are left out.
const OTHER_NAMES: [&str; 12] = [
    "يناير ιανουαριος ιανουαριου styczen stycznia ianuarie январь января ocak",
    "فبراير φεβρουαριος φεβρουαριου luty lutego февраль февраля subat",
    "مارس maart mrt μαρτιος μαρτιου марта",
    "ابريل απριλιος απριλιου kwiecien kwietnia апрель апреля nisan",
    "مايو μαιος μαιου maja маи мая",
    "يونيو ιουνιος ιουνιου czerwiec czerwca iunie июнь июня haziran",
    "يوليو ιουλιος ιουλιου lipiec lipca iulie июль июля temmuz",
    "اغسطس αυγουστος αυγουστου sierpien sierpnia августа",
    "سبتمبر σεπτεμβριος σεπτεμβριου wrzesien wrzesnia сентябрь сентября eylul",
    "اكتوبر οκτωβριος οκτωβριου pazdziernika октябрь октября ekim",
    "نوفمبر νοεμβριος νοεμβριου listopada noiembrie ноябрь ноября kasım kasim",
    "ديسمبر δεκεμβριος δεκεμβριου grudzien grudnia декабрь декабря aralık aralik",
];

/// Reads a month's name or its abbreviation as a number from 1 to 12.
pub fn month_number(text: &str) -> Option<i8> {
    let [word] = &words(text)[..] else {
        return None;
    };
    if let Some(number) = word.strip_suffix('月') {
        return number.parse().ok().filter(|month| (1..=12).contains(month));
    }
    if word.chars().count() > LONGEST_NAME || !word.chars().all(char::is_alphabetic) {
        return None;
    }
    let first_letters = word.get(..3).unwrap_or_default();
    for (index, english) in MONTH_NAMES.iter().enumerate() {
        let others = OTHER_BEGINNINGS[index];
        if first_letters.eq_ignore_ascii_case(&english[..3])
            || others.iter().any(|beginning| word.starts_with(beginning))
        {
            return Some(index as i8 + 1);
        }
    }
    let has_name = |names: &&str| names.split(' ').any(|name| name.starts_with(word));
    let index = OTHER_NAMES.iter().position(has_name)?;
    (word.chars().count() >= 3).then_some(index as i8 + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn months_are_known_in_several_languages() {
        assert_eq!(month_number("JAN."), Some(1));
        assert_eq!(month_number("juillet"), Some(7));
        assert_eq!(month_number("Août"), Some(8));
        assert_eq!(month_number("Май"), Some(5));
        assert_eq!(month_number("paź"), Some(10));
        assert_eq!(month_number("12月"), Some(12));
        assert_eq!(month_number("Temp"), None);
        assert_eq!(month_number("May 2001"), None);
        assert_eq!(month_number("total"), None);
    }
}
