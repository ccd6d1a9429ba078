//! Names, numbers and places, as reports write them.

use denizen::Frame;
pub use denizen::internal::called;

pub fn rounded(amount: f32) -> f64 {
    (f64::from(amount) * 10.0).round() / 10.0
}

pub fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

/// As it would be typed, to the nearest few millimetres.
pub fn spelled(frame: Frame, position: [f32; 3]) -> String {
    let scale = if frame.metres_per_unit() < 0.1 { 10.0 } else { 100.0 };
    frame
        .to_editor(position)
        .map(|value| ((f64::from(value) * scale).round() / scale + 0.0).to_string())
        .join(",")
}

pub fn hash(state_hash: u64) -> String {
    format!("{state_hash:016x}")
}

/// A line of a story, with its time in the margin.
pub fn timed(seconds: f64, line: &str) -> String {
    format!("{seconds:>6.1} s  {line}")
}
