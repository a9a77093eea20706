//! The plain words by which a flag says that a value is good or bad.

use hyeto_table::{key_of, words};

use crate::legend_codes::phrases_in;
use crate::legend_marks::PROVISIONAL;

/// Words for a value that can be used. An estimate is the observer's best word on the rain.
const GOOD: &str = "ok okay good valid validated verified checked approved accepted passed pass \
    correct normal observed measured final estimated estimate trace dry bueno buena valido bom boa \
    bon bonne valide gut gultig gepruft buono goed god complete validado validato corrected";
/// Words for a value that is missing, wrong or gathered over several steps.
const BAD: &str = "missing nodata suspect suspicious doubtful dubious bad invalid wrong error \
    erroneous faulty fault failed fail rejected deleted blocked broken outage accumulated \
    accumulation accum multiday incomplete faltante ausente falha sospechoso dudoso erroneo malo acumulado \
    suspeito duvidoso invalido manquant manquante douteux douteuse errone cumule fehlt fehlend \
    fehlwert falsch zweifelhaft ungultig mancante sospetto errato ontbreekt verdacht saknas mangler \
    brak chybi 缺测 欠測 결측";
/// Words that may stand beside those and change nothing.
const FILLERS: &str = "data value reading quality gauge total rain rainfall dato valor wert";
/// The keys of cells that programs write for no flag at all.
const BLANKS: [&str; 5] = ["na", "nan", "null", "none", "noflag"];

/// What a flag says by itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    /// It stands for no flag.
    Blank,
    /// The value can be used.
    Good,
    /// The value has not passed the last check, and is not known to be wrong.
    Provisional,
    /// The value cannot be used.
    Bad,
    /// It has a word for a bad value, among others that may change the sense.
    PerhapsBad,
    /// It is a code, or other words.
    Unknown,
}

/// Tells what a flag says by itself.
pub(super) fn meaning_of(flag: &str) -> Meaning {
    let key = key_of(flag);
    if matches!(flag, "" | "-") || BLANKS.contains(&key.as_str()) {
        return Meaning::Blank;
    }
    let is_in = |list: &str, word: &String| list.split(' ').any(|known| known == word);
    let mut telling = words(flag);
    telling.retain(|word| !is_in(FILLERS, word));
    let are_all_in = |list| !telling.is_empty() && telling.iter().all(|word| is_in(list, word));
    if are_all_in(BAD) || is_in(BAD, &key) {
        Meaning::Bad
    } else if are_all_in(GOOD) {
        Meaning::Good
    } else if telling.iter().any(|word| is_in(BAD, word)) {
        Meaning::PerhapsBad
    } else if !phrases_in(flag, PROVISIONAL).is_empty() {
        Meaning::Provisional
    } else {
        Meaning::Unknown
    }
}
