//! The calls as the page makes them.

use serde_json::{Value, json};

fn reply(name: &str, takes: Value) -> Value {
    serde_json::from_str(&crate::call(name, &takes.to_string(), 0, 1)).unwrap()
}

#[track_caller]
fn call(name: &str, takes: Value) -> Value {
    let mut reply = reply(name, takes);
    assert!(reply["problem"].is_null(), "{name}: {reply}");
    reply["gives"].take()
}

fn draft(text: &str) -> Value {
    json!({ "files": [{ "name": "mine.toml", "text": text }] })
}

fn text(draft: &Value) -> &str {
    draft["files"][0]["text"].as_str().unwrap()
}

fn edited(draft: &Value, how: &str, path: &[&str], value: Value) -> Value {
    call("edit", json!({ "draft": draft, "edits": [{ "do": how, "path": path, "value": value }] }))
}

const DUEL: &str = "# Mine 🎲
system = \"verbal-duel\"

[sides.ann] # the host
base_determination = 9   # tired
tactics = { \"Red Herring\" = 7, wit = 8 }

[sides.bo]
base_determination = 8
tactics.logic = 9
";

#[test]
fn an_edit_changes_one_value_and_leaves_comments_and_spellings_alone() {
    let set = |path: &[&str], value| text(&edited(&draft(DUEL), "set", path, value)).to_owned();
    assert_eq!(set(&["sides", "ann", "base_determination"], json!(12)), DUEL.replace("9   #", "12   #"));
    assert_eq!(set(&["sides", "ann", "tactics", "red_herring"], json!(-1)), DUEL.replace("= 7", "= -1"));
    assert_eq!(set(&["sides", "ann", "tactics", "logic"], json!(2)), DUEL.replace("8 }", "8, logic = 2 }"));
    assert_eq!(set(&["sides", "bo", "tactics", "wit"], json!(2)), format!("{DUEL}tactics.wit = 2\n"));
    assert_eq!(set(&["sides", "bo", "edges", "any"], json!(2)), format!("{DUEL}edges = {{ any = 2 }}\n"));
    assert_eq!(
        set(&["rules", "tactics", "wit", "to_open"], json!(1)),
        format!("{DUEL}\n[rules.tactics.wit]\nto_open = 1\n")
    );
    let removed = edited(&draft(DUEL), "remove", &["sides", "ann", "tactics", "wit"], Value::Null);
    assert_eq!(text(&removed), DUEL.replace(", wit = 8", ""));
}

#[test]
fn a_new_side_starts_as_a_copy_and_plays() {
    let added = edited(&draft(DUEL), "add", &["sides", "Cy"], Value::Null);
    assert_eq!(text(&added), format!("{DUEL}\n[sides.Cy]\nbase_determination = 8\ntactics = {{ logic = 9 }}\n"));
    assert_eq!(call("inspect", added)["setup"]["sides"][2]["name"], "Cy");
}

fn numbers(group: &Value) -> Vec<&Value> {
    let own = group["fields"].as_array().unwrap().iter().filter(|field| field["input"]["kind"] == "number");
    own.chain(group["groups"].as_array().unwrap().iter().flat_map(numbers)).collect()
}

#[test]
fn every_start_has_sliders_whose_present_values_leave_it_valid() {
    let catalogue = call("catalogue", Value::Null);
    for start in ["examples", "templates"].iter().flat_map(|kind| catalogue[kind].as_array().unwrap()) {
        let (mut draft, name) = (start["draft"].clone(), &start["name"]);
        let before = call("inspect", draft.clone());
        let sliders = Vec::from_iter(before["form"].as_array().unwrap().iter().flat_map(numbers));
        assert!(before["problem"].is_null() && sliders.len() > 2, "{name}: {}", before["problem"]);
        for slider in sliders.iter().step_by(7) {
            let edit = json!({ "do": "set", "path": slider["path"], "value": slider["input"]["value"] });
            draft = call("edit", json!({ "draft": draft, "edits": [edit] }));
        }
        let after = call("inspect", draft);
        assert_eq!((&after["problem"], &after["setup"]), (&Value::Null, &before["setup"]), "{name}");
    }
}

#[test]
fn a_fault_is_placed_as_the_editor_counts() {
    let broken = DUEL.replace("wit = 8", "wot = 8");
    let found = call("inspect", draft(&broken));
    let from = broken[..broken.find("wot").unwrap()].encode_utf16().count();
    assert_eq!(found["problem"]["place"], json!({ "file": "mine.toml", "line": 6, "from": from, "to": from + 3 }));
    assert!(found["form"].is_array(), "a form can still mend it");
}

#[test]
fn completion_offers_what_the_checker_would_take() {
    for (typed, word, back) in [
        ("hit_|", "hit_dice", 4),
        ("advantage = \"sig|\"", "significant-advantage", 3),
        ("policy = |", "\"hoarder\"", 0),
        ("edges = { lo| }", "logic", 2),
        ("policy = \"p\"\n[policies.p]\nrespond = [\"concede if my.det|\"]", "my.determination", 6),
        ("[rules.tactics.wit.bo|]", "boost", 2),
        ("tactics.w| = 3", "wit", 1),
        ("[rules.tactics.wit]\nskills = [\"Bl|\"]", "Bluff", 2),
        ("policy = \"meas|ured\"", "hoarder", 4),
        ("[policies.p]\nrespond = [\"concede if | > 2\"]", "my.determination", 0),
        ("[policies.p]\nreroll = [\"| if chance < 50%\"]", "keep", 0),
    ] {
        let whole = format!("{DUEL}{typed}\n");
        let at = whole[..whole.find('|').unwrap()].encode_utf16().count();
        let found = call("complete", json!({ "draft": draft(&whole.replace('|', "")), "file": "mine.toml", "at": at }));
        assert!(found["words"].as_array().unwrap().contains(&word.into()), "{typed}: {found}");
        assert_eq!(found["from"], at - back, "{typed}");
    }
}

#[test]
fn completion_knows_the_names_at_a_line_of_a_rule_file() {
    let script = "let mine = d6\nif mine > 3:\n    let inner = 2\n    win if inner > 1\nelse:\n    lose\ntie";
    let offers = |old: &str, new: &str| {
        let rules = format!("sides = 1\nplay.script = '''\n{}\n'''", script.replace(old, new));
        let files =
            [("mine.toml", "system = 'rules.toml'\nsides.pc = {}".into()), ("rules.toml", rules.replace('|', ""))];
        let draft = json!({ "files": files.map(|(name, text)| json!({ "name": name, "text": text })) });
        let found = call("complete", json!({ "draft": draft, "file": "rules.toml", "at": rules.find('|') }));
        ["mine", "inner", "win"].map(|word| found["words"].as_array().unwrap().contains(&word.into()))
    };
    assert_eq!(offers("if mine", "if mi|"), [true, false, false]);
    assert_eq!(offers("if inner", "if |"), [true, true, false]);
    assert_eq!(offers("lose", "|"), [false, false, true]);
}

#[test]
fn a_form_is_given_the_words_that_a_key_can_take() {
    let catalogue = call("catalogue", Value::Null);
    for (example, path, word) in [
        ("nobles", &["sides", "lem", "policy"][..], "skilled"),
        ("nobles", &["opener"], "alternate"),
        ("audience-heroic", &["sides", "party", "members", "bard", "role"], "soldier"),
    ] {
        let start = catalogue["examples"].as_array().unwrap().iter().find(|it| it["name"] == example).unwrap();
        let words = call("choices", json!({ "draft": start["draft"], "path": path }));
        assert!(words.as_array().unwrap().contains(&word.into()), "{path:?}: {words}");
    }
}

#[test]
fn a_version_differs_from_itself_by_nothing_and_from_a_weaker_one_by_much() {
    let options = json!({ "duels": 2000, "play": "measured" });
    let against = |pinned: &str| {
        let found =
            call("against_pinned", json!({ "draft": draft(DUEL), "pinned": draft(pinned), "options": options }));
        [0, 1].map(|side| found[side]["points"].as_str().unwrap().parse::<f64>().unwrap())
    };
    assert_eq!(against(DUEL), [0.0, 0.0]);
    let [ann, bo] = against(&DUEL.replace("logic = 9", "logic = 1"));
    assert!(bo > 20.0 && ann == -bo, "{ann}, {bo}");
}

#[test]
fn a_missing_sheet_and_a_bad_count_are_refused_by_name() {
    let found = call("inspect", draft(&format!("{DUEL}sheet = \"gone.toml\"")));
    assert!(found["problem"]["message"].as_str().unwrap().contains("gone.toml"), "{found}");
    let asked = reply("ask", json!({ "draft": draft(DUEL), "options": { "duels": 0 }, "question": { "ask": "run" } }));
    assert!(asked["problem"]["message"].as_str().unwrap().contains("must be from 1"), "{asked}");
}

#[test]
fn the_comments_above_what_is_removed_stay() {
    let noted = DUEL.replace("base_determination = 9   # tired\n", "# Why two:\n# she is tired.\nbonus = 2\n");
    let removed = edited(&draft(&noted), "remove", &["sides", "ann", "bonus"], Value::Null);
    assert_eq!(text(&removed), noted.replace("bonus = 2\n", ""));
    let noted = DUEL.replace("[sides.bo]\n", "# The guest.\n[sides.bo]\n# His best.\n");
    let replaced = edited(&draft(&noted), "set", &["sides", "bo"], json!({ "sheet": "bo.toml" }));
    assert!(
        text(&replaced).ends_with("\n\n# The guest.\n[sides.bo]\n# His best.\nsheet = \"bo.toml\"\n"),
        "{replaced}"
    );
}

fn groups(group: &Value) -> Vec<&Value> {
    [group].into_iter().chain(group["groups"].as_array().unwrap().iter().flat_map(groups)).collect()
}

#[test]
fn whatever_a_form_offers_to_add_leaves_the_scenario_valid() {
    let mut offered = 0;
    for group in call("inspect", draft(DUEL))["form"].as_array().unwrap().iter().take(3).flat_map(groups) {
        let keys = call("additions", json!({ "draft": draft(DUEL), "path": group["path"], "keys": group["spare"] }));
        for key in keys.as_array().into_iter().flatten() {
            let path = group["path"].as_array().unwrap().iter().chain([key]).map(|key| key.as_str().unwrap());
            let added = edited(&draft(DUEL), "add", &Vec::from_iter(path), Value::Null);
            assert_eq!(call("inspect", added)["problem"], Value::Null, "{key}");
            offered += 1;
        }
    }
    assert!(offered > 30, "{offered}");
}

#[test]
fn a_tune_finds_a_far_range_and_its_change_gives_the_rate() {
    let (weak, options) =
        (draft(&DUEL.replace("logic = 9", "logic = 30")), json!({ "duels": 4000, "play": "measured" }));
    let paths = ["Red Herring", "wit"].map(|tactic| ["sides", "ann", "tactics", tactic]);
    let parameters = json!([{ "paths": paths, "label": "both", "values": "", "now": 7, "step": 1 }]);
    let question = json!({ "ask": "tune", "vary": [], "side": "ann", "rate": 0.5 });
    let tuned =
        call("ask", json!({ "draft": weak, "options": options, "question": question, "parameters": parameters }));
    let mut edits = tuned["sections"][0]["blocks"][1]["change"]["settings"].clone();
    assert_eq!([&edits[0]["path"], &edits[1]["path"]], [&json!(paths[0]), &json!(paths[1])], "{tuned}");
    edits.as_array_mut().unwrap().iter_mut().for_each(|edit| edit["do"] = "apply".into());
    let changed = call("edit", json!({ "draft": weak, "edits": edits }));
    let share = call("preview", json!({ "draft": changed, "options": options }))["score"]["sides"][0]["share"].take();
    assert!((share.as_f64().unwrap() - 0.5).abs() < 0.1, "{share}");
}

#[test]
fn saved_files_name_each_other_without_folders() {
    let sheets = ["a/x.toml", "b/x.toml"].map(|name| json!({ "name": name, "text": "base_determination = 5\n" }));
    let main = "[sides.a]\nsheet = 'a/x.toml' # hers\n[sides]\nb = { sheet = \"b/x.toml\" }\n";
    let saved = call("export", json!({ "files": [{ "name": "m.toml", "text": main }, sheets[0], sheets[1]] }));
    assert_eq!(saved[0]["text"], main.replace("'a/x.toml'", "\"x.toml\"").replace("b/x", "other-x"));
    assert_eq!([&saved[1]["name"], &saved[2]["name"]], ["x.toml", "other-x.toml"]);
}
