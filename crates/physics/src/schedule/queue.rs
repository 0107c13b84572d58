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
    /// Node `n` holds the earlier of nodes `2n` and `2n + 1`; the second half are the leaves.
    nodes: Vec<Node>,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    key: u64,
    ball: usize,
}

const NEVER: u64 = u64::MAX;

impl Queue {
    pub(crate) fn reset(&mut self, balls: usize) {
        self.nodes.clear();
        self.nodes.resize(2 * balls.next_power_of_two(), Node { key: NEVER, ball: 0 });
    }

    /// The ball whose event is first; of equals, the lowest.
    #[inline]
    pub(crate) fn first(&self) -> Option<usize> {
        let root = self.nodes[1];
        (root.key != NEVER).then_some(root.ball)
    }

    #[inline]
    pub(crate) fn set(&mut self, ball: usize, time: f64, rank: Rank) {
        let nodes = self.nodes.as_mut_slice();
        let mut index = nodes.len() / 2 + ball;
        let mut winner = Node { key: key(time, rank), ball };
        nodes[index] = winner;
        while index > 1 {
            let rival = nodes[index ^ 1];
            // A rival on the left, which holds lower balls, also wins a tie.
            if rival.key < winner.key.saturating_add(index as u64 & 1) {
                winner = rival;
            }
            index /= 2;
            nodes[index] = winner;
        }
    }
}

/// Positive floats order as their bits do. Dropping times under 1e-150 s frees two bits for `rank`.
#[inline]
fn key(time: f64, rank: Rank) -> u64 {
    const LEAST: f64 = 1e-150;
    if time == f64::INFINITY {
        return NEVER;
    }
    let time = if time > LEAST { time } else { LEAST };
    (time.to_bits() - LEAST.to_bits()) << 2 | rank as u64
}
