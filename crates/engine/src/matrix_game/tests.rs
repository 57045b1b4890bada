use super::*;
use rand::{RngExt, SeedableRng};

#[test]
fn a_two_by_two_game_has_its_closed_form() {
    let found = solve(2, 2, &[3.0, -1.0, -2.0, 1.0]);
    let figures = [found.value, found.mixes[0][0], found.mixes[1][0]];
    assert!(figures.iter().zip([1.0, 3.0, 2.0]).all(|(found, sevenths)| (found - sevenths / 7.0).abs() < 1e-14));
}

#[test]
fn a_saddle_point_is_the_first_of_the_best() {
    let found = solve(3, 2, &[0.0, 5.0, 2.0, 2.0, 2.0, 2.0]);
    assert_eq!(found, Equilibrium { value: 2.0, mixes: [vec![0.0, 1.0, 0.0], vec![1.0, 0.0]] });
}

/// Each mix proves a bound on the value, so if the two bounds meet, both mixes are best.
#[test]
fn no_reply_gains_against_either_mix_in_random_and_degenerate_games() {
    let mut random = rand_pcg::Pcg32::seed_from_u64(1);
    for game in 0..1_500 {
        let most = if game % 25 < 2 { 64 } else { 12 };
        let (rows, columns) = (random.random_range(1..=most), random.random_range(1..=most));
        // Few levels give ties, few kinds give repeated rows and columns, and noise makes those nearly equal.
        let (levels, kinds) = ([2, 3, 1 << 20][game % 3], [3, 7, 64][game / 3 % 3]);
        let noise = [0.0, 1e-16, 1e-13, 1e-11, 1e-9, 1e-7, 1e-4][game / 9 % 7];
        let base: Vec<f64> = (0..kinds * kinds).map(|_| random.random_range(0..levels).into()).collect();
        let plain = |cell: usize| base[cell / columns % kinds * kinds + cell % columns % kinds] / f64::from(levels);
        let payoffs: Vec<f64> = (0..rows * columns).map(|it| plain(it) + noise * random.random::<f64>()).collect();
        let Equilibrium { value, mixes: [by_row, by_column] } = solve(rows, columns, &payoffs);
        for mix in [&by_row, &by_column] {
            assert!(mix.iter().all(|chance| *chance >= 0.0) && (mix.iter().sum::<f64>() - 1.0).abs() < 1e-12);
        }
        for row in 0..rows {
            let got: f64 = (0..columns).map(|column| by_column[column] * payoffs[row * columns + column]).sum();
            assert!(got < value + 1e-11, "game {game}: row {row} gains {}", got - value);
        }
        for column in 0..columns {
            let got: f64 = (0..rows).map(|row| by_row[row] * payoffs[row * columns + column]).sum();
            assert!(got > value - 1e-11, "game {game}: column {column} gains {}", value - got);
        }
    }
}
