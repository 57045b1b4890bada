use retort_verbal_duel::feats::{Feat, Holder, bonuses};

fn bonus(list: &str, skill: &str, ranks: i32, int_score: i32) -> i32 {
    let holder = Holder { ranks, str_modifier: 5, int_score };
    bonuses(&Feat::list(list), skill, holder).iter().map(|(_, bonus)| bonus).sum()
}

#[test]
fn a_feat_is_read_however_a_book_or_a_builder_prints_it() {
    for list in [
        "Skill Focus (Perform [act])",
        "Dodge, skill focus: Perform (Act), Toughness.",
        "Skill FocusB ( Perform [act])",
        "Skill Focus (Bluff and Perform (act, sing))B",
        "Skill\nFocus (Perform [act])[CRB], Skill Focus (Perform [act])",
    ] {
        assert_eq!(bonus(list, "Perform (act)", 9, 10), 3, "{list}");
        assert_eq!(bonus(list, "Perform (act)", 10, 10), 6, "{list}");
        assert_eq!(bonus(list, "Perform (comedy)", 10, 10), 0, "{list}");
    }
    assert_eq!(bonus("ScholarISWG (arcana, history), Breadth of Experience", "Knowledge (history)", 1, 10), 4);
    assert_eq!(bonus("PERSUASIVE, Intimidating Prowess", "Intimidate", 10, 10), 9);
}

#[test]
fn ironclad_logic_gives_eight_only_with_ten_ranks_and_int_27() {
    let all =
        [(3, 19), (10, 26), (9, 27), (10, 27)].map(|(ranks, int)| bonus("Ironclad Logic", "Diplomacy", ranks, int));
    assert_eq!(all, [4, 4, 4, 8]);
}

#[test]
fn only_a_near_miss_or_a_missing_choice_is_doubted() {
    let doubted = |name| Feat::list(name)[0].doubt().is_some();
    assert!(
        ["Persuasiv", "Alertnes", "Skil Focus (Bluff)", "Skill Focus", "Skill Focus Bluff"].map(doubted) == [true; 5]
    );
    assert!(["Spell Focus (illusion)", "Shield Focus", "Persuasive Bribery", "Alertness"].map(doubted) == [false; 4]);
}
