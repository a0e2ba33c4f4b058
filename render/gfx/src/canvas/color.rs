//! Colors, including those brighter than a display can show.

/// An sRGB color with straight alpha. Channels above 1 are overbright: they bloom and whiten.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Color {
    pub r: f32,
    pub g: f32,
    pub b: f32,
    pub a: f32,
}

impl Color {
    pub const CLEAR: Self = Self::BLACK.alpha(0.0);
    pub const BLACK: Self = Self::hex(0x000000);
    pub const WHITE: Self = Self::hex(0xffffff);
    /// The window behind everything.
    pub const BACKGROUND: Self = Self::hex(0x06070e);
    /// A plate behind text.
    pub const PANEL: Self = Self::hex(0x141829);
    /// Text that matters.
    pub const TEXT: Self = Self::hex(0xeef3ff);
    /// Text that supports.
    pub const MUTED: Self = Self::hex(0x8f9bc2);
    /// Whatever is selected or active.
    pub const ACCENT: Self = Self::hex(0x5ff5e6);
    /// Bank shots and winners.
    pub const GOLD: Self = Self::hex(0xffd24d);
    /// Shields and spawn protection.
    pub const SHIELD: Self = Self::hex(0xc4e2ff);
    /// Whatever hurts, and errors.
    pub const DANGER: Self = Self::hex(0xff3347);

    /// An opaque color from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self::bytes([r, g, b])
    }

    /// An opaque color from its red, green and blue bytes.
    pub const fn bytes([r, g, b]: [u8; 3]) -> Self {
        Self { r: r as f32 / 255.0, g: g as f32 / 255.0, b: b as f32 / 255.0, a: 1.0 }
    }

    /// This color with its opacity multiplied by `factor`.
    pub const fn alpha(self, factor: f32) -> Self {
        Self { a: self.a * factor, ..self }
    }

    /// This color dimmed (`factor` below 1) or made overbright (above 1).
    pub const fn times(self, factor: f32) -> Self {
        Self { r: self.r * factor, g: self.g * factor, b: self.b * factor, a: self.a }
    }

    /// The color `amount` of the way from this one to `other`.
    pub fn mix(self, other: Self, amount: f32) -> Self {
        let lerp = |from: f32, to: f32| from + (to - from) * amount;
        Self {
            r: lerp(self.r, other.r),
            g: lerp(self.g, other.g),
            b: lerp(self.b, other.b),
            a: lerp(self.a, other.a),
        }
    }

    /// This color moved `amount` of the way to white, at the same opacity.
    pub fn pale(self, amount: f32) -> Self {
        self.mix(Self::WHITE.alpha(self.a), amount)
    }

    /// How bright it looks, from 0 for black to 1 for white.
    pub fn luma(self) -> f32 {
        0.21 * self.r + 0.72 * self.g + 0.07 * self.b
    }

    pub(crate) fn premultiplied(self) -> [f32; 4] {
        let a = self.a.clamp(0.0, 1.0);
        [self.r * a, self.g * a, self.b * a, a]
    }
}

impl From<bankshot_content::Color> for Color {
    fn from(color: bankshot_content::Color) -> Self {
        Self::bytes(color.0)
    }
}
