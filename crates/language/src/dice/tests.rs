use super::Reading::{AtLeast, Highest, LargestSet, Lowest, Matches, Total};
use super::*;
use std::collections::BTreeMap;

/// Rolls die by die in every way that has a fair chance.
fn by_brute_force(pool: &Pool, readings: &[Reading]) -> BTreeMap<Vec<i32>, f64> {
    let (mut rows, mut waiting, faces) = (BTreeMap::new(), vec![Vec::new()], pool.faces.len() as i32);
    while let Some(given) = waiting.pop() {
        let (mut asked, chance) = (0, f64::from(faces).powi(-(given.len() as i32)));
        let rolls = pool.roll(&mut |_| {
            asked += 1;
            given.get(asked - 1).copied().unwrap_or(1)
        });
        if asked == given.len() {
            *rows.entry(readings.iter().map(|reading| pool.read(&rolls, *reading)).collect()).or_insert(0.0) += chance;
        } else if chance > 1e-9 {
            waiting.extend((1..=faces).map(|face| [&given[..], &[face]].concat()));
        }
    }
    rows
}

#[test]
fn the_chances_are_those_of_rolling_every_way() {
    let pools =
        "d20 0d6 3d6 4dF 2d20kh1 2d20kl 4d6kh3 5d4kl2 2d4kh5 3d[0,0,1,2] 2d6! 2d6!! 3d4!kh2 2d4!!kl1 2d8!kl2 1d10!9";
    for pool in pools.split(' ').map(|text| Pool::parse(text).unwrap()) {
        for readings in [&[Total][..], &[Highest, Matches], &[Lowest, AtLeast(3), LargestSet, Total]] {
            let (falls, mut expected) = (pool.falls(readings).unwrap(), by_brute_force(&pool, readings));
            for row in 0..falls.len() {
                let gap = falls.chance(row) - expected.remove(falls.row(row)).unwrap_or(0.0);
                assert!(gap.abs() < if pool.burst.is_some() { 1e-6 } else { 1e-13 }, "{pool} {:?}", falls.row(row));
                for (value, (low, high)) in falls.row(row).iter().zip(readings.iter().map(|it| pool.range(*it))) {
                    assert!((low..=high).contains(value), "{pool} {readings:?}");
                }
            }
            assert!(expected.is_empty(), "{pool} lacks {expected:?}");
        }
    }
}

#[test]
fn exploding_dice_have_their_known_means() {
    for (text, reading, mean) in [("d6!!", Total, 4.2), ("3d8!", Total, 108.0 / 7.0), ("9d10!", AtLeast(8), 3.0)] {
        let falls = Pool::parse(text).unwrap().falls(&[reading]).unwrap();
        let found: f64 = (0..falls.len()).map(|row| f64::from(falls.row(row)[0]) * falls.chance(row)).sum();
        assert!((found - mean).abs() < 1e-9, "{text}: {found}");
    }
}

#[test]
fn words_fall_on_rows_in_proportion() {
    let falls = Pool::parse("2d4").unwrap().falls(&[Total]).unwrap();
    let totals = |offset| Vec::from_iter((0..16_u32).map(|part| falls.row(falls.row_of((part << 28) + offset))[0]));
    assert_eq!(totals(0), [2, 3, 3, 4, 4, 4, 5, 5, 5, 5, 6, 6, 6, 7, 7, 8]);
    assert_eq!((totals((1 << 28) - 1), falls.ways()), (totals(0), Some(16)));
}

#[test]
fn dice_print_as_written_and_bad_ones_are_refused() {
    for text in ["d20", "4dF", "2d20kh1", "5d10!8", "3d6!!kl2", "2d[0, 1, 1]"] {
        assert_eq!(Pool::parse(text).unwrap().to_string(), text);
    }
    for text in ["", "2d6+1", "d0", "d101", "101d6", "d1!", "d6!2", "d6!7", "2.5d6", "d6kh1kh1", "d[]", "x d6"] {
        assert!(Pool::parse(text).is_err(), "{text}");
    }
}
