//! Numbers, and the operators on them.

use std::cmp::Ordering;

use crate::operator::Operator;

/// A number, which remembers enough of its Rust type to divide as Rust would.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Number {
    Float(f64),
    /// Written with no point and no suffix. It is an integer beside an integer, and otherwise a
    /// float, so that `1 / 4` is a quarter. `true` and `false` are 1 and 0.
    Whole(f64),
    /// From a suffix, a cast, a hash or the index of a loop.
    Integer(i128),
}

/// A type that `as` or a suffix can name.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum NumberType {
    F32,
    F64,
    Integer { min: i128, max: i128 },
}

impl NumberType {
    pub(crate) fn named(name: &str) -> Option<Self> {
        let signed =
            |bits: u32| Self::Integer { min: -1 << (bits - 1), max: (1 << (bits - 1)) - 1 };
        let unsigned = |bits: u32| Self::Integer { min: 0, max: (1 << bits) - 1 };
        Some(match name {
            "f32" => Self::F32,
            "f64" => Self::F64,
            "i8" => signed(8),
            "i16" => signed(16),
            "i32" => signed(32),
            "i64" | "isize" => signed(64),
            "u8" => unsigned(8),
            "u16" => unsigned(16),
            "u32" => unsigned(32),
            "u64" | "usize" => unsigned(64),
            _ => return None,
        })
    }
}

impl Number {
    pub(crate) const ZERO: Self = Self::Whole(0.0);

    pub(crate) fn from_bool(is_true: bool) -> Self {
        Self::Whole(is_true.into())
    }

    pub(crate) fn is_true(self) -> bool {
        self.float() != 0.0
    }

    pub(crate) fn is_integer(self) -> bool {
        matches!(self, Self::Integer(_))
    }

    pub(crate) fn float(self) -> f64 {
        match self {
            Self::Float(number) | Self::Whole(number) => number,
            Self::Integer(number) => number as f64,
        }
    }

    pub(crate) fn integer(self) -> i128 {
        match self {
            Self::Float(number) | Self::Whole(number) => number as i128,
            Self::Integer(number) => number,
        }
    }

    pub(crate) fn seed(self) -> u64 {
        self.integer() as u64
    }

    /// As `as` does it: a float saturates, and an integer wraps around.
    pub(crate) fn cast(self, to: NumberType) -> Self {
        match (self, to) {
            (_, NumberType::F32) => Self::Float((self.float() as f32).into()),
            (_, NumberType::F64) => Self::Float(self.float()),
            (Self::Float(_), NumberType::Integer { min, max }) => {
                Self::Integer(self.integer().clamp(min, max))
            }
            (_, NumberType::Integer { min, max }) => {
                Self::Integer(self.integer().wrapping_sub(min).rem_euclid(max - min + 1) + min)
            }
        }
    }

    pub(crate) fn negated(self) -> Self {
        match self {
            Self::Float(number) => Self::Float(-number),
            Self::Whole(number) => Self::Whole(-number),
            Self::Integer(number) => Self::Integer(number.wrapping_neg()),
        }
    }

    /// Gives NaN where Rust would panic.
    pub(crate) fn apply(self, operator: Operator, other: Self) -> Self {
        let order = || self.compare(other);
        let is_true = match operator {
            Operator::Less => order() == Some(Ordering::Less),
            Operator::LessOrEqual => order().is_some_and(Ordering::is_le),
            Operator::Greater => order() == Some(Ordering::Greater),
            Operator::GreaterOrEqual => order().is_some_and(Ordering::is_ge),
            Operator::Equal => order() == Some(Ordering::Equal),
            Operator::NotEqual => order() != Some(Ordering::Equal),
            Operator::And => self.is_true() && other.is_true(),
            Operator::Or => self.is_true() || other.is_true(),
            _ => return self.calculate(operator, other),
        };
        Self::from_bool(is_true)
    }

    fn calculate(self, operator: Operator, other: Self) -> Self {
        if Self::are_integers(&[self, other]) || !operator.is_arithmetic() {
            let result = calculate_integers(self.integer(), operator, other.integer());
            return result.map_or(Self::Float(f64::NAN), Self::Integer);
        }
        let (a, b) = (self.float(), other.float());
        let result = match operator {
            Operator::Multiply => a * b,
            Operator::Divide => return Self::Float(a / b),
            Operator::Remainder => a % b,
            Operator::Add => a + b,
            _ => a - b,
        };
        match (self, other) {
            (Self::Whole(_), Self::Whole(_)) => Self::Whole(result),
            _ => Self::Float(result),
        }
    }

    /// Whether what is calculated from `numbers` is an integer.
    pub(crate) fn are_integers(numbers: &[Self]) -> bool {
        let has_float = numbers.iter().any(|number| matches!(number, Self::Float(_)));
        !has_float && numbers.iter().any(|number| number.is_integer())
    }

    fn compare(self, other: Self) -> Option<Ordering> {
        if Self::are_integers(&[self, other]) {
            return Some(self.integer().cmp(&other.integer()));
        }
        // Variables have 32 bits, and a variable that is 0.7 must equal `0.7`.
        (self.float() as f32).partial_cmp(&(other.float() as f32))
    }
}

fn calculate_integers(a: i128, operator: Operator, b: i128) -> Option<i128> {
    let shift = u32::try_from(b).ok().filter(|&bits| bits < u64::BITS);
    match operator {
        Operator::Multiply => a.checked_mul(b),
        Operator::Divide => a.checked_div(b),
        Operator::Remainder => a.checked_rem(b),
        Operator::Add => a.checked_add(b),
        Operator::Subtract => a.checked_sub(b),
        Operator::ShiftLeft => Some(a << shift?),
        Operator::Pipe => Some(a >> shift?),
        Operator::Bus => Some(a & b),
        Operator::Branch => Some(a ^ b),
        Operator::Stack => Some(a | b),
        _ => None,
    }
}
