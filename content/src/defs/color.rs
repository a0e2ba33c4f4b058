/// An sRGB color.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Color(pub [u8; 3]);

impl Color {
    pub const WHITE: Self = Self::rgb(0xff_ffff);

    pub const fn rgb(hex: u32) -> Self {
        let [_, red, green, blue] = hex.to_be_bytes();
        Self([red, green, blue])
    }

    /// How unlike two colors look, as their distance in Oklab. From black to white is 1.
    pub fn difference(self, other: Self) -> f32 {
        let [one, other] = [self, other].map(|color| {
            let oklab::Oklab { l, a, b } = oklab::srgb_to_oklab(color.0.into());
            glam::vec3(l, a, b)
        });
        one.distance(other)
    }

    /// As a file gives it.
    pub fn to_hex(self) -> String {
        let [red, green, blue] = self.0;
        format!("#{red:02x}{green:02x}{blue:02x}")
    }

    /// Reads `#rrggbb`; the `#` is optional.
    pub(crate) fn from_hex(text: &str) -> Option<Self> {
        let digits = text.trim().trim_start_matches('#');
        let is_hex = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        if is_hex { u32::from_str_radix(digits, 16).ok().map(Self::rgb) } else { None }
    }
}
