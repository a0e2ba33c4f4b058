use std::ops::Index;

/// Something about an orb that a kit or a power-up can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stat {
    /// A factor on the damage that it deals.
    Damage,
    /// A factor on the knockback that it deals.
    Knockback,
    /// A factor on its top speed.
    Speed,
    /// Bounces that are added to those of its weapon.
    Bounces,
}

impl Stat {
    pub const ALL: [Self; 4] = [Self::Damage, Self::Knockback, Self::Speed, Self::Bounces];

    /// `value`, changed by `amount` of this stat.
    pub fn modify(self, value: f32, amount: f32) -> f32 {
        match self {
            Self::Bounces => value + amount,
            _ => value * amount,
        }
    }
}

/// An amount of each stat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stats([f32; Stat::ALL.len()]);

impl Stats {
    /// The amounts that change nothing.
    pub const NEUTRAL: Self = Self([1.0, 1.0, 1.0, 0.0]);

    pub(super) fn with(mut self, stat: Stat, amount: f32) -> Self {
        self.0[stat as usize] = amount;
        self
    }
}

impl Index<Stat> for Stats {
    type Output = f32;

    fn index(&self, stat: Stat) -> &f32 {
        &self.0[stat as usize]
    }
}
