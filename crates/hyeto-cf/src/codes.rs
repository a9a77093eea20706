//! Fill values that no attribute declares, found in a sample of a grid's cells.
//!
//! One cell may see such a code only once, as when a whole field is missing on one day. So the
//! cells are judged together. All limits here are hyeto's own choices.

use hyeto_base::{NoticeKind, Notices, message, setting};

use crate::validity::NOISE_MM;

/// A code occurs at least this often.
const FEWEST_REPEATS: usize = 4;
/// A large code is at least this many times the next lower value.
const LEAST_LEAP: f64 = 1.25;
/// A code within the storms is one that occurs this many times as often as the most frequent of
/// the values next to it in size.
const LEAST_EXCESS: usize = 10;
/// That many values on each side are its neighbours.
const NEIGHBOURS: usize = 10;
/// Only this many of the largest different values may be codes.
const LARGEST_VALUES: usize = 200;
/// A code is at least this many millimetres. A smaller one cannot be told from a coarse resolution.
const LEAST_CODE_MM: f64 = 50.0;

/// A value, and how often it occurs.
#[derive(Clone, Copy)]
struct Counted {
    /// The value, in the single precision in which codes are compared.
    value: f32,
    /// Its count.
    count: usize,
}

/// Finds the values that recur among some cells as no depth would, beyond the `known` codes, and
/// says that they are taken as missing. A value of 1 is `mm_per_unit` millimetres.
pub fn recurring_codes(
    cells: &[Vec<f64>],
    known: &[f32],
    mm_per_unit: f64,
    notices: &mut Notices,
) -> Vec<f32> {
    let counted = count_values(cells, known);
    let mm_of = |own: &Counted| f64::from(own.value) * mm_per_unit;
    let mut codes = Vec::new();
    for index in counted.len().saturating_sub(LARGEST_VALUES)..counted.len() {
        if mm_of(&counted[index]) >= LEAST_CODE_MM && stands_out(&counted, index) {
            codes.push(counted[index]);
        }
    }
    // One negative value beside true zeros, such as -0.01, is too large for rounding.
    if let [negative, zero, ..] = counted[..]
        && zero.value == 0.0
        && mm_of(&negative) < -NOISE_MM / 10.0
        && negative.count >= FEWEST_REPEATS
    {
        codes.push(negative);
    }
    for code in &codes {
        let message = message!(
            "The value {code} occurs {count} times in a sample of cells, as no depth would, so it \
             was taken as a code for missing",
            code = short(code.value),
            count = code.count
        );
        let trust = setting("trust").to("all");
        let notice = notices.warn(NoticeKind::LeftOut, message);
        if code.value > 0.0 {
            notice.with_remedy(message!("If it is rain, add {trust}", trust));
        }
    }
    codes.iter().map(|code| code.value).collect()
}

/// Writes a number in few characters, so that 1e20 is not spelled out.
fn short(value: f32) -> String {
    if value.abs() >= 1e7 {
        format!("{value:e}")
    } else {
        value.to_string()
    }
}

/// Counts each different value, in rising order. A cell that is a copy of another counts once,
/// since regridding to the nearest neighbour repeats true storms.
fn count_values(cells: &[Vec<f64>], known: &[f32]) -> Vec<Counted> {
    let are_equal = |a: &[f64], b: &[f64]| a.iter().zip(b).all(|(a, b)| a.to_bits() == b.to_bits());
    let mut values = Vec::new();
    for (index, cell) in cells.iter().enumerate() {
        if !cells[..index]
            .iter()
            .any(|earlier| are_equal(earlier, cell))
        {
            // Adding zero turns -0 into 0.
            values.extend(cell.iter().map(|&value| value as f32 + 0.0));
        }
    }
    values.retain(|value| !value.is_nan());
    values.sort_unstable_by(f32::total_cmp);
    let runs = values.chunk_by(|a, b| a == b);
    runs.filter(|run| !known.contains(&run[0]))
        .map(|run| Counted {
            value: run[0],
            count: run.len(),
        })
        .collect()
}

/// Tells whether the value with this index recurs, and lies far above the others or is far more
/// frequent than its neighbours in size.
fn stands_out(counted: &[Counted], index: usize) -> bool {
    let own = counted[index];
    let Some(first) = index.checked_sub(NEIGHBOURS) else {
        return false;
    };
    let below = &counted[first..index];
    let above = counted[index + 1..].iter().take(NEIGHBOURS);
    let mut counts: Vec<usize> = below.iter().chain(above).map(|other| other.count).collect();
    counts.sort_unstable();
    // The most frequent neighbour may be another code, so the next one is compared.
    let usual_count = counts[counts.len() - 2];
    let leap = f64::from(own.value / counted[index - 1].value);
    let is_far_above = leap >= LEAST_LEAP && own.count >= FEWEST_REPEATS * usual_count;
    let is_largest = index + 1 == counted.len();
    // The largest value may recur because the rain was capped there, and is then a storm.
    is_far_above
        || (!is_largest && own.count >= LEAST_EXCESS * usual_count && is_of_one_digit(own.value))
}

/// Tells whether a number repeats one digit, as the codes 99.9 and 888 do. Round depths such as 100
/// are frequent in honest data.
fn is_of_one_digit(value: f32) -> bool {
    let mut digits: Vec<char> = value
        .to_string()
        .chars()
        .filter(|&own| own != '.')
        .collect();
    digits.dedup();
    digits.len() == 1
}
