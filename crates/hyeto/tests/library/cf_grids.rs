//! Grids whose attributes are unusual or wrong, each compared with the plain grid of the same rain.

use hyeto::{Error, IdfSettings, MemoryFiles, ReportKind, Source};
use hyeto_netcdf::NcAttrValue;
use hyeto_netcdf::writing::NetCdf;

/// The cells of every grid here: two rows of two.
const CELLS: usize = 4;

/// A grid that is yet to be written.
#[derive(Clone)]
struct Rain {
    /// The values, time after time.
    values: Vec<f64>,
    /// The hours from the start of 2001 to the first time.
    first_hour: f64,
    /// The hours from one time to the next.
    step_hours: f64,
    /// The hours that the bounds reach back from each time, if there are bounds.
    width_hours: Option<f64>,
    /// The attributes of text.
    texts: Vec<(&'static str, &'static str)>,
    /// The attribute `valid_max`.
    valid_max: f64,
}

impl Rain {
    /// Simulates twelve years, in which this share of the steps is wet with this mean depth.
    fn simulated(step_hours: f64, wet_share: f64, mean_mm: f64) -> Self {
        let mut state = 1_u64;
        let mut uniform = || {
            state = state
                .wrapping_mul(6_364_136_223_846_793_005)
                .wrapping_add(1);
            ((state >> 11) as f64 + 0.5) / (1_u64 << 53) as f64
        };
        let count = CELLS * (4383.0 * 24.0 / step_hours) as usize;
        let depth = |_| f64::from(uniform() < wet_share) * -mean_mm * uniform().ln();
        Self {
            values: (0..count).map(depth).collect(),
            first_hour: 0.0,
            step_hours,
            width_hours: None,
            texts: vec![("units", "mm")],
            valid_max: 1e30,
        }
    }

    /// Simulates the days of a middling climate.
    fn daily() -> Self {
        Self::simulated(24.0, 0.3, 9.0)
    }

    /// Changes each value, given its time's index, and sets the attributes.
    fn written_as(
        mut self,
        change: impl Fn(usize, f64) -> f64,
        texts: &[(&'static str, &'static str)],
    ) -> Self {
        for (index, value) in self.values.iter_mut().enumerate() {
            *value = change(index / CELLS, *value);
        }
        self.texts = texts.to_vec();
        self
    }

    /// Writes the file.
    fn source(&self) -> Source {
        let hour_of = |time: usize| self.first_hour + time as f64 * self.step_hours;
        let hours: Vec<f64> = (0..self.values.len() / CELLS).map(hour_of).collect();
        let mut file = NetCdf::new(&[]);
        let texts = [("units", "hours since 2001-01-01"), ("bounds", "time_bnds")];
        let time = file.axis("time", &hours, &texts);
        if let Some(width) = self.width_hours {
            let bounds: Vec<f64> = hours.iter().flat_map(|&end| [end - width, end]).collect();
            let ends = file.fixed_dimension("bnds", 2);
            file.variable("time_bnds", &[time, ends], &bounds);
        }
        let member = file.axis("number", &[0.0], &[]);
        let lat = file.axis("lat", &[40.0, 41.0], &[]);
        let lon = file.axis("lon", &[10.0, 11.0], &[]);
        file.variable("pr", &[time, member, lat, lon], &self.values)
            .texts(&self.texts)
            .attribute("valid_max", NcAttrValue::Doubles(vec![self.valid_max]));
        Source::bytes(format!("from-{}.nc", self.first_hour), file.finish())
    }
}

/// Gives the median 10-year depth of the shortest duration, with any `true-units`.
fn depth_mm(parts: &[&Rain], true_units: Option<&str>) -> Result<f64, Error> {
    let mut settings = IdfSettings::new(parts.iter().map(|part| part.source()));
    settings.analysis.method = "gumbel:lmom".parse().unwrap();
    settings.analysis.return_periods = vec![10.0];
    settings.analysis.bootstrap = 0;
    settings.report = ReportKind::None;
    settings
        .input
        .true_units
        .extend(true_units.map(|text| text.parse().unwrap()));
    let run = hyeto::grid(&settings, &MemoryFiles::default(), &())?;
    Ok(run.summary.layers[0].percentiles.median_mm)
}

/// Checks that a grid gives the depth of its plain twin.
#[track_caller]
fn assert_same(parts: &[&Rain], true_units: Option<&str>, plain: &Rain) {
    let found = depth_mm(parts, true_units).unwrap();
    let right = depth_mm(&[plain], None).unwrap();
    assert!((found / right - 1.0).abs() < 1e-4, "{found} is not {right}");
}

#[test]
fn the_advice_on_a_wrong_unit_gives_the_right_depths() {
    let mean = ("cell_methods", "time: mean");
    let sum = ("cell_methods", "time: sum");
    for (factor, texts) in [
        (1.0 / 86_400.0, &[("units", "mm/day")][..]),
        (1.0, &[("units", "kg m-2 s-1")]),
        (1.0, &[("units", "m")]),
        (1.0 / 24_000.0, &[("units", "m"), mean]),
        (1.0, &[("units", "mm/h"), sum]),
    ] {
        let wrong = Rain::daily().written_as(|_, mm| factor * mm, texts);
        let error = depth_mm(&[&wrong], None).unwrap_err();
        let advice = error.remedy().unwrap().settings().next().unwrap();
        assert_eq!(advice.name, "true-units", "{error}");
        assert_same(&[&wrong], advice.value.as_deref(), &Rain::daily());
    }
}

#[test]
fn a_unit_may_change_with_the_file_or_at_a_date() {
    let days_before_2007 = 2191;
    let in_tenths = |day, mm| {
        if day < days_before_2007 {
            mm
        } else {
            10.0 * mm
        }
    };
    let mut early = Rain::daily().written_as(in_tenths, &[("units", "mm")]);
    let error = depth_mm(&[&early], None).unwrap_err();
    assert!(
        error.to_string().contains("the unit seems to change"),
        "{error}"
    );
    assert_same(&[&early], Some("all:0.1mm:2007..2012"), &Rain::daily());

    let late = Rain {
        values: early.values.split_off(days_before_2007 * CELLS),
        first_hour: 24.0 * days_before_2007 as f64,
        texts: vec![("units", "0.1 mm")],
        ..early.clone()
    };
    assert_same(&[&late, &early], None, &Rain::daily());
}

#[test]
fn years_that_were_left_as_a_flux_are_named() {
    let as_flux = |day, mm| if day < 2191 { mm } else { mm / 86_400.0 };
    let mixed = Rain::daily().written_as(as_flux, &[("units", "mm/day")]);
    let error = depth_mm(&[&mixed], None).unwrap_err();
    assert!(error.to_string().contains("mm/s:2007..2012"), "{error}");
    assert_same(&[&mixed], Some("mm/s:2007..2012"), &Rain::daily());
}

#[test]
fn drizzle_deserts_and_monsoons_pass() {
    for (wet_share, mean_mm) in [(1.0, 3.0), (1.0, 0.15), (0.01, 3.0), (0.5, 45.0)] {
        depth_mm(&[&Rain::simulated(24.0, wet_share, mean_mm)], None).unwrap();
    }
}

#[test]
fn undeclared_codes_are_missing_and_noise_is_dry() {
    let with_gaps = |code: f64| {
        let mark = |day, mm| if day % 700 == 350 { code } else { mm };
        Rain::daily().written_as(mark, &[("units", "mm")])
    };
    for code in [888.0, 327.67, 1e20, -1.0] {
        assert_same(&[&with_gaps(code)], None, &with_gaps(f64::NAN));
    }
    let noise = |day: usize, mm| {
        if mm == 0.0 {
            -0.002 * (day % 9) as f64
        } else {
            mm
        }
    };
    let noisy = Rain::daily().written_as(noise, &[("units", "mm")]);
    assert_same(&[&noisy], None, &Rain::daily());
}

#[test]
fn a_valid_range_removes_flags_and_no_storms() {
    let tight = Rain {
        valid_max: 30.0,
        ..Rain::daily()
    };
    assert_same(&[&tight], None, &Rain::daily());
    let flag = |day, mm| {
        if day == 100 && mm > 0.0 {
            400.0 + mm
        } else {
            mm
        }
    };
    let mut flagged = Rain::daily().written_as(flag, &[("units", "mm")]);
    flagged.values[0] = 500.0;
    flagged.valid_max = 300.0;
    assert_same(&[&flagged], None, &Rain::daily());
}

#[test]
fn running_totals_of_any_period_become_depths() {
    let plain = Rain::simulated(6.0, 0.2, 4.0);
    for steps_between_resets in [4, usize::MAX] {
        let mut totals = plain.clone();
        for index in CELLS..totals.values.len() {
            if index / CELLS % steps_between_resets != 1 {
                totals.values[index] += totals.values[index - CELLS];
            }
        }
        assert_same(&[&totals], None, &plain);
    }
}

#[test]
fn values_that_cannot_be_added_up_are_not() {
    let six_hourly = Rain::simulated(6.0, 0.2, 4.0);
    let overlapping = Rain {
        width_hours: Some(24.0),
        ..six_hourly.clone()
    };
    let as_they_stand = depth_mm(&[&overlapping], None).unwrap();
    // Only the fixed-interval factor differs from that of the six-hour depths.
    let ratio = as_they_stand / depth_mm(&[&six_hourly], None).unwrap();
    assert!((0.85..1.0).contains(&ratio), "{ratio}");

    let narrow = Rain {
        width_hours: Some(6.0),
        ..Rain::daily()
    };
    let said = |methods| {
        Rain::daily().written_as(
            |_, mm| mm,
            &[("units", "mm/day"), ("cell_methods", methods)],
        )
    };
    for (rain, cause) in [
        (narrow, "bounds"),
        (said("time: point"), "cell_methods"),
        (said("time: maximum"), "cell_methods"),
        (
            said("time: mean within years time: mean over years"),
            "cell_methods",
        ),
        (
            Rain::daily().written_as(|day, mm| mm - (day % 50) as f64, &[("units", "mm")]),
            "negative",
        ),
    ] {
        let error = depth_mm(&[&rain], None).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
