//! Round numbers for the ticks of an axis.
//!
//! A tick is a value that is written along an axis. The step is the difference between one tick and
//! the next.

use hyeto_gauge::clock_time;

use crate::format::fixed;

/// A round number is one of these times a power of ten.
const ROUND_DIGITS: [f64; 3] = [1.0, 2.0, 5.0];
/// A log axis that spans fewer powers of ten than this would have too few ticks at 1, 2, 5, 10 and
/// so on. It gets ticks at an even step instead.
const FEWEST_POWERS_FOR_LOG_TICKS: f64 = 0.8;
/// A log axis that spans more powers of ten than this has ticks only at 1, 10, 100 and so on.
const MOST_POWERS_WITH_DIGITS: f64 = 3.5;
/// The length of a minute, in seconds.
const MINUTE: i64 = 60;
/// The length of an hour, in seconds.
const HOUR: i64 = 60 * MINUTE;
/// The length of a day, in seconds.
const DAY: i64 = 24 * HOUR;
/// The steps of under a day that an axis of time may have, in seconds.
const CLOCK_STEPS: [i64; 13] = [
    10,
    30,
    MINUTE,
    2 * MINUTE,
    5 * MINUTE,
    10 * MINUTE,
    15 * MINUTE,
    30 * MINUTE,
    HOUR,
    2 * HOUR,
    3 * HOUR,
    6 * HOUR,
    12 * HOUR,
];

/// A value that is marked and named on an axis.
#[derive(Debug, Clone)]
pub(super) struct Tick {
    /// Where it stands, in the unit of the data.
    pub value: f64,
    /// What is written beside it.
    pub text: String,
}

impl Tick {
    /// Makes the tick of a value that is a multiple of `step`.
    fn at(value: f64, step: f64) -> Self {
        Self {
            value,
            text: tick_text(value, step),
        }
    }
}

/// Finds the smallest step of 1, 2 or 5 times a power of ten that cuts a span into at most
/// `most_intervals` intervals.
pub(crate) fn round_step(span: f64, most_intervals: f64) -> f64 {
    let power = 10f64.powf((span / most_intervals).log10().floor());
    for digit in ROUND_DIGITS {
        let step = digit * power;
        if span / step <= most_intervals {
            return step;
        }
    }
    10.0 * power
}

/// Writes a multiple of `step`, with as many decimals as the step has.
pub(crate) fn tick_text(value: f64, step: f64) -> String {
    // The factor keeps a step that was rounded to just under 0.1 from getting two decimals.
    let power_of_ten = (step * 1.001).log10().floor();
    fixed(value, (-power_of_ten).clamp(0.0, 12.0) as usize)
}

/// Lists the ticks at a round and even step between two values.
pub(super) fn even_ticks(low: f64, high: f64, most_intervals: f64) -> Vec<Tick> {
    let step = round_step(high - low, most_intervals);
    let first = (low / step).ceil() as i64;
    let last = (high / step).floor() as i64;
    (first..=last)
        .map(|multiple| Tick::at(multiple as f64 * step, step))
        .collect()
}

/// Lists the ticks at round times of the clock between two times, which are in seconds since 1970.
/// A tick at midnight shows its date.
pub(super) fn clock_ticks(low: f64, high: f64, most_intervals: f64) -> Vec<Tick> {
    let span = high - low;
    let days = round_step(span / DAY as f64, most_intervals).max(1.0);
    let step = CLOCK_STEPS
        .into_iter()
        .find(|&step| span / step as f64 <= most_intervals)
        .unwrap_or(days as i64 * DAY);
    let first = (low / step as f64).ceil() as i64;
    let last = (high / step as f64).floor() as i64;
    let mut ticks = Vec::new();
    for seconds in (first..=last).map(|multiple| multiple * step) {
        let pattern = if seconds % DAY == 0 {
            "%-d %b"
        } else if step < MINUTE {
            "%H:%M:%S"
        } else {
            "%H:%M"
        };
        ticks.push(Tick {
            value: seconds as f64,
            text: clock_time(seconds).strftime(pattern).to_string(),
        });
    }
    ticks
}

/// Lists round ticks for a log axis that runs from `10^low_exponent` to `10^high_exponent`. Some of
/// them may lie beyond its ends.
pub(super) fn log_ticks(low_exponent: f64, high_exponent: f64, most_intervals: f64) -> Vec<Tick> {
    let powers_spanned = high_exponent - low_exponent;
    if powers_spanned < FEWEST_POWERS_FOR_LOG_TICKS {
        return even_ticks(
            10f64.powf(low_exponent),
            10f64.powf(high_exponent),
            most_intervals,
        );
    }
    let digits: &[f64] = if powers_spanned > MOST_POWERS_WITH_DIGITS {
        &[1.0]
    } else {
        &ROUND_DIGITS
    };
    let mut ticks = Vec::new();
    for exponent in low_exponent.floor() as i32..=high_exponent.ceil() as i32 {
        let power = 10f64.powi(exponent);
        for digit in digits {
            ticks.push(Tick::at(digit * power, power));
        }
    }
    ticks
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_is_the_smallest_round_one_that_is_large_enough() {
        assert_eq!(round_step(10.0, 10.0), 1.0);
        assert_eq!(round_step(11.0, 10.0), 2.0);
        assert_eq!(round_step(300.0, 7.0), 50.0);
        assert_eq!(round_step(60.0, 10.0), 10.0);
    }

    #[test]
    fn a_tick_has_the_decimals_of_its_step() {
        assert_eq!(tick_text(0.1 + 0.2, 0.1), "0.3");
        assert_eq!(tick_text(-0.1, 0.05), "−0.10");
        assert_eq!(tick_text(1500.0, 500.0), "1500");
    }
}
