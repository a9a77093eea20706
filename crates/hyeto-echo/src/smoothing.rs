//! Smoothing by penalised least squares (Whittaker, 1923; Eilers, 2003).
//!
//! For evenly spaced values y with weights w and stiffnesses λ, the smooth curve z minimises
//!
//! ```text
//! Σ w[i] (y[i] - z[i])²  +  Σ λ[i] (z[i-1] - 2 z[i] + z[i+1])²
//! ```
//!
//! In the code, y, w and λ are a point's `value`, `weight` and `stiffness`, and z is `curve`.
//!
//! The minimum is where (W + D'ΛD) z = W y. W and Λ are diagonal matrices of the weights and the
//! stiffnesses, and D takes second differences. Row i of the matrix on the left has
//!
//! ```text
//! on the diagonal         w[i] + λ[i-1] + 4 λ[i] + λ[i+1]
//! one place beside it     -2 (λ[i] + λ[i+1])
//! two places beside it    λ[i+1]
//! ```
//!
//! and zeros elsewhere. So one pass forward and one back solve it (Gaussian elimination, or an LDL'
//! factorisation). The pass forward brings each equation to the form
//!
//! ```text
//! z[i] = c[i] - p[i] z[i+1] - q[i] z[i+2]
//! ```
//!
//! where c is `constant`, p is `next_factor` and q is `after_next_factor`. With A the matrix, and
//! with every term of a negative index taken as 0:
//!
//! ```text
//! diagonal[i]   = A[i][i]   - p[i-1] beside[i-1]     - q[i-2] A[i-2][i]
//! beside[i]     = A[i][i+1] - q[i-1] beside[i-1]
//! right_side[i] = w[i] y[i] - p[i-1] right_side[i-1] - q[i-2] right_side[i-2]
//!
//! c[i] = right_side[i] / diagonal[i]
//! p[i] = beside[i]     / diagonal[i]
//! q[i] = A[i][i+2]     / diagonal[i]
//! ```
//!
//! The pass back then finds z from the last point to the first. A point of weight 0 is filled in
//! from its neighbours. At least two points must have a weight above 0.

/// One of the evenly spaced points of a curve.
#[derive(Clone, Copy)]
pub(crate) struct Point {
    /// The value y.
    pub value: f64,
    /// The weight w, which is 0 where there is no value.
    pub weight: f64,
    /// The stiffness λ. The curve is smooth over about λ^(1/4) points to either side.
    pub stiffness: f64,
}

/// One equation after the pass forward: `z[i] = constant - next_factor z[i+1] - after_next_factor
/// z[i+2]`.
struct ReducedEquation {
    /// The part that depends on no later point.
    constant: f64,
    /// The multiplier of the next point.
    next_factor: f64,
    /// The multiplier of the point after that.
    after_next_factor: f64,
}

/// The amounts that are subtracted from a row of the equations, to eliminate earlier points from
/// it.
#[derive(Clone, Copy, Default)]
struct Subtractions {
    /// The amount subtracted from its entry on the diagonal.
    diagonal: f64,
    /// The amount subtracted from its entry one place to the right of the diagonal.
    beside: f64,
    /// The amount subtracted from its right side.
    right_side: f64,
}

/// Gives the smooth curve at each point.
pub(crate) fn smooth(points: &[Point]) -> Vec<f64> {
    substitute_back(&eliminate_forward(points))
}

/// Makes the pass forward, which eliminates from each equation the points before its own.
fn eliminate_forward(points: &[Point]) -> Vec<ReducedEquation> {
    let mut equations = Vec::with_capacity(points.len());
    let mut this_row_subtractions = Subtractions::default();
    let mut next_row_subtractions = Subtractions::default();
    for (index, point) in points.iter().enumerate() {
        // For the first point, `wrapping_sub` gives a huge index in place of -1, and `stiffness_at`
        // gives 0 for that. This spares a test at every point.
        let previous_stiffness = stiffness_at(points, index.wrapping_sub(1));
        let own_stiffness = stiffness_at(points, index);
        let next_stiffness = stiffness_at(points, index + 1);

        let diagonal = point.weight + previous_stiffness + 4.0 * own_stiffness + next_stiffness
            - this_row_subtractions.diagonal;
        // One division and three multiplications are quicker than three divisions.
        let inverse_diagonal = 1.0 / diagonal;
        let beside = -2.0 * (own_stiffness + next_stiffness) - this_row_subtractions.beside;
        let right_side = point.weight * point.value - this_row_subtractions.right_side;
        let next_factor = beside * inverse_diagonal;
        let after_next_factor = next_stiffness * inverse_diagonal;
        equations.push(ReducedEquation {
            constant: right_side * inverse_diagonal,
            next_factor,
            after_next_factor,
        });

        // Move on by one row. The equation just made affects only the two rows after it.
        this_row_subtractions = Subtractions {
            diagonal: next_row_subtractions.diagonal + beside * next_factor,
            beside: beside * after_next_factor,
            right_side: next_row_subtractions.right_side + next_factor * right_side,
        };
        next_row_subtractions = Subtractions {
            diagonal: next_stiffness * after_next_factor,
            beside: 0.0,
            right_side: after_next_factor * right_side,
        };
    }
    equations
}

/// Gives a point's stiffness, or 0 at the two ends and beyond, where there is no second difference.
#[inline]
fn stiffness_at(points: &[Point], index: usize) -> f64 {
    if (1..points.len() - 1).contains(&index) {
        points[index].stiffness
    } else {
        0.0
    }
}

/// Solves the reduced equations from the last to the first.
fn substitute_back(equations: &[ReducedEquation]) -> Vec<f64> {
    let mut curve = vec![0.0; equations.len()];
    let mut next_value = 0.0;
    let mut value_after_next = 0.0;
    for (value, equation) in curve.iter_mut().zip(equations).rev() {
        *value = equation.constant
            - equation.next_factor * next_value
            - equation.after_next_factor * value_after_next;
        value_after_next = next_value;
        next_value = *value;
    }
    curve
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_straight_line_is_kept_and_its_gaps_are_filled() {
        let line = |index: usize| 3.0 + 0.5 * index as f64;
        let mut points: Vec<Point> = (0..20)
            .map(|index| Point {
                value: line(index),
                weight: 1.0,
                stiffness: 10.0 + index as f64,
            })
            .collect();
        for gap in &mut points[7..11] {
            gap.value = -99.0;
            gap.weight = 0.0;
        }
        for (index, value) in smooth(&points).into_iter().enumerate() {
            assert!((value - line(index)).abs() < 1e-9, "{value} at {index}");
        }
    }
}
