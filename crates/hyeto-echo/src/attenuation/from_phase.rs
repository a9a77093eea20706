//! Attenuation from the phase, to which it is proportional.
//!
//! ```text
//! true Zh  = measured Zh  + α Φ
//! true Zdr = measured Zdr + β Φ
//! ```
//!
//! Φ is in degrees, and α and β (`zh_db_per_deg` and `zdr_db_per_deg`) in dB a degree. This is the
//! linear correction of Py-ART's `correct/attenuation.py`. It holds for rain, and not for hail or
//! melting snow.
//!
//! Rain can only add phase. So Φ, called the path phase in the code, follows the curve that is
//! nearest to the smooth phase and never falls. Φ also may rise no faster than is possible for rain
//! with the gate's Zh. Otherwise noise in the phase of drizzle would be taken for attenuation. That
//! limit is hyeto's own:
//!
//! ```text
//! Kdp ≤ 0.1 + (max(Zh - 15, 0) / 8)²    in deg/km, with Zh in dBZ
//! ```

/// The Kdp that even the weakest echo is allowed, in deg/km.
const WEAKEST_KDP: f32 = 0.1;
/// Above this reflectivity, more Kdp is allowed.
const WEAKEST_DBZ: f32 = 15.0;
/// A Zh this many decibels above `WEAKEST_DBZ` allows 1 deg/km more. The allowance grows with the
/// square of the decibels.
const DB_FOR_UNIT_KDP: f32 = 8.0;

/// Gives the most Kdp, in deg/km, that rain with this Zh is allowed beyond `WEAKEST_KDP`.
#[inline]
pub(crate) fn most_kdp(zh_dbz: f32) -> f32 {
    ((zh_dbz - WEAKEST_DBZ).max(0.0) / DB_FOR_UNIT_KDP).powi(2)
}

/// Gives the phase Φ that the rain has added up to each gate of `zh`.
///
/// Φ stays constant where the smooth `phase` is NaN. `phase` may be shorter than `zh`, and Φ stays
/// constant beyond its end too.
pub(crate) fn path_phase(phase: &[f32], zh: &[f32], gate_km: f32, zh_db_per_deg: f32) -> Vec<f32> {
    let rising = nearest_rising_curve(phase);
    let two_way_km = 2.0 * gate_km;
    let mut path = vec![0.0; zh.len()];
    let mut path_deg = 0.0_f32;
    let mut allowed_deg = 0.0_f32;
    for (gate, &measured_dbz) in zh.iter().enumerate() {
        let true_dbz = measured_dbz + zh_db_per_deg * path_deg;
        // `allowed_deg` is the highest that Φ can have become. It also grows at gates without a
        // usable phase, such as hail, since they add to the phase of the rain behind them.
        allowed_deg += two_way_km * most_kdp(true_dbz);
        if let Some(&target_deg) = rising.get(gate)
            && target_deg.is_finite()
        {
            path_deg = target_deg
                .min(allowed_deg + two_way_km * WEAKEST_KDP)
                .max(path_deg);
            allowed_deg = path_deg;
        }
        path[gate] = path_deg;
    }
    path
}

/// Neighbouring values that the rising curve replaces by their mean.
#[derive(Clone, Copy)]
struct Pool {
    /// The sum of the values.
    sum: f32,
    /// Their number.
    count: usize,
}

impl Pool {
    /// Tells whether this pool has a higher mean than another, without dividing.
    fn is_above(self, other: Self) -> bool {
        self.sum * other.count as f32 > other.sum * self.count as f32
    }
}

/// Gives the curve that never falls and is nearest to the finite values, by least squares. Other
/// values stay as they are.
///
/// This is isotonic regression, by the method called "pool adjacent violators". Each value begins
/// as a pool of its own. While a pool has a lower mean than the one before, the two are merged.
fn nearest_rising_curve(values: &[f32]) -> Vec<f32> {
    let mut pools: Vec<Pool> = Vec::new();
    for &value in values.iter().filter(|value| value.is_finite()) {
        let mut pool = Pool {
            sum: value,
            count: 1,
        };
        while let Some(earlier) = pools.pop_if(|earlier| earlier.is_above(pool)) {
            pool.sum += earlier.sum;
            pool.count += earlier.count;
        }
        pools.push(pool);
    }
    let mut curve = values.to_vec();
    let mut finite = curve.iter_mut().filter(|value| value.is_finite());
    for pool in pools {
        let mean = pool.sum / pool.count as f32;
        for value in finite.by_ref().take(pool.count) {
            *value = mean;
        }
    }
    curve
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fall_is_levelled_across_a_gap() {
        let curve = nearest_rising_curve(&[1.0, 4.0, f32::NAN, 2.0, 5.0]);
        assert!(curve[2].is_nan());
        assert_eq!(curve[..2], [1.0, 3.0]);
        assert_eq!(curve[3..], [3.0, 5.0]);
    }
}
