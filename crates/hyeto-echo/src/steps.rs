//! Taking a whole sweep through the steps of processing. Its rays are worked on in parallel.
//!
//! To screen a sweep is to tell its rain from other echo. The system phase is the constant that the
//! radar itself adds to the differential phase. It is removed in two parts: one value for the whole
//! sweep before the phase is smoothed, and then what remains on each ray.

use hyeto_base::{Error, message, setting};
use hyeto_sweep::{Band, Field, Quantity, Sweep};
use rayon::prelude::*;

use crate::attenuation::{AttenuationMethod, AttenuationRates};
use crate::context::Context;
use crate::correction::{Correction, STRONG_DBZ};
use crate::echo::Echo;
use crate::findings::ScanFindings;
use crate::kdp::{KdpFinder, integrate_own_kdp};
use crate::options::ProcessOptions;
use crate::phase::{Folding, PhaseEvidence, PhaseSign, refine_system_phase, system_phases};
use crate::processed::{Additions, Processed};
use crate::ray::{MeasuredRay, WorkedRay};
use crate::recovery::distrust_drifting_phase;
use crate::screen::{Verdict, screen};
use crate::zdr::{ZdrCheck, ZdrGate, clear_miscorrected_zdr};

/// Screens a checked sweep, finds Kdp, and corrects Zh and Zdr for attenuation and offsets.
pub(crate) fn process_rays(sweep: &Sweep, context: Context<'_>) -> Result<Processed, Error> {
    let processor = SweepProcessor::new(sweep, context)?;
    let mut screened = screen(sweep, processor.folding, context);
    let phase_settles_km =
        distrust_drifting_phase(sweep, &mut screened.verdicts, processor.folding);

    let mut results = Results::unknown(processor.zh.len());
    let (mut rays, evidence) = processor.split_into_rays(&screened.verdicts, &mut results);
    let raw_starts: Vec<f32> = evidence.iter().filter_map(|ray| ray.start_deg).collect();
    let system_guess_deg = processor.folding.circular_median(&raw_starts);
    let sign = PhaseSign::of(&evidence);
    let smooth_starts = processor.find_kdp(&mut rays, system_guess_deg, sign);
    let system_phase_deg = refine_system_phase(system_guess_deg, &smooth_starts, sign);
    let has_phase = system_phase_deg.is_some() || processor.phase_source == PhaseSource::OwnKdp;
    let attenuation_method = if has_phase {
        processor.attenuation
    } else {
        processor.attenuation.without_phase(processor.band)
    };
    let loss_weights = context.loss_weights(
        &sweep.header,
        processor.attenuation.without_phase(processor.band),
    );
    let attenuation_db =
        processor.correct(&mut rays, &smooth_starts, attenuation_method, &loss_weights);
    let zdr = processor.check_zdr(&rays);
    results.remove_zdr_offset(zdr);
    let is_zdr_checked =
        matches!(zdr, Some(ZdrCheck::Measured { .. })) && context.options.attenuation.is_none();
    let is_zdr_miscorrected =
        is_zdr_checked && clear_miscorrected_zdr(&mut results.zdr, &results.zh, &results.phase);

    // Without strong echo there is no clutter to warn of.
    let has_strong_rain = results.zh.iter().any(|&zh| zh >= STRONG_DBZ);
    let can_be_screened =
        processor.phase_source == PhaseSource::Measured || sweep.field(Quantity::RhoHv).is_some();
    let findings = ScanFindings {
        band: processor.band,
        system_phase_deg: system_phase_deg.map(f64::from),
        has_phase,
        zdr,
        zh_offset: None,
        attenuation_method,
        attenuation_db: f64::from(attenuation_db),
        is_phase_reversed: sign == PhaseSign::Falling,
        is_zdr_miscorrected,
        phase_settles_km,
        liquid_gates: context.liquid_gates(&sweep.header),
        is_unscreened: has_strong_rain && !can_be_screened,
        screening: screened.findings,
        has_extinction: results.echoes.contains(&Echo::Extinguished),
        has_one_code: sweep.has_one_code,
        faults: Vec::new(),
        melting_layer: None,
        profile: None,
        blocked: Vec::new(),
    };
    Ok(results.into_processed(sweep, findings))
}

/// Where the phase of a sweep comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum PhaseSource {
    /// The file has a phase.
    Measured,
    /// The file has only Kdp, which is added up to a phase.
    OwnKdp,
    /// The file has neither.
    Lacking,
}

impl PhaseSource {
    /// Finds which of the two a sweep has. Some files hold a field that is empty or constant, and
    /// such a field counts as absent.
    fn of(sweep: &Sweep) -> Self {
        if sweep.field(Quantity::PhiDp).is_some_and(Field::varies) {
            Self::Measured
        } else if sweep.field(Quantity::Kdp).is_some_and(Field::varies) {
            Self::OwnKdp
        } else {
            Self::Lacking
        }
    }
}

/// A sweep to be processed, with what all the steps need to know of it.
struct SweepProcessor<'a> {
    /// The sweep as measured.
    sweep: &'a Sweep,
    /// Its Zh.
    zh: &'a [f32],
    /// The user's choices.
    options: &'a ProcessOptions,
    /// The radar's band, if it is known.
    band: Option<Band>,
    /// How attenuation is corrected if the rain turns out to have a phase.
    attenuation: AttenuationMethod,
    /// How many gates of a ray lie below the freezing level and the height limit.
    wet_gates: usize,
    /// Where the phase comes from.
    phase_source: PhaseSource,
    /// How the file folds its phase.
    folding: Folding,
}

impl<'a> SweepProcessor<'a> {
    /// Finds the sweep's band, the source of its phase, and how that is folded. It fails if the
    /// sweep has a phase and the band is not known.
    fn new(sweep: &'a Sweep, context: Context<'a>) -> Result<Self, Error> {
        let options = context.options;
        let band = options.band_of(&sweep.header)?;
        let phase_source = PhaseSource::of(sweep);
        if band.is_none() && phase_source != PhaseSource::Lacking {
            let cause =
                "the file does not say the radar's band, on which the rain from its phase depends";
            let remedy = message!("Give {band} S, C or X", band = setting("band"));
            return Err(Error::ambiguous(cause).with_remedy(remedy));
        }
        let own_rates = sweep.is_corrected.then_some(AttenuationRates::NONE);
        let phases = sweep.field(Quantity::PhiDp).map(Field::values);
        Ok(Self {
            sweep,
            zh: sweep.values(Quantity::Zh),
            options,
            band,
            attenuation: AttenuationMethod::with_phase(band, options.given_rates().or(own_rates)),
            wet_gates: context.wet_gates(&sweep.header),
            phase_source,
            folding: Folding::of(phases.unwrap_or_default()),
        })
    }

    /// Gives the measurements of the ray with this index, up to any obstacle.
    fn measured_ray(&self, index: usize) -> MeasuredRay<'a> {
        let header = &self.sweep.header;
        let azimuth_deg = self.sweep.rays[index].azimuth_deg;
        let first = index * header.gates;
        let end = first + self.options.unblocked_gates(header, azimuth_deg);
        let ray_values = |quantity| Some(&self.sweep.field(quantity)?.values()[first..end]);
        MeasuredRay {
            zh: &self.zh[first..end],
            zdr: ray_values(Quantity::Zdr),
            phase: match self.phase_source {
                PhaseSource::OwnKdp => None,
                PhaseSource::Measured | PhaseSource::Lacking => ray_values(Quantity::PhiDp),
            },
            rhohv: ray_values(Quantity::RhoHv),
            kdp: ray_values(Quantity::Kdp),
        }
    }

    /// Splits the sweep into rays, and gathers what the raw phase of each shows of the system phase
    /// and the sign.
    ///
    /// Nothing is written to `results` yet. Each returned ray borrows its own part of them, which
    /// the later steps fill in.
    fn split_into_rays(
        &self,
        verdicts: &[Verdict],
        results: &'a mut Results,
    ) -> (Vec<WorkedRay<'a>>, Vec<PhaseEvidence>) {
        let header = &self.sweep.header;
        let parts = (
            results.zh.par_chunks_mut(header.gates),
            results.zdr.par_chunks_mut(header.gates),
            results.phase.par_chunks_mut(header.gates),
            results.kdp.par_chunks_mut(header.gates),
            results.echoes.par_chunks_mut(header.gates),
            results.loss_db.par_chunks_mut(header.gates),
        );
        let rays = parts.into_par_iter().enumerate();
        rays.map(|(index, (zh, zdr, phase, kdp, echoes, loss_db))| {
            let measured = self.measured_ray(index);
            let verdicts = &verdicts[index * header.gates..][..measured.zh.len()];
            let is_rain = verdicts.iter().map(|verdict| verdict.is_rain()).collect();
            let has_usable_phase: Vec<bool> = verdicts
                .iter()
                .map(|&verdict| verdict == Verdict::Rain)
                .collect();
            let is_clutter = verdicts
                .iter()
                .map(|&verdict| verdict == Verdict::Clutter)
                .collect();
            let evidence = PhaseEvidence::of(measured, &has_usable_phase, self.folding);
            let ray = WorkedRay {
                measured,
                is_rain,
                has_usable_phase,
                is_clutter,
                zh,
                zdr,
                phase,
                kdp,
                echoes,
                loss_db,
            };
            (ray, evidence)
        })
        .unzip()
    }

    /// Fills in the smooth phase and Kdp. Returns the phase at which each ray's rain begins.
    fn find_kdp(
        &self,
        rays: &mut [WorkedRay<'_>],
        system_phase_deg: Option<f32>,
        sign: PhaseSign,
    ) -> Vec<Option<f32>> {
        let finder = KdpFinder {
            folding: self.folding,
            system_guess_deg: system_phase_deg.unwrap_or(0.0),
            sign,
            gate_km: self.sweep.header.gate_km,
            first_gate_km: self.sweep.header.first_gate_km,
            zh_db_per_deg: self.attenuation.rates().zh_db_per_deg,
        };
        rays.par_iter_mut().map(|ray| finder.fill(ray)).collect()
    }

    /// Takes what is left of the system phase off each ray, and then corrects it for attenuation.
    ///
    /// Returns the most attenuation of Zh on any ray, in dB.
    fn correct(
        &self,
        rays: &mut [WorkedRay<'_>],
        starts_deg: &[Option<f32>],
        method: AttenuationMethod,
        loss_weights: &[f32],
    ) -> f32 {
        let correction = Correction {
            gate_km: self.sweep.header.gate_km as f32,
            gates_under_limit: self.options.gates_under_limit(&self.sweep.header),
            wet_gates: self.wet_gates,
            loss_weights,
            method,
            without_phase: method.without_phase(self.band),
            can_be_stopped: self.band != Some(Band::S)
                && matches!(method, AttenuationMethod::FromPhase(_)),
        };
        let is_system_phase_known = starts_deg.iter().any(Option::is_some);
        let system_phases_deg = system_phases(&self.sweep.rays, starts_deg);
        let rays = rays.par_iter_mut().zip(system_phases_deg);
        let losses_db = rays.map(|(ray, system_deg)| {
            if is_system_phase_known {
                for phase in ray.phase.iter_mut() {
                    *phase -= system_deg;
                }
            } else {
                // Without the system phase, the part that the rain added cannot be known.
                ray.phase.fill(f32::NAN);
            }
            if self.phase_source == PhaseSource::OwnKdp {
                integrate_own_kdp(ray, correction.gate_km);
            }
            correction.apply(ray)
        });
        losses_db.reduce(|| 0.0, f32::max)
    }

    /// Takes the user's offset of Zdr, or else looks for one in the rain. None without Zdr.
    fn check_zdr(&self, rays: &[WorkedRay<'_>]) -> Option<ZdrCheck> {
        // This returns None at once if the sweep has no Zdr.
        self.sweep.field(Quantity::Zdr)?;
        Some(match self.options.zdr_offset {
            Some(offset) => ZdrCheck::Given(offset),
            None => ZdrCheck::of(rays.iter().flat_map(zdr_gates)),
        })
    }
}

/// Lists the gates of a corrected ray that show rain and have a Zdr.
fn zdr_gates(ray: &WorkedRay<'_>) -> impl Iterator<Item = ZdrGate> + Clone {
    (0..ray.is_rain.len())
        .filter(|&gate| ray.echoes[gate] == Echo::Rain && ray.zdr[gate].is_finite())
        .map(|gate| ZdrGate {
            zh_dbz: ray.zh[gate],
            zdr_db: ray.zdr[gate],
            rhohv: ray.measured.rhohv_at(gate),
            phase_deg: ray.phase[gate],
        })
}

/// What the steps find at each gate of a sweep, ray after ray.
struct Results {
    /// The corrected Zh.
    zh: Vec<f32>,
    /// The corrected Zdr.
    zdr: Vec<f32>,
    /// The smooth phase, less the system phase.
    phase: Vec<f32>,
    /// Kdp.
    kdp: Vec<f32>,
    /// What the gate shows.
    echoes: Vec<Echo>,
    /// What Zh has lost on its way to the gate and back.
    loss_db: Vec<f32>,
}

impl Results {
    /// Makes room for this many gates, of which nothing is known yet.
    fn unknown(gates: usize) -> Self {
        Self {
            zh: vec![f32::NAN; gates],
            zdr: vec![f32::NAN; gates],
            phase: vec![f32::NAN; gates],
            kdp: vec![f32::NAN; gates],
            echoes: vec![Echo::Blocked; gates],
            loss_db: vec![0.0; gates],
        }
    }

    /// Takes the offset off Zdr, or clears a Zdr that is not to be used.
    fn remove_zdr_offset(&mut self, check: Option<ZdrCheck>) {
        let Some(removed_db) = check.and_then(ZdrCheck::removed_db) else {
            self.zdr.fill(f32::NAN);
            return;
        };
        for zdr in &mut self.zdr {
            *zdr -= removed_db as f32;
        }
    }

    /// Makes a sweep of the results, with the header and rays of the measured one.
    fn into_processed(self, measured: &Sweep, findings: ScanFindings) -> Processed {
        let mut sweep = Sweep::new(measured.header.clone(), measured.rays.clone());
        sweep.set_field(Quantity::Zh, Field::from_values(self.zh));
        sweep.set_field(Quantity::Zdr, Field::from_values(self.zdr));
        sweep.set_field(Quantity::PhiDp, Field::from_values(self.phase));
        sweep.set_field(Quantity::Kdp, Field::from_values(self.kdp));
        Processed {
            sweep,
            echoes: self.echoes,
            bridges: Vec::new(),
            added_db: Additions {
                attenuation: self.loss_db,
                ..Additions::default()
            },
            findings,
        }
    }
}
