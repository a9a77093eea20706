//! The marks that a table's notes explain, as in `E: estimated` or `Yellow (Y) = not yet checked`.
//!
//! A "mark" is a letter, a sign or a number that is attached to a value, or stands beside it as a flag.

use hyeto_table::words;

use crate::legend_codes::{MISSING, TRACE, phrases_in};

/// Words and phrases for a value that is not the sound measurement of one step, separated by commas.
/// A word also matches its longer forms.
const UNSOUND: &str = "accumul,acumul,cumul,suspe,sospe,doubt,dubious,dubbi,erron,error,errat,wrong,\
    invalid,unreliable,incomplet,several days,multi day,douteu,dudos,duvidos,zweifel,bad,poor,faulty,\
    rejected,fehlerhaft,falsch,ungultig,unvollstandig,verdacht,misstank,mistenk,felaktig,aggreg,\
    不完整,缺测,欠測,疑問,可疑,결측";
/// The same for a value that has not passed the agency's last check, and is not known to be wrong.
pub(crate) const PROVISIONAL: &str = "provision,provisor,provisoi,provvisor,prelimin,unchecked,\
    unverified,unvalidated,unaudited,unreviewed,unapproved,raw,not checked,not validated,not verified,\
    not reviewed,not yet checked,not yet validated,not yet verified,not yet reviewed,\
    not quality controlled,vorlaufig,ungepruft,nicht gepruft,rohdaten,rohwert,brut,non verifie,\
    non controle,non validee,non validato,grezz,sin validar,no validado,sin revisar,nao validado,\
    nao consistido,voorlopig,ongevalideerd,okontroller,ukontroller,grovt kontroller,forelopig,\
    速報,未审核,잠정";
/// The same for a value that was checked, estimated or corrected, and is meant to be used.
const USABLE: &str = "estim,stimat,geschatzt,interpol,corrected,edited,snow,melted,good,valid,\
    verifi,checked,approved,accept,complete,correct,normal,reliable,gepruft,gultig,kontroller,godk,\
    gevalideerd,bueno,aprobado,consistido,dew,fog,數據完整,正常";
/// Words that turn the sense of those after them, separated by spaces.
const NEGATIONS: &str = "not no non nicht kein keine pas nao sin sem niet geen ej inte ikke never";
/// An explanation that only one blank parts from its mark has at most this many words. A longer one may
/// be any sentence. It is hyeto's own choice.
const MOST_WORDS_AFTER_BLANK: usize = 4;

/// What a mark says of its value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum MarkMeaning {
    /// The value is meant to be used.
    Usable,
    /// The value is not the sound measurement of one step.
    Unsound,
}

/// Finds what a line of notes says should become of values with this mark. None if it does not
/// explain the mark.
pub(crate) fn meaning_of_mark(line: &str, mark: &str) -> Option<MarkMeaning> {
    let mut places = line.match_indices(mark);
    places.find_map(|(start, _)| meaning_in(explanation_at(line, start, mark)?))
}

/// Gives the explanation of the mark at a place in a line. None if it is not defined there.
fn explanation_at<'a>(line: &'a str, start: usize, mark: &str) -> Option<&'a str> {
    let before = &line[..start];
    let after = &line[start + mark.len()..];
    let is_sign = !mark.contains(char::is_alphanumeric);
    let continues_a_word = |letter: char| letter.is_alphanumeric() || matches!(letter, '.' | '-');
    if before.ends_with(continues_a_word) {
        return None;
    }
    let rest = after.trim_start_matches([' ', '\t', '"', '\'', ')', ']']);
    let is_defined = rest.starts_with(['=', ':', '-', '–']);
    let mut explanation = rest.trim_start_matches([' ', '=', ':', '-', '–']);
    // The explanation ends where that of the next mark begins.
    for end in [";", ", ", "=", ":", " - ", " – "] {
        explanation = explanation.split(end).next().unwrap_or_default();
    }
    let heads_a_line = !before.contains(char::is_alphanumeric)
        && after.starts_with([' ', '\t'])
        && (!after.starts_with(' ')
            || after.starts_with("  ")
            || words(rest).len() <= MOST_WORDS_AFTER_BLANK);
    (is_sign || is_defined || heads_a_line).then_some(explanation)
}

/// Finds what an explanation says of a value. None if it says nothing sure, as `suspect or not yet
/// checked` does.
fn meaning_in(explanation: &str) -> Option<MarkMeaning> {
    let is_negation = |word: &String| NEGATIONS.split(' ').any(|known| known == word);
    let first_clause = explanation.split(['(', '.']).next().unwrap_or_default();
    let is_negated = words(first_clause).iter().any(is_negation);
    // After a negation only whole phrases count, such as "no data".
    let says = |list: &str| {
        let found = phrases_in(explanation, list);
        found
            .iter()
            .any(|phrase| !is_negated || phrase.contains(' '))
    };
    let is_unsound = says(UNSOUND) || says(MISSING);
    match (is_unsound, says(PROVISIONAL)) {
        (true, true) => None,
        (true, false) => Some(MarkMeaning::Unsound),
        (false, true) => Some(MarkMeaning::Usable),
        (false, false) => (says(USABLE) || says(TRACE)).then_some(MarkMeaning::Usable),
    }
}

#[cfg(test)]
mod tests {
    use super::MarkMeaning::{Unsound, Usable};
    use super::*;

    #[test]
    fn a_mark_is_kept_or_not_as_its_own_explanation_says() {
        let line = "NOTE: E = estimated A = accumulated, * doubtful";
        assert_eq!(meaning_of_mark(line, "E"), Some(Usable));
        assert_eq!(meaning_of_mark(line, "A"), Some(Unsound));
        assert_eq!(meaning_of_mark(line, "*"), Some(Unsound));
        assert_eq!(meaning_of_mark(line, "s"), None);
    }

    #[test]
    fn only_a_clear_explanation_counts() {
        for (line, meaning) in [
            ("Gul (Y) = Grovt kontrollerade värden.", Some(Usable)),
            ("Y - not yet validated X - wrong", Some(Usable)),
            ("Y 數據不完整/data incomplete", Some(Unsound)),
            ("Y: no data", Some(Unsound)),
            ("Y = not valid", None),
            ("Y = Suspect values. Unchecked data of the last hours", None),
            ("Y gauge was moved and has good records since", None),
        ] {
            assert_eq!(meaning_of_mark(line, "Y"), meaning, "{line}");
        }
    }
}
