//! Levenberg–Marquardt for a handful of parameters, with derivatives by differences.

/// The change by which derivatives are taken. Parameters are all of about unit size or less.
const NUDGE: f64 = 1e-6;

/// A step that gains less than this, in squared standard deviations, ends the search.
const SETTLED: f64 = 1e-3;

/// How often a step that makes things worse is shortened and tried again.
const RETRIES: usize = 8;

/// Moves `values` toward the least sum of squares of what `residuals` appends, and returns that sum.
pub(super) fn minimise<const N: usize>(
    values: &mut [f64; N],
    max_steps: usize,
    residuals: impl Fn(&[f64; N], &mut Vec<f64>),
) -> f64 {
    let evaluate = |values: &[f64; N], into: &mut Vec<f64>| {
        into.clear();
        residuals(values, into);
        dot(into, into)
    };
    let mut now = Vec::new();
    let mut tried = Vec::new();
    let mut slopes: [Vec<f64>; N] = std::array::from_fn(|_| Vec::new());
    let mut cost = evaluate(values, &mut now);
    let mut damping = 1e-5;
    for _ in 0..max_steps {
        for (index, slope) in slopes.iter_mut().enumerate() {
            let mut nudged = *values;
            nudged[index] += NUDGE;
            evaluate(&nudged, slope);
            slope.iter_mut().zip(&now).for_each(|(after, now)| *after = (*after - now) / NUDGE);
        }
        let mut normal = [[0.0; N]; N];
        for (row, slope) in slopes.iter().enumerate() {
            for column in 0..=row {
                normal[row][column] = dot(slope, &slopes[column]);
            }
        }
        let gradient = slopes.each_ref().map(|slope| dot(slope, &now));
        let before = cost;
        for _ in 0..RETRIES {
            let step = solve(normal, damping, gradient);
            let moved = std::array::from_fn(|index| values[index] - step[index]);
            let moved_cost = evaluate(&moved, &mut tried);
            if moved_cost < cost {
                *values = moved;
                cost = moved_cost;
                std::mem::swap(&mut now, &mut tried);
                damping /= 10.0;
                break;
            }
            damping *= 10.0;
        }
        if before - cost < SETTLED {
            break;
        }
    }
    cost
}

/// Solves the damped normal equations, given by their lower triangle, by Cholesky's method.
fn solve<const N: usize>(mut lower: [[f64; N]; N], damping: f64, mut right: [f64; N]) -> [f64; N] {
    for row in 0..N {
        // The added term keeps still a parameter on which nothing depends.
        lower[row][row] = lower[row][row] * (1.0 + damping) + 1e-9;
        for column in 0..=row {
            let rest = lower[row][column] - dot(&lower[row][..column], &lower[column][..column]);
            lower[row][column] =
                if row == column { rest.sqrt() } else { rest / lower[column][column] };
        }
        right[row] = (right[row] - dot(&lower[row][..row], &right[..row])) / lower[row][row];
    }
    for row in (0..N).rev() {
        let known: f64 = (row + 1..N).map(|below| lower[below][row] * right[below]).sum();
        right[row] = (right[row] - known) / lower[row][row];
    }
    right
}

fn dot(first: &[f64], second: &[f64]) -> f64 {
    first.iter().zip(second).map(|(first, second)| first * second).sum()
}

/// A residual in standard deviations, shrunk so that its square grows only as a logarithm once it is
/// past `knee`. One wild value then cannot outweigh the rest.
pub(super) fn forgiving(residual: f64, knee: f64) -> f64 {
    let ratio = residual / knee;
    (knee * libm::log1p(ratio * ratio).sqrt()).copysign(residual)
}
