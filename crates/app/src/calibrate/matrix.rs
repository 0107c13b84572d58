//! The small symmetric systems of least squares.

use std::ops::{Index, IndexMut};

/// A symmetric matrix. `[(row, column)]` and `[(column, row)]` are one entry.
#[derive(Clone, Debug)]
pub(super) struct Symmetric {
    size: usize,
    /// The lower triangle, row by row.
    entries: Vec<f64>,
}

/// The lower triangle `L` of a matrix that is `L·Lᵀ`.
pub(super) struct Cholesky(Symmetric);

impl Symmetric {
    pub(super) fn zero(size: usize) -> Self {
        Self { size, entries: vec![0.0; size * (size + 1) / 2] }
    }

    /// The first `size` rows and columns.
    pub(super) fn corner(&self, size: usize) -> Self {
        Self { size, entries: self.entries[..size * (size + 1) / 2].to_vec() }
    }

    /// `None` unless the matrix is finite and positive definite.
    pub(super) fn factor(mut self) -> Option<Cholesky> {
        for row in 0..self.size {
            for column in 0..=row {
                let known: f64 = (0..column).map(|k| self[(row, k)] * self[(column, k)]).sum();
                let rest = self[(row, column)] - known;
                self[(row, column)] = if column < row {
                    rest / self[(column, column)]
                } else {
                    (rest > 0.0 && rest.is_finite()).then(|| rest.sqrt())?
                };
            }
        }
        Some(Cholesky(self))
    }
}

impl Cholesky {
    /// The `x` that the matrix turns into `target`.
    pub(super) fn solve(&self, target: &[f64]) -> Vec<f64> {
        let mut x = target.to_vec();
        for row in 0..x.len() {
            let known: f64 = (0..row).map(|k| self.0[(row, k)] * x[k]).sum();
            x[row] = (x[row] - known) / self.0[(row, row)];
        }
        self.spread(x)
    }

    /// Solves `Lᵀ·x = noise`, which gives unit noise the matrix's inverse as its covariance.
    pub(super) fn spread(&self, noise: Vec<f64>) -> Vec<f64> {
        let mut x = noise;
        for row in (0..x.len()).rev() {
            let known: f64 = (row + 1..x.len()).map(|k| self.0[(k, row)] * x[k]).sum();
            x[row] = (x[row] - known) / self.0[(row, row)];
        }
        x
    }
}

fn place((row, column): (usize, usize)) -> usize {
    let (row, column) = (row.max(column), row.min(column));
    row * (row + 1) / 2 + column
}

impl Index<(usize, usize)> for Symmetric {
    type Output = f64;

    fn index(&self, at: (usize, usize)) -> &f64 {
        &self.entries[place(at)]
    }
}

impl IndexMut<(usize, usize)> for Symmetric {
    fn index_mut(&mut self, at: (usize, usize)) -> &mut f64 {
        &mut self.entries[place(at)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_system_is_solved_unless_it_has_no_least_point() {
        let mut matrix = Symmetric { size: 3, entries: vec![4.0, 2.0, 5.0, -2.0, 1.0, 6.0] };
        // The matrix times (1, −2, 3).
        let x = matrix.clone().factor().unwrap().solve(&[-6.0, -5.0, 14.0]);
        assert!(x.iter().zip([1.0, -2.0, 3.0]).all(|(x, want)| (x - want).abs() < 1e-12), "{x:?}");
        matrix[(0, 1)] = 5.0;
        assert!(matrix.factor().is_none());
    }
}
