//! Attenuation, calibration and the choice of a law.

crate::tests![];
