//! Numbers that look random, and are the same on every machine.

use glam::{IVec2, Vec2};

/// Two numbers in 0..1 that depend only on `seed` and `cell`.
pub(crate) fn random(seed: u64, cell: IVec2) -> Vec2 {
    // Large odd numbers, with which shifts and products mix every bit into the upper ones.
    const SPREAD: u64 = 0x9E37_79B9_7F4A_7C15;
    const ADDEND: u64 = 0x632B_E59B_D9B4_E019;
    const MULTIPLIER: u64 = 0xD134_2543_DE82_EF95;
    let packed_cell = (cell.x as u64) << 32 | u64::from(cell.y as u32);
    let mut bits = seed.wrapping_mul(SPREAD) ^ packed_cell;
    for _ in 0..2 {
        bits = (bits ^ bits >> 29).wrapping_add(ADDEND).wrapping_mul(MULTIPLIER);
    }
    Vec2::new((bits >> 48) as f32, (bits >> 32 & 0xFFFF) as f32) / 65536.0
}
