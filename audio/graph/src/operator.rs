//! The binary operators, and how tightly each binds.

/// Those that fundsp has are named for what they do to signals. On integers they work on bits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Operator {
    Multiply,
    Divide,
    Remainder,
    Add,
    Subtract,
    ShiftLeft,
    Pipe,
    Bus,
    Branch,
    Stack,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    NotEqual,
    And,
    Or,
}

impl Operator {
    /// The operator that `symbol` spells and how tightly it binds, which is as in Rust.
    pub(crate) fn from_symbol(symbol: &str) -> Option<(Self, u8)> {
        Some(match symbol {
            "*" => (Self::Multiply, 9),
            "/" => (Self::Divide, 9),
            "%" => (Self::Remainder, 9),
            "+" => (Self::Add, 8),
            "-" => (Self::Subtract, 8),
            "<<" => (Self::ShiftLeft, 7),
            ">>" => (Self::Pipe, 7),
            "&" => (Self::Bus, 6),
            "^" => (Self::Branch, 5),
            "|" => (Self::Stack, 4),
            "<" => (Self::Less, 3),
            "<=" => (Self::LessOrEqual, 3),
            ">" => (Self::Greater, 3),
            ">=" => (Self::GreaterOrEqual, 3),
            "==" => (Self::Equal, 3),
            "!=" => (Self::NotEqual, 3),
            "&&" => (Self::And, 2),
            "||" => (Self::Or, 1),
            _ => return None,
        })
    }

    pub(crate) fn is_arithmetic(self) -> bool {
        matches!(self, Self::Multiply | Self::Divide | Self::Remainder | Self::Add | Self::Subtract)
    }

    /// Whether it connects signals, and has a meaning for numbers only if they are integers.
    pub(crate) fn is_routing(self) -> bool {
        matches!(self, Self::Pipe | Self::Bus | Self::Branch | Self::Stack)
    }
}
