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
                let gap = falls.chances[row] - expected.remove(falls.row(row)).unwrap_or(0.0);
                assert!(gap.abs() < if pool.explosion.is_some() { 1e-6 } else { 1e-13 }, "{pool} {:?}", falls.row(row));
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
        let found: f64 = (0..falls.len()).map(|row| f64::from(falls.row(row)[0]) * falls.chances[row]).sum();
        assert!((found - mean).abs() < 1e-9, "{text}: {found}");
    }
}

#[test]
fn words_fall_on_rows_in_proportion() {
    let falls = Pool::parse("2d4").unwrap().falls(&[Total]).unwrap();
    let totals = |offset| Vec::from_iter((0..16_u32).map(|part| falls.row(falls.row_of((part << 28) + offset))[0]));
    assert_eq!(totals(0), [2, 3, 3, 4, 4, 4, 5, 5, 5, 5, 6, 6, 6, 7, 7, 8]);
    assert_eq!((totals((1 << 28) - 1), falls.ways), (totals(0), Some(16)));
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

#[test]
fn other_rollers_spellings_are_refused_with_ours() {
    for (text, ours) in [
        ("4d6k3", "4d6kh3"),
        ("2D20K", "2d20kh1"),
        ("d6k3", "d6kh3"),
        ("4d6dl1", "4d6kh3"),
        ("4d6d1 + 2", "4d6kh3"),
        ("5d6dh2", "5d6kl3"),
        ("5d6!dl2", "5d6!kh3"),
        ("(pool)d6k2", "d6kh2"),
        ("2d(size)k1", "kh1"),
        ("3d6!>4", "write 3d6!4"),
        ("3d6!>=4", "3d6! >= 4"),
        ("3d6!!>5", "write 3d6!!5"),
        ("count(5d10!>8)", "write 5d10!8"),
        ("2d(size)!>4", "4 or more"),
        ("3d6!<2", "only the highest faces"),
        ("2d6ro<2", "die = d6 if die <= 2"),
        ("4d6kh3r1", "the faces that stay"),
        ("d6x", "d6!"),
        ("5d10x>=8", "5d10!8"),
        ("2d6x10", "2d6 * 10"),
        ("5d10cs>=8", "count(5d10 >= 8)"),
        ("4d6min2", "list the faces"),
        ("d6!p", "to explode"),
        ("2d6kh1!", "2d6!kh1"),
        ("2d6kl(1)!!", "2d6!!kh1"),
        ("2d[1-6]", "list every face"),
        ("2d{0, 0, 1}", "d[0, 0, 1]"),
        ("[highest 3 of 4d6]", "4d6kh3"),
        ("[explode d6]", "d6!!"),
        ("1@3d6", "highest(3d6)"),
    ] {
        let error = Parser::with_dice(text, &[]).and_then(Parser::whole).expect_err(text).to_string();
        assert!(error.contains(ours), "{text}\n{error}");
    }
    for text in ["3d6! > 4", "3d6>4", "d6!=3", "5d10!9>8", "d20_roll + d6s + d20roll", "marks[count + 1]", "4dF!"] {
        assert!(Parser::with_dice(text, &[]).and_then(Parser::whole).is_ok(), "{text}");
    }
}
