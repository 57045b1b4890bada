//! Files as people save and type them, and input past the limits.

use crate::support::{Workdir, in_repository};

fn example(name: &str) -> String {
    std::fs::read_to_string(in_repository(&format!("scenarios/{name}.toml"))).unwrap()
}

fn summary(bytes: impl AsRef<[u8]>) -> String {
    let dir = Workdir::new();
    dir.write("Mes scénarios/le duel.toml", bytes)
        .ok("run 'Mes scénarios/le duel.toml' --duels 500 --out 'les résultats'");
    dir.read("les résultats/summary.csv")
}

#[track_caller]
fn refused(bytes: impl AsRef<[u8]>, words: &[&str]) {
    Workdir::new().write("typed.toml", bytes).refuses("check typed.toml", words);
}

#[track_caller]
fn retyped(text: &str, changes: &[(&str, &str)]) -> String {
    changes.iter().fold(text.to_owned(), |text, (clean, typed)| {
        assert!(text.contains(clean), "{clean}");
        text.replace(clean, typed)
    })
}

#[test]
fn marks_encodings_and_line_ends_change_nothing_in_any_system() {
    for name in ["nobles", "embassy", "petition", "patrol"] {
        let text = example(name);
        let windows = format!("\u{feff}# café\r\n{}", text.replace('\n', "\r\n"));
        let utf16 = |bytes: fn(u16) -> [u8; 2]| Vec::from_iter(windows.encode_utf16().flat_map(bytes));
        let clean = summary(&text);
        for saved in
            [windows.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), text.trim_end().into()]
        {
            assert_eq!(summary(saved), clean, "{name}");
        }
    }
}

#[test]
fn words_and_numbers_as_a_book_prints_them_give_the_clean_result() {
    let changes = [
        ("emotional_appeal = 14", "\"Emotional Appeal\" = +14"),
        ("red_herring = 14", "red-herring = \"+14\""),
        ("\"significant-advantage\"", "\"Significant Advantage\""),
        ("hit_dice = 6", "\"Hit Dice\" = 6.0"),
        ("raise red_herring boosted if ante >= 3", "Raise Red Herring boosted  IF ante ≥ 3"),
        ("open = [\"best\"]", "open = \"best\""),
        ("\"verbal-duel\"", "\"Verbal Duel\""),
        ("opener = \"lem\"", "opener = \"Ｌｅｍ\""),
    ];
    assert_eq!(summary(retyped(&example("nobles"), &changes)), summary(example("nobles")));
    let changes = [("against == baiting", "against == Baiting"), ("logic = -2", "logic = \"−2\"")];
    assert_eq!(summary(retyped(&example("tavern"), &changes)), summary(example("tavern")));
}

#[test]
fn what_is_ambiguous_or_not_toml_is_refused_with_its_cause_and_cure() {
    let nobles = example("nobles");
    let cases: [(&str, &str, &[&str]); 9] = [
        ("hit_dice = 6", "hit_dice = 1,5", &["typed.toml:", "write 1.5"]),
        ("hit_dice = 6", "hit_dice = \"1,5\"", &["typed.toml:", "write 1.5"]),
        ("name = \"Lem\"", "name = “Lem”", &["curly quotes"]),
        ("name = \"Lem\"", "name = Lem", &["double quotes"]),
        ("name = \"Lem\"", "name\u{a0}= \"Lem\"", &["no-break"]),
        ("name = \"Lem\"", "name: \"Lem\"", &["colon"]),
        ("flattery = 2\n", "flattery = −2\n", &["plain hyphen"]),
        ("red_herring = 14", "red herring = 14", &["needs quotes"]),
        ("red_herring = 14", "red_herring = 14, red-herring = 12", &["two spellings of one key", "keep one"]),
    ];
    for (clean, typed, words) in cases {
        refused(retyped(&nobles, &[(clean, typed)]), words);
    }
    refused(b"system = \"verbal-duel\"\ntitle = \"caf\xe9\"\n", &["line 2", "UTF-8"]);
    refused("", &["`system` is missing"]);
    refused(nobles.replace('\n', "\r"), &["lone CR"]);
    refused(format!("```toml\n{nobles}```\n"), &["Markdown fence"]);
}

#[test]
fn input_past_a_limit_is_refused_by_that_limit() {
    refused("#".repeat(2 << 20), &["limit of 1048576 bytes"]);
    refused(format!("a = {}{}", "[".repeat(40), "]".repeat(40)), &["limit of 32"]);
    refused(format!("a = {}", "[".repeat(100_000)), &["limit"]);
    let sides: String = (0..17)
        .map(|side| format!("sides.s{side} = {{ base_determination = 1, tactics = {{ wit = 1 }} }}\n"))
        .collect();
    refused(format!("system = 'verbal-duel'\n{sides}"), &["limit is 16"]);
    let dir = Workdir::new();
    let lines = format!("policies.measured.open=[{}]", "\"best\",".repeat(501));
    let brackets = format!("sides.lem.bonus={}1{}", "(".repeat(40), ")".repeat(40));
    for (scenario, setting, limit) in [
        ("mob", "sides.mob.members.peasant.count=250", "250"),
        ("nobles", "sides.lem.base_determination=100001", "100000"),
        ("nobles", "sides.meligaster.base_determination=90000", "100000"),
        ("nobles", "rules.max_exchanges=10001", "10000"),
        ("nobles", &lines, "500"),
        ("nobles", &brackets, "32"),
    ] {
        dir.refuses(&format!("run {scenario} --set '{setting}'"), &["limit", limit]);
    }
    dir.refuses("run nobles --duels 2e12", &["limit"]);
}

#[test]
fn nothing_overflows_at_the_limits() {
    let side = |key, bonus| {
        format!(
            "sides.{key} = {{ base_determination = 1200, bonus = {bonus}, tactics = {{ wit = {bonus}, flattery = {bonus} }}, edges.any = 100000, policy = 'gambler' }}\n"
        )
    };
    let rules = "[rules]\nmax_exchanges = 10000\nrepetition_penalty = 1000\nconcede_edges = 1000\nopening_ante = 0\nraise_ante = 0\n\
                 tactics.wit.boost = { penalty_on_failure = 1000, loss_on_failure = 0 }";
    let dir = Workdir::new();
    // The tests' build panics on any overflow.
    dir.write("most.toml", format!("system = 'verbal-duel'\n{}{}{rules}", side("a", 100_000), side("b", -100_000)));
    dir.ok("run most.toml --duels 20 --out out");
    assert_eq!(dir.csv("out/summary.csv")[0]["mean_length"], "10000");
}
