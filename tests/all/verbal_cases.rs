//! Verbal duels against a separate implementation's figures, and against the book.

use crate::support::{Workdir, assert_meets_expected};

#[test]
fn novices_meets_its_expected_values() {
    assert_meets_expected("novices");
}

#[test]
fn nobles_meets_its_expected_values() {
    assert_meets_expected("nobles");
}

#[test]
fn tavern_meets_its_expected_values() {
    assert_meets_expected("tavern");
}

#[test]
fn council_meets_its_expected_values() {
    assert_meets_expected("council");
}

#[test]
fn mob_meets_its_expected_values() {
    assert_meets_expected("mob");
}

#[test]
fn the_books_dice_tell_the_books_duel() {
    let told = Workdir::new().ok("replay book-example.toml --dice 6,12,4,16,3,9,20");
    let results: Vec<&str> = told.split(" = ").skip(1).map(|after| &after[..2]).collect();
    assert_eq!(results, ["20", "28", "18", "30", "19", "25", "36"]);
    assert!(
        told.contains("Lem concedes. [concede if chance == 0%]") && told.contains("Lem: 6 of 8 determination"),
        "{told}"
    );
    assert!(told.contains("gains 2 general edges; takes -2 on flattery"), "{told}");
}

#[test]
fn with_emotional_appeals_extra_ante_the_same_dice_leave_lem_with_5() {
    let told = Workdir::new()
        .ok("replay book-example --dice 6,12,4,16,3,9,20 --set rules.tactics.emotional_appeal.ante_on_success=1");
    assert!(told.contains("Lem: 5 of 8 determination"), "{told}");
}
