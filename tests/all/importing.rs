//! `retort import`, `retort new --from`, and another program's file as a sheet.

use crate::support::{Workdir, in_repository};
use std::process::Stdio;

fn dir() -> Workdir {
    let dir = Workdir::new();
    for name in ["herald.txt", "devil.md", "clerk.xml", "bard.dnd4e", "warlord.txt", "reeve.txt"] {
        dir.write(name, std::fs::read(in_repository("crates/import/tests/data").join(name)).unwrap());
    }
    dir
}

fn duel_of(hers: &str, his: &str) -> String {
    format!("system = 'verbal-duel'\nsides.her.sheet = '{hers}'\nsides.him.sheet = '{his}'")
}

#[test]
fn it_shows_its_sums_and_writes_sheets_and_tables() {
    let dir = dir();
    let told = dir.ok("import herald.txt reeve.txt herald.txt");
    assert!(told.contains("Bluff +17 = 6 ranks + 3 class + 5 Cha + 3 circlet of persuasion"), "{told}");
    assert!(dir.read("sheets/ysolde-marrow.toml").contains("ranks.Bluff = 6 # Bluff +17 = 6 ranks"));
    assert_eq!(dir.read("sheets/ysolde-marrow-2.toml"), dir.read("sheets/ysolde-marrow.toml"));
    let rows = "name,game,level,int,wis,cha\nYsolde Marrow,pathfinder,10,15,9,20\nMarsh Reeve,4e,7,5,16,19\n";
    assert!(dir.read("sheets/characters.csv").starts_with(rows));
    assert!(dir.read("sheets/skills.csv").contains("\nYsolde Marrow,knowledge (history),14\n"));
}

#[test]
fn pasted_text_is_read_as_a_file_is() {
    let dir = dir();
    dir.ok("import herald.txt --out a");
    let pasted = std::fs::File::open(dir.path("herald.txt")).unwrap();
    assert!(dir.command("import - --out b").stdin(pasted).stdout(Stdio::null()).status().unwrap().success());
    assert_eq!(dir.files("a"), dir.files("b"));
}

#[test]
fn a_feat_counts_once_and_a_file_plays_as_its_sheet_does() {
    let dir = dir();
    dir.ok("import herald.txt devil.md");
    let assign = "\nsides.her.assign = { wit = 'Perform (comedy)', rhetoric = 'Diplomacy' }
        sides.him.assign = { logic = 'Knowledge (planes)', flattery = 'Diplomacy' }";
    dir.write("a.toml", duel_of("sheets/ysolde-marrow.toml", "sheets/notary-devil.toml") + assign);
    dir.write("b.toml", duel_of("herald.txt", "devil.md") + assign);
    dir.ok("worksheet a --out a");
    assert!(dir.run("worksheet b --out b").stderr.contains("+7 that nothing here explains"));
    // Her 6 of Skill Focus and 3 of the circlet are 3 edges. His Ironclad Logic is Int for Cha, and an edge.
    let bonuses = ["her,her,rhetoric,Diplomacy,18,2", "her,her,wit,Perform (comedy),18,3"];
    let his = ["him,him,flattery,Diplomacy,8,1", "him,him,logic,Knowledge (planes),13,2"];
    assert_eq!(dir.read("a/bonuses.csv").lines().skip(1).collect::<Vec<_>>(), [bonuses, his].concat());
    assert_eq!(dir.read("a/bonuses.csv"), dir.read("b/bonuses.csv"));
}

#[test]
fn an_edited_sheet_is_never_overwritten_and_an_untouched_one_is_brought_up_to_date() {
    let dir = dir();
    dir.ok("import herald.txt");
    dir.write("herald.txt", dir.read("herald.txt").replace("Bluff +17", "Bluff +18"));
    assert!(dir.ok("import herald.txt").contains("is replaced"));
    let edited = dir.read("sheets/ysolde-marrow.toml").replace("ranks.Bluff = 7", "ranks.Bluff = 1");
    dir.write("sheets/ysolde-marrow.toml", &edited).write("sheets/skills.csv", "mine");
    for _ in 0..2 {
        assert!(dir.ok("import herald.txt").contains("It is kept, and the new one is ysolde-marrow-2.toml"));
    }
    assert_eq!([dir.read("sheets/ysolde-marrow.toml"), dir.read("sheets/skills.csv")], [edited, "mine".into()]);
    assert!(dir.read("sheets/ysolde-marrow-2.toml").contains("ranks.Bluff = 7"));
    assert_eq!(dir.files("sheets").len(), 6);
}

#[test]
fn one_refused_file_is_named_and_nothing_is_written() {
    let dir = dir();
    dir.write("old.txt", dir.read("herald.txt").replace("CMB +6; CMD 18", "Grp +6"));
    dir.refuses("import herald.txt old.txt", &["old.txt", "D&D 3.5", "by hand"]);
    dir.refuses("import nowhere.txt", &["cannot read nowhere.txt"]);
    assert!(!dir.path("sheets").exists());
    dir.write("two.txt", dir.read("herald.txt").repeat(2));
    for (his, words) in [("old.txt", "D&D 3.5"), ("reeve.txt", "is a D&D 4e character"), ("two.txt", "2 characters")] {
        dir.write("duel.toml", duel_of("herald.txt", his)).refuses("check duel", &["duel.toml:3", words]);
    }
}

#[test]
fn new_makes_a_scenario_that_runs_of_files_sheets_and_parties() {
    let dir = dir();
    dir.ok("import devil.md");
    dir.write("here/notes", "");
    dir.ok("new duel here/duel.toml --from Court=herald.txt --from sheets/notary-devil.toml --from court=clerk.xml");
    dir.ok("new encounter talk.toml --from party=bard.dnd4e --from party=warlord.txt --from reeve.txt");
    for (file, sides) in [("here/duel", ["court", "notary-devil"]), ("talk", ["marsh-reeve", "party"])] {
        dir.ok(&format!("run {file} --duels 100 --out out"));
        assert_eq!(dir.csv("out/summary.csv").iter().map(|row| &row["side"]).collect::<Vec<_>>(), sides);
    }
    assert!(dir.read("here/duel.toml").contains("[sides.court.members.\"zoë-quill\"]"));
    dir.write("both.txt", dir.read("herald.txt").repeat(2)).ok("new duel twins.toml --from both.txt");
    assert!(
        dir.read("twins.toml").contains("[sides.ysolde-marrow-2]")
            && dir.read("here/duel.toml").contains("Court against Notary Devil")
    );
    dir.refuses("new duel --from herald.txt", &["two sides"]);
    dir.refuses("new duel --from herald.txt --from reeve.txt", &["Marsh Reeve is a D&D 4e character"]);
    dir.refuses("new challenge --from reeve.txt", &["--from cannot make"]);
    assert!(!dir.path("duel.toml").exists());
}

#[test]
fn an_error_quotes_only_toml_files_in_the_scenarios_own_folder() {
    let dir = Workdir::new();
    let error = |named: &str, text: &str, key: &str| {
        dir.write("mine/duel.toml", format!("{key} = '{named}'")).write(&format!("mine/{named}"), text);
        let ran = dir.run("check mine/duel.toml");
        assert!(ran.status == 2 && ran.stderr.contains(&format!("{named}:2")), "{}", ran.stderr);
        ran.stderr
    };
    for key in ["system = 'verbal-duel'\nsides.b.base_determination = 5\nsides.a.sheet", "system"] {
        for text in ["# mine\ntoken = hunter2", "# mine\ntoken = 'hunter2'"] {
            assert!(!error("../private.toml", text, key).contains("hunter2"));
            assert!(error("sheets/own.toml", text, key).contains("hunter2"));
            assert!(key == "system" || !error(".env", text, key).contains("hunter2"));
        }
    }
}

#[cfg(unix)]
#[test]
fn a_sheet_or_a_rule_file_that_is_a_pipe_is_refused_at_once() {
    let dir = Workdir::new();
    assert!(std::process::Command::new("mkfifo").arg(dir.path("pipe.toml")).status().unwrap().success());
    for scenario in [duel_of("pipe.toml", "pipe.toml"), "system = 'pipe.toml'".into()] {
        dir.write("duel.toml", scenario).refuses("check duel", &["pipe.toml", "not a plain file"]);
    }
}
