//! From times in a file to the regular steps of a record. Times are seconds from the start of 1970.

mod clocks;
mod repair;
mod seconds;
mod silences;
mod spacing;
mod steps;
mod timeline;
mod zone;

pub(super) use clocks::{apply_standard_time, report_dates, unclear_zone_error};
pub(super) use repair::space_rows;
pub(super) use seconds::{DAY, HOUR, MINUTE, one_minute};
pub(super) use silences::review_silences;
pub(super) use spacing::Spacing;
pub(super) use steps::Steps;
pub(super) use timeline::Timeline;
pub(super) use zone::{Order, ZoneClock};
