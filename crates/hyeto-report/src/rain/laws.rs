//! The laws of attenuation and of rain that were used, each with its units, band and source.

use hyeto_radar::field::RainField;
use hyeto_radar::process::{
    AttenuationMethod, AttenuationRates, EXTINCTION_DB, LEAST_ZPHI_RISE_DEG, LossLaw,
    MOST_LOSS_FROM_ZH_DB, UNBOUNDED_BEHIND_CORE_DB, UNBOUNDED_FROM_DB, Zphi,
};
use hyeto_radar::{
    Band, Basis, Citation, HAIL_DBZ, KDP_TRUSTED_FROM_DBZ, LEAST_TRUSTED_KDP, LEAST_TRUSTED_ZDR_DB,
    RainMethod,
};

/// Says how Zh and Zdr were corrected for the rain that the beam has passed through. The scans of a
/// series may differ in that.
pub(super) fn describe_attenuation(field: &RainField) -> String {
    let mut descriptions = Vec::new();
    for scan in &field.scans {
        let description = describe_method(scan.findings.attenuation_method, scan.findings.band);
        if !descriptions.contains(&description) {
            descriptions.push(description);
        }
    }
    descriptions.join(" ")
}

/// Describes one way of correcting attenuation.
fn describe_method(method: AttenuationMethod, band: Option<Band>) -> String {
    match (method, band) {
        (AttenuationMethod::Off, _) => {
            "Not corrected, since the files are taken to be corrected already.".to_owned()
        }
        (AttenuationMethod::Negligible, _) => {
            "Not corrected in scans without a phase, since it is slight at S band.".to_owned()
        }
        (AttenuationMethod::UnknownBand, _) | (_, None) => {
            "Not corrected, since the band is not known.".to_owned()
        }
        (AttenuationMethod::FromPhase(rates), Some(band)) => format!(
            "{} dB of Zh and {} dB of Zdr for each degree of phase below the freezing level \
             ({band} band; {}). Behind {EXTINCTION_DB} dB, the lack of an echo is no data.",
            rates.zh_db_per_deg,
            rates.zdr_db_per_deg,
            if rates == AttenuationRates::of_band(band) {
                AttenuationRates::reference(band)
            } else {
                "given in the settings"
            },
        ),
        (AttenuationMethod::FromZh { law, .. }, Some(band)) => format!(
            "In scans without a phase, gate by gate below the melting layer (Hitschfeld and \
             Bordan, 1954), by A = {:.2e} Z^{} (the one-way loss A in dB/km, Z in mm⁶/m³; {band} \
             band; {}{}). At most {MOST_LOSS_FROM_ZH_DB} dB is added. Behind {UNBOUNDED_FROM_DB} \
             dB, or {UNBOUNDED_BEHIND_CORE_DB} dB on a ray through a core, the lack of an echo is no \
             data.",
            law.factor,
            law.exponent,
            LossLaw::REFERENCE,
            if law == LossLaw::of_band(band) {
                ""
            } else {
                ", scaled to the rate given in the settings"
            },
        ),
    }
}

/// Says which laws or which model turned the moments into a rate.
pub(super) fn describe_rain_rate(field: &RainField) -> String {
    let mut text = match &field.chain.method {
        RainMethod::Laws(blend) => format!("{}.", blend.name),
        RainMethod::Model(model) => format!(
            "The trained model {}. A law stands in at gates that are unlike its training.",
            model.name
        ),
    };
    let laws: Vec<String> = field.laws_used().iter().map(describe_law).collect();
    if !laws.is_empty() {
        text += &format!(" {}.{}", laws.join(", or else "), describe_limits(field));
    }
    text
}

/// Writes a law as in "R = 29.7 Kdp^0.85 (R in mm/h, Kdp in deg/km; C band; Py-ART 2.3)".
fn describe_law(law: &Citation) -> String {
    let band = match law.band {
        Some(band) => format!("{band} band"),
        None => "any band".to_owned(),
    };
    format!("{} ({}; {band}; {})", law.formula, law.units, law.reference)
}

/// Says where each of the laws that were used applies. Each sentence begins with a space.
fn describe_limits(field: &RainField) -> String {
    let is_used = |basis| field.wet_gates(basis) > 0;
    let mut text = String::new();
    let findings = &field.wettest.rain.processed.findings;
    if let Some(band) = findings.band
        && is_used(Basis::Attenuation)
    {
        text += &format!(
            " A is found by ZPHI, at {} dB for each degree of phase, in rain below the melting \
             layer through which the phase rises by {LEAST_ZPHI_RISE_DEG} degrees or more.",
            Zphi::new(band, findings.attenuation_method).db_per_deg
        );
    }
    if is_used(Basis::Kdp) || is_used(Basis::KdpZdr) {
        text += &format!(
            " Kdp is used from {KDP_TRUSTED_FROM_DBZ} dBZ and {LEAST_TRUSTED_KDP} deg/km."
        );
    }
    let is_blend = matches!(field.chain.method, RainMethod::Laws(_));
    if is_blend && (is_used(Basis::ZZdr) || is_used(Basis::KdpZdr)) {
        text += &format!(" Zdr is used from {LEAST_TRUSTED_ZDR_DB} dB.");
    }
    text + &format!(" Z is capped at {HAIL_DBZ} dBZ, for hail.")
}
