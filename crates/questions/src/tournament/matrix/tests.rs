use super::*;

fn matrix<const N: usize>(scores: [[f64; N]; N], reach: f64) -> Matrix {
    let estimate = |value: f64| Estimate { value, low: value - reach, high: value + reach };
    Matrix(scores.iter().map(|row| row.map(estimate).to_vec()).collect())
}

const WEIGHTED: [[f64; 4]; 4] =
    [[0.5, 0.6, 0.3, 0.9], [0.4, 0.5, 0.8, 0.7], [0.7, 0.2, 0.5, 0.6], [0.1, 0.3, 0.4, 0.5]];

#[test]
fn a_weighted_rock_paper_scissors_has_its_cycle_and_its_closed_form_mix() {
    let matrix = matrix(WEIGHTED, 0.01);
    assert_eq!(matrix.cycles(), [[0, 1, 2]]);
    // Each is played in proportion to the margin between the other two.
    assert_eq!(matrix.equilibrium(), [0.5, 0.333_333, 0.166_667, 0.0]);
    assert_eq!([0, 1, 2, 3].map(|policy| matrix.dominator(policy, 0.005)), [None, None, None, Some(1)]);
}

#[test]
fn wide_intervals_leave_ranks_tied_and_cycles_unclaimed() {
    let ranks = |reach| [0, 1, 2, 3].map(|policy| matrix(WEIGHTED, reach).rank(policy));
    assert_eq!([ranks(0.001), ranks(0.03), ranks(0.3)], [[2, 1, 3, 4], [1, 1, 3, 4], [1; 4]]);
    assert!(matrix(WEIGHTED, 0.15).cycles().is_empty());
}
