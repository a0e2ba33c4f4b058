//! Colors by hue, saturation and value, which is how people mix them.

use bankshot_content::Color;
use bankshot_ui::{ListRows, Ui, tr};

#[derive(Clone, Copy, Debug)]
pub struct Hsv {
    /// In degrees from red.
    pub hue: f32,
    /// In percent, as is `value`.
    pub saturation: f32,
    pub value: f32,
}

impl Hsv {
    /// One slider for each part, in rows of this `height`. Percentages move by `step`.
    pub fn sliders(
        &mut self,
        ui: &mut Ui<'_>,
        rows: &mut ListRows,
        height: f32,
        step: f32,
        darkest: f32,
    ) {
        for (name, number, range, step, unit) in [
            (tr!("wardrobe-hue"), &mut self.hue, 0.0..=360.0, 5.0, "°"),
            (tr!("wardrobe-saturation"), &mut self.saturation, 0.0..=100.0, step, "%"),
            (tr!("wardrobe-brightness"), &mut self.value, darkest..=100.0, step, "%"),
        ] {
            let shown = format!("{number:.0}{unit}");
            let moved = ui.slider(rows.take(height), &name, *number, range, step, &shown);
            *number = moved.unwrap_or(*number);
        }
    }
}

impl From<Color> for Hsv {
    fn from(color: Color) -> Self {
        let [red, green, blue] = color.0.map(f32::from);
        let most = red.max(green).max(blue);
        let chroma = most - red.min(green).min(blue);
        let (sixth, lean) = match most {
            _ if most == red => (0.0, green - blue),
            _ if most == green => (2.0, blue - red),
            _ => (4.0, red - green),
        };
        Self {
            hue: (60.0 * (sixth + lean / chroma.max(1.0))).rem_euclid(360.0),
            saturation: 100.0 * chroma / most.max(1.0),
            value: most / 2.55,
        }
    }
}

impl From<Hsv> for Color {
    fn from(Hsv { hue, saturation, value }: Hsv) -> Self {
        Self([0.0, 120.0, 240.0].map(|own_hue: f32| {
            let degrees_off = ((hue - own_hue + 180.0).rem_euclid(360.0) - 180.0).abs();
            let lack = (degrees_off / 60.0 - 1.0).clamp(0.0, 1.0);
            (2.55 * value * (1.0 - lack * saturation / 100.0)).round() as u8
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_color_that_is_not_touched_comes_back_the_same() {
        for color in (0..=0xff_ffff).step_by(4369).chain([0xff_ffff]).map(Color::rgb) {
            assert_eq!(Color::from(Hsv::from(color)), color);
        }
        let orange = Hsv { hue: 30.0, saturation: 100.0, value: 100.0 };
        assert_eq!(Color::from(orange), Color::rgb(0xff_8000));
    }
}
