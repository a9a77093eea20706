//! What the user is told of the processing of scans, and of the laws that they allowed.

use hyeto_base::{NoticeKind, Notices, message, setting};
use hyeto_echo::{ScanFindings, report_findings};

use crate::laws::Blend;
use crate::rate::RainMethod;

impl RainMethod {
    /// Tells the user what the processing of these scans found, and where the laws are not those
    /// that might be expected.
    pub fn report(&self, scans: &[ScanFindings], notices: &mut Notices) {
        report_findings(scans, self.zdr_use(), notices);
        let Self::Laws(blend) = self else {
            return;
        };
        if blend.name == Blend::USUAL && blend.band.is_none() {
            let message = "The rain is from Z = 200 R^1.6 (Marshall and Palmer), \
                           which is the law for a radar of unknown band";
            let remedy = message!(
                "{band} gives Z = 300 R^1.4, and {law} chooses any other",
                band = setting("band").to("S"),
                law = setting("law"),
            );
            notices
                .note(NoticeKind::Assumed, message)
                .with_remedy(remedy);
        }
        if blend.attenuation_law.is_some() && !scans.iter().any(|scan| scan.has_phase) {
            let message = "No rain has a usable differential phase, which the law of attenuation \
                           needs. The rain is from Z, and depends on its calibration";
            notices.warn(NoticeKind::Skipped, message);
        }
    }
}
