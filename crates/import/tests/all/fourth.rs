use crate::{BARD, REEVE, WARLORD, has_keys, loads, one, refuses};

#[test]
fn a_builders_file_is_read_as_far_as_its_sheet() {
    let bard = one(format!("\u{feff}{BARD}"));
    has_keys(
        &bard,
        "name = 'Tam & Lute'\nlevel = 4\nrole = 'leader'\nclass = 'bard'\nhp = 40\nsurges = 8\nwill = 18
        passive_insight = 13\ninitiative = 4\ntrained = ['arcana', 'diplomacy']\npowers = ['promise-of-power']
        modifiers = { str = -1, dex = 1, con = 1, int = 2, wis = 0, cha = 4 }
        skills = { arcana = 9, bluff = 7, diplomacy = 13, history = 5, intimidate = 7 }",
    );
    assert_eq!(bard.sums[2], "Diplomacy +13 = 2 half level + 4 Cha + 5 trained + 2 other bonus");
    assert!(bard.warnings.concat().contains("punctuated-threat is left out"));
    loads(&bard);
    refuses(&BARD[..BARD.find("<PowerStats").unwrap()], "cut short");
    refuses(BARD.replace("Hit Points", "Hat Points"), "lacks Hit Points");
}

#[test]
fn a_summary_gives_its_final_scores_with_or_without_headings() {
    let warlord = one(WARLORD);
    has_keys(
        &warlord,
        "name = 'Brannoch Vey'\nlevel = 3\nrole = 'leader'\nhp = 34\nsurges = 8\nwill = 15\npassive_insight = 10
        initiative = 4\ntrained = ['diplomacy', 'history', 'intimidate']\npowers = ['punctuated-threat']
        skills = { arcana = 0, bluff = 4, diplomacy = 9, history = 7, intimidate = 11 }",
    );
    assert_eq!(warlord.scores, [Some(8), Some(9), Some(17)]);
    loads(&warlord);
    let bare: Vec<&str> = WARLORD.lines().filter(|line| line.contains(char::is_lowercase)).collect();
    assert_eq!(one(bare.join("\n")), warlord);
    assert_eq!(one(bare.concat()), warlord);
    refuses(&WARLORD[..WARLORD.find("Heal").unwrap()], "the skill Insight");
}

#[test]
fn a_monsters_unlisted_skills_are_its_ability_checks() {
    let reeve = one(REEVE);
    has_keys(
        &reeve,
        "name = 'Marsh Reeve'\nlevel = 7\nrole = 'elite controller leader'\nhp = 156\nwill = 22\npassive_insight = 21
        skills = { arcana = 0, bluff = 12, diplomacy = 7, history = 0, intimidate = 7 }\ntrained = ['bluff']",
    );
    loads(&reeve);
    let heading = "Marsh Reeve\nMedium natural humanoid, human\nLevel 7 Elite Controller (Leader) XP 600\nInit";
    assert_eq!(one(format!("{heading}{}", REEVE.split_once("Init").unwrap().1)), reeve);
    assert_eq!(retort_import::read("file", REEVE.repeat(2).as_bytes()).unwrap(), [reeve.clone(), reeve]);
    assert_eq!(
        one(REEVE.replace("Reeve Level 7 Elite Controller (Leader)", "Reeve [Level 7 Elite Controller]")).name,
        "Marsh Reeve"
    );
    refuses(REEVE.replace("Cha 19 (+7)", ""), "six ability scores");
}

#[test]
fn an_error_names_its_character_only_if_she_has_a_name() {
    for (text, name) in [(REEVE, "Marsh Reeve"), (WARLORD, "Brannoch Vey")] {
        let damaged = text.replace("HP", "XX");
        refuses(&damaged, &format!("cannot import file: {name}: the stat block"));
        refuses(damaged.split_once(name).unwrap().1, "cannot import file: the stat block");
    }
}

#[test]
fn a_monster_past_the_damage_table_plays_at_its_last_level() {
    let god = one(REEVE.replace("Level 7 Elite", "Level 34 Solo").replace("HP 156", "HP 1,560"));
    assert!(god.level == 34 && !god.warnings.is_empty());
    has_keys(&god, "level = 30\nhp = 1560");
    loads(&god);
}
