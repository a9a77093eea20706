//! A time, with the offset of the clock that shows it.

/// The time that a stamp gives.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Instant {
    /// The seconds since the start of 1970, on the clock as written.
    pub seconds: i64,
    /// The seconds by which that clock is ahead of UTC, if the stamp says.
    pub offset: Option<i32>,
}

impl Instant {
    /// Counts the seconds since the start of 1970 in UTC, or as written if there is no offset.
    #[inline]
    pub fn absolute(self) -> i64 {
        self.seconds - i64::from(self.offset.unwrap_or(0))
    }
}
