//! Rewriting an unusual stamp in the usual order: the date, and then the time of day.

use super::clock::TimeOfDay;
use crate::words::words;

/// The days of the week in Dutch, French, German, Italian, Portuguese and Spanish, without accents.
const WEEKDAYS: &str = "maandag dinsdag woensdag donderdag vrijdag zaterdag zondag \
    lundi mardi mercredi jeudi vendredi samedi dimanche \
    montag dienstag mittwoch donnerstag freitag samstag sonntag \
    lunedi martedi mercoledi giovedi venerdi sabato domenica \
    segunda terca quarta quinta sexta sabado domingo \
    lunes martes miercoles jueves viernes";
/// No stamp is written with more bytes than this.
const LONGEST_STAMP: usize = 60;

/// Drops a stamp's day of the week, and puts its time of day after its date. It also drops the
/// `.0` of `20240131.0`. None if that changes nothing.
pub(super) fn in_usual_order(stamp: &str) -> Option<String> {
    if stamp.len() > LONGEST_STAMP {
        return None;
    }
    if let Some(digits) = stamp.strip_suffix(".0") {
        return Some(digits.to_owned());
    }
    let mut parts: Vec<&str> = without_weekday_sign(stamp)
        .flat_map(str::split_whitespace)
        .collect();
    if parts.first().is_some_and(|first| is_weekday(first)) {
        parts.remove(0);
    }
    parts.sort_by_key(|part| is_of_the_clock(part));
    Some(parts.join(" ")).filter(|rewritten| rewritten != stamp)
}

/// Gives the text before and after a day of the week such as `(水)` or `(수)`.
fn without_weekday_sign(stamp: &str) -> impl Iterator<Item = &str> {
    let is_sign = |piece: &&str| piece.chars().count() == 1 && !piece.is_ascii();
    stamp
        .split(['(', ')', '（', '）'])
        .filter(move |piece| !is_sign(piece))
}

/// Tells whether a text begins with the name of a day of the week, or with its first letters.
fn is_weekday(text: &str) -> bool {
    let words = words(text);
    let begins_a_name = |word: &String| WEEKDAYS.split(' ').any(|name| name.starts_with(word));
    words.first().is_some_and(begins_a_name)
}

/// Tells whether a part of a stamp is a time of day, or the AM, PM or zone that goes with one.
fn is_of_the_clock(part: &str) -> bool {
    let is_letters = part.bytes().all(|byte| byte.is_ascii_alphabetic());
    let is_ending = is_letters && TimeOfDay::parse(format!("1:00{part}").as_bytes()).is_some();
    part.contains(':') || is_ending
}
