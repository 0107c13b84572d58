//! The earliest of the balls' next events: a tournament tree with a leaf for each ball.

/// Orders events due at the same instant, so that the order of the balls does not.
#[derive(Clone, Copy)]
pub(crate) enum Rank {
    Transition,
    Cushion,
    Pair,
}

#[derive(Debug, Default)]
pub(crate) struct Queue {
    /// Node `n` holds the lesser of nodes `2n` and `2n + 1`; the second half are the leaves. A
    /// node is a key above a ball's index, so that one comparison without a branch orders them.
    nodes: Vec<u128>,
}

const NEVER: u128 = u128::MAX;

impl Queue {
    pub(crate) fn reset(&mut self, balls: usize) {
        self.nodes.clear();
        self.nodes.resize(2 * balls.max(1), NEVER);
    }

    /// The ball whose event is first; of equals, the lowest.
    #[inline]
    pub(crate) fn first(&self) -> Option<usize> {
        let root = self.nodes[1];
        (root != NEVER).then_some(root as u32 as usize)
    }

    /// Replaces a ball's event by one due at `time`, which is not negative.
    #[inline]
    pub(crate) fn set(&mut self, ball: usize, time: f64, rank: Rank) {
        // Positive floats order as their bits do.
        let key = u128::from(time.abs().to_bits()) << 64 | (rank as u128) << 32 | ball as u128;
        let mut winner = if time == f64::INFINITY { NEVER } else { key };
        let nodes = self.nodes.as_mut_slice();
        let mut index = nodes.len() / 2 + ball;
        while index > 1 {
            nodes[index] = winner;
            let rival = nodes[index ^ 1];
            winner = std::hint::select_unpredictable(rival < winner, rival, winner);
            index /= 2;
        }
        nodes[1] = winner;
    }
}
