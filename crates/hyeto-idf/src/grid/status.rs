//! What became of each cell of a grid, and what the user is told of that.

use hyeto_base::{Error, NoticeKind, Notices, counted, listed, message, setting};

/// What became of a cell. Result files hold it as its [`code`](Self::code).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CellStatus {
    /// It has design depths.
    Fitted,
    /// It has depths, but a fitted shape parameter reached the limit of its allowed range. The
    /// depths for long return periods are not to be trusted.
    ShapeOnBound,
    /// Nothing was measured in it.
    NoData,
    /// It has too few usable years.
    TooFewYears,
    /// It has under five years with rain, or under three different maxima.
    TooLittleRain,
    /// The method found no distribution.
    NoFit,
    /// It lies outside the basin that was asked for.
    OutsideBasin,
}

impl CellStatus {
    /// Every status, in the order of the codes.
    pub const ALL: [Self; 7] = [
        Self::Fitted,
        Self::ShapeOnBound,
        Self::NoData,
        Self::TooFewYears,
        Self::TooLittleRain,
        Self::NoFit,
        Self::OutsideBasin,
    ];

    /// Gives the number that stands for the status, from 0.
    pub fn code(self) -> u8 {
        self as u8
    }

    /// Finds the status that a number stands for, if any.
    pub fn from_code(code: u8) -> Option<Self> {
        Self::ALL.get(usize::from(code)).copied()
    }

    /// Gives the status in words.
    pub fn name(self) -> &'static str {
        match self {
            Self::Fitted => "fitted",
            Self::ShapeOnBound => "shape on its bound",
            Self::NoData => "no data",
            Self::TooFewYears => "too few years",
            Self::TooLittleRain => "too little rain",
            Self::NoFit => "no fit",
            Self::OutsideBasin => "outside the basin",
        }
    }
}

/// How many cells have each status.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct StatusCounts {
    /// The count for each code.
    by_code: [usize; CellStatus::ALL.len()],
}

impl StatusCounts {
    /// Counts the statuses.
    pub fn new(statuses: impl IntoIterator<Item = CellStatus>) -> Self {
        let mut by_code = [0; CellStatus::ALL.len()];
        for status in statuses {
            by_code[usize::from(status.code())] += 1;
        }
        Self { by_code }
    }

    /// Gives the count of cells with one status.
    pub fn of(&self, status: CellStatus) -> usize {
        self.by_code[usize::from(status.code())]
    }

    /// Gives the count of cells that have depths.
    pub fn analysed(&self) -> usize {
        self.of(CellStatus::Fitted) + self.of(CellStatus::ShapeOnBound)
    }

    /// Gives the count of all cells.
    pub fn total(&self) -> usize {
        self.by_code.iter().sum()
    }

    /// Warns of cells that have data but no depths, or doubtful ones. Fails if no cell has depths.
    pub fn check(&self, years_needed: usize, notices: &mut Notices) -> Result<(), Error> {
        use CellStatus::{NoFit, ShapeOnBound, TooFewYears, TooLittleRain};

        if self.analysed() == 0 {
            let counts = self.in_words(&CellStatus::ALL);
            let cause = message!("no cell can be analysed ({counts})", counts);
            return Err(Error::insufficient(cause).with_remedy(message!(
                "A cell needs {years_needed} years' worth of values in all seasons; values that are \
                 negative or above the world record are missing, so check {units_setting}",
                years_needed,
                units_setting = setting("units"),
            )));
        }
        let counts = self.in_words(&[TooFewYears, TooLittleRain, NoFit]);
        if !counts.is_empty() {
            let message = message!("Some cells with data have no depths ({counts})", counts);
            notices.warn(NoticeKind::LeftOut, message);
        }
        if self.of(ShapeOnBound) > 0 {
            let message = message!(
                "In {cells}, a shape ended on its bound, so long return periods are not to be \
                 trusted there",
                cells = counted(self.of(ShapeOnBound), "cell"),
            );
            notices
                .warn(NoticeKind::Uncertain, message)
                .with_remedy("The variable status marks them");
        }
        Ok(())
    }

    /// Writes the counts of those of the statuses that occur, as in `no data: 3, no fit: 1`.
    fn in_words(&self, statuses: &[CellStatus]) -> String {
        let occurring = statuses.iter().filter(|&&status| self.of(status) > 0);
        listed(occurring.map(|&status| format!("{}: {}", status.name(), self.of(status))))
    }
}
