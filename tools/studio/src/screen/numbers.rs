//! How a number in a file changes when it is dragged or mutated.

/// Dragging this far doubles or halves a number.
const DOUBLING_DISTANCE: f64 = 120.0;
/// Dragging this far adds one to a count.
const COUNTING_DISTANCE: f64 = 12.0;
/// Dragging this far takes 0 to 1.
const FROM_ZERO_DISTANCE: f64 = 300.0;
/// The keys whose values are whole numbers.
const COUNTS: [&str; 4] = ["priority", "bars", "enters", "format"];

/// `before` is its line up to the number.
pub(super) fn dragged(number: &str, before: &str, distance: f32) -> String {
    let (value, distance) = (value_of(number), f64::from(distance));
    if before.split_once('=').is_some_and(|(key, _)| COUNTS.contains(&key.trim())) {
        return (value + (distance / COUNTING_DISTANCE).round()).max(0.0).to_string();
    }
    if value == 0.0 {
        return written(distance.max(0.0) / FROM_ZERO_DISTANCE, number);
    }
    scaled(number, (distance / DOUBLING_DISTANCE).exp2())
}

pub(super) fn scaled(number: &str, factor: f64) -> String {
    written(value_of(number) * factor, number)
}

pub(super) fn value_of(number: &str) -> f64 {
    number.replace('_', "").parse().unwrap_or(0.0)
}

/// With three digits that count. It keeps a point if `like` had one.
fn written(value: f64, like: &str) -> String {
    let decimals = if value == 0.0 { 0.0 } else { (2.0 - value.log10().floor()).clamp(0.0, 6.0) };
    let scale = 10_f64.powf(decimals);
    let text = ((value * scale).round() / scale).to_string();
    if like.contains('.') && !text.contains('.') { text + ".0" } else { text }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_drag_moves_a_number_by_ratios_and_a_count_by_ones() {
        for (number, before, distance, expected) in [
            ("440", "sine_hz(", 120.0, "880"),
            ("440.0", "sine_hz(", -120.0, "220.0"),
            ("0.002", "ad(", 12.0, "0.00214"),
            ("1_000", "", 0.0, "1000"),
            ("0", "phase(", 75.0, "0.25"),
            ("0", "phase(", -75.0, "0"),
            ("5", "priority = ", 25.0, "7"),
            ("5", "priority = ", -99.0, "0"),
        ] {
            assert_eq!(dragged(number, before, distance), expected);
        }
    }
}
