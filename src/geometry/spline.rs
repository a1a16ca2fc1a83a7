//! Cubic curves y(x) through knots.

/// A piecewise cubic Hermite curve. Outside its knots it holds the end values.
#[derive(Clone, Debug)]
pub struct Spline {
    knots: Vec<[f64; 2]>,
    slopes: Vec<f64>,
}

impl Spline {
    /// The smoothest curve through `knots` (x rising): curvature is continuous, and zero at both ends.
    pub fn natural(knots: &[[f64; 2]]) -> Self {
        // The slopes solve a tridiagonal system (the Thomas algorithm).
        let n = knots.len();
        let (mut upper, mut slopes) = (vec![0.0; n], vec![0.0; n]);
        for i in (0..n).filter(|_| n > 1) {
            let side = |a: usize| (1.0 / (knots[a + 1][0] - knots[a][0]), secant(knots, a));
            let (left, left_secant) = if i > 0 { side(i - 1) } else { (0.0, 0.0) };
            let (right, right_secant) = if i + 1 < n { side(i) } else { (0.0, 0.0) };
            let before = i.saturating_sub(1);
            let pivot = 2.0 * (left + right) - left * upper[before];
            slopes[i] = (3.0 * (left * left_secant + right * right_secant) - left * slopes[before]) / pivot;
            upper[i] = right / pivot;
        }
        for i in (1..n).rev() {
            slopes[i - 1] -= upper[i - 1] * slopes[i];
        }
        Self { knots: knots.to_vec(), slopes }
    }

    /// A curve through `knots` (x rising) that never overshoots them (Fritsch and Butland 1984).
    pub fn monotone(knots: &[[f64; 2]]) -> Self {
        let n = knots.len();
        let slope = |i: usize| {
            if i == 0 || i + 1 == n {
                return if n > 1 { secant(knots, i.min(n - 2)) } else { 0.0 };
            }
            let (before, after) = (secant(knots, i - 1), secant(knots, i));
            let (left, right) = (knots[i][0] - knots[i - 1][0], knots[i + 1][0] - knots[i][0]);
            let (w_before, w_after) = (left + 2.0 * right, 2.0 * left + right);
            if before * after <= 0.0 { 0.0 } else { (w_before + w_after) / (w_before / before + w_after / after) }
        };
        Self { knots: knots.to_vec(), slopes: (0..n).map(slope).collect() }
    }

    pub fn at(&self, x: f64) -> f64 {
        let next = self.knots.partition_point(|knot| knot[0] <= x);
        if next == 0 || next == self.knots.len() {
            return self.knots[next.saturating_sub(1)][1];
        }
        let ([x0, y0], [x1, y1]) = (self.knots[next - 1], self.knots[next]);
        let t = (x - x0) / (x1 - x0);
        let bend = (self.slopes[next - 1] * (1.0 - t) - self.slopes[next] * t) * t * (1.0 - t) * (x1 - x0);
        y0 + (y1 - y0) * t * t * (3.0 - 2.0 * t) + bend
    }
}

fn secant(knots: &[[f64; 2]], i: usize) -> f64 {
    (knots[i + 1][1] - knots[i][1]) / (knots[i + 1][0] - knots[i][0])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_natural_spline_matches_its_closed_form() {
        // Through (0,0), (1,1), (2,0) it is 1.5x - 0.5x³ on the first span.
        let spline = Spline::natural(&[[0.0, 0.0], [1.0, 1.0], [2.0, 0.0]]);
        assert!((spline.at(0.5) - 0.6875).abs() < 1e-12);
    }

    #[test]
    fn the_monotone_spline_never_turns_back() {
        let spline = Spline::monotone(&[[0.0, 0.0], [1.0, 0.1], [1.2, 5.0], [4.0, 5.0]]);
        let values: Vec<f64> = (-10..=410).map(|i| spline.at(f64::from(i) / 100.0)).collect();
        assert!(values.is_sorted_by(|a, b| *a <= b + 1e-12));
        assert_eq!((values[0], values[420]), (0.0, 5.0));
    }
}
