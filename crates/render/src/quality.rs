//! How much work a frame may take.

/// How finely a frame is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Quality {
    /// For adapters that draw in software. Edges are smoothed without multisampling.
    Low,
    /// Adds multisampling, finer cloth, wood and carpet, softer shadows of props, and more balls
    /// in each ball.
    Medium,
    /// Adds uneven threads to the cloth.
    High,
}

impl Quality {
    /// Every level, from the lowest.
    pub const ALL: &[Self] = &[Self::Low, Self::Medium, Self::High];

    /// The name used in files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Low => "low",
            Self::Medium => "medium",
            Self::High => "high",
        }
    }
}
