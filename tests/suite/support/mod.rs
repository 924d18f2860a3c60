//! What the tests share.

pub mod gl;
pub mod glsl;
pub mod hooks;
pub mod host;
pub mod pictures;
pub mod program;
pub mod reference;
pub mod rounding;
pub mod xvfb;

use proptest::test_runner::{Config, RngSeed};

/// Property tests are seeded, so that a run can be repeated.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2011), failure_persistence: None, ..Config::default() }
}
