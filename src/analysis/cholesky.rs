//! Small positive definite systems of equations.

use libm::sqrt;

/// The lower triangular factor of a symmetric matrix.
pub(super) struct Cholesky<const N: usize>([[f64; N]; N]);

impl<const N: usize> Cholesky<N> {
    /// Reads only the lower triangle. None unless the matrix is positive definite after rounding.
    pub(super) fn of(mut matrix: [[f64; N]; N]) -> Option<Self> {
        for row in 0..N {
            for column in 0..=row {
                let earlier = matrix[row].iter().zip(&matrix[column]).take(column);
                let rest = matrix[row][column] - earlier.map(|(a, b)| a * b).sum::<f64>();
                if column < row {
                    matrix[row][column] = rest / matrix[column][column];
                } else if rest > 0.0 && rest.is_finite() {
                    matrix[row][column] = sqrt(rest);
                } else {
                    return None;
                }
            }
        }
        Some(Self(matrix))
    }

    /// The vector that the matrix takes to `right`.
    pub(super) fn solve(&self, mut right: [f64; N]) -> [f64; N] {
        for row in 0..N {
            let known: f64 = self.0[row].iter().zip(&right).take(row).map(|(a, b)| a * b).sum();
            right[row] = (right[row] - known) / self.0[row][row];
        }
        for row in (0..N).rev() {
            let known: f64 = self.0.iter().zip(&right).skip(row + 1).map(|(a, b)| a[row] * b).sum();
            right[row] = (right[row] - known) / self.0[row][row];
        }
        right
    }
}
