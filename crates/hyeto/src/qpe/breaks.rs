//! Leaving out the scans whose echo breaks with that of the scans before and after them.

use hyeto_base::Error;
use hyeto_radar::Volume;
use hyeto_radar::checks::check_moments;
use hyeto_radar::field::EchoAmount;
use hyeto_radar_files::Scan;

/// A scan that fits its series.
#[derive(Clone, Copy)]
struct SoundScan<'a> {
    /// The scan.
    scan: &'a Scan,
    /// Its echo, as the file has it.
    amount: EchoAmount,
}

/// One or more faulty scans in a row.
#[derive(Clone, Copy)]
struct Break {
    /// The echo before them.
    before: EchoAmount,
    /// When the last of them began.
    last_seconds: i64,
}

/// Follows the amount of echo through a series, to find the scans that break with it.
pub(super) struct Continuity<'a> {
    /// All the scans, in order of time.
    scans: &'a [Scan],
    /// The index of the scan whose turn is next.
    next: usize,
    /// The latest scan that was admitted.
    sound: Option<SoundScan<'a>>,
    /// The latest break.
    fault: Option<Break>,
}

impl<'a> Continuity<'a> {
    /// Begins at the first scan.
    pub fn of(scans: &'a [Scan]) -> Self {
        Self {
            scans,
            next: 0,
            sound: None,
            fault: None,
        }
    }

    /// Takes what was read of the next scan, and hands it on unless it breaks with the series.
    pub fn admit(&mut self, volume: Result<Volume, Error>) -> Result<Volume, Error> {
        let from_here = &self.scans[self.next..];
        self.next += 1;
        let volume = volume?;
        let amount = EchoAmount::of(&volume.main);
        let is_in_break = |fault: &Break| amount.seconds <= fault.last_seconds;
        // Only a leap in the values as stored is worth reading and checking the scans around it.
        if let Some(sound) = self.sound
            && !self.fault.as_ref().is_some_and(is_in_break)
            && amount.breaks_with(sound.amount)
        {
            // A scan with a fault of its own is refused for that.
            check_moments(&volume.main)?;
            self.fault = find_break(sound.scan, from_here);
        }
        if let Some(fault) = self.fault.filter(is_in_break) {
            return Err(fault.before.break_error());
        }
        self.sound = Some(SoundScan {
            scan: &from_here[0],
            amount,
        });
        Ok(volume)
    }
}

/// Finds whether a break follows a sound scan, by the echo after any repairs.
fn find_break(sound: &Scan, later: &[Scan]) -> Option<Break> {
    let checked_amount = |scan: &Scan| {
        let sweep = scan.read().ok()?;
        let repaired = check_moments(&sweep).ok()?.repaired;
        Some(EchoAmount::of(&repaired.unwrap_or(sweep)))
    };
    let before = checked_amount(sound)?;
    let last = before.last_faulty(later.iter().filter_map(checked_amount))?;
    Some(Break {
        before,
        last_seconds: last.seconds,
    })
}
