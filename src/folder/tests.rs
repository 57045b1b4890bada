use super::*;
use std::collections::BTreeMap;
use tempfile::tempdir;

fn files(names: &[&str], text: &str) -> Vec<(String, Vec<u8>)> {
    names.iter().map(|&name| (name.into(), text.into())).collect()
}

fn run(path: &Path, names: &[&str], text: &str) -> Result<()> {
    Folder::claim(path)?.write(files(names, text), &Manifest { command: text.into(), ..Manifest::default() }).map(drop)
}

/// Every entry with its text; a folder has none.
fn contents(path: &Path) -> BTreeMap<String, String> {
    let entry = |entry: fs::DirEntry| {
        (entry.file_name().into_string().unwrap(), fs::read_to_string(entry.path()).unwrap_or_default())
    };
    fs::read_dir(path).unwrap().flatten().map(entry).collect()
}

fn refusal(path: &Path) -> String {
    let error = Folder::claim(path).err().expect("a refusal");
    assert_eq!(error.exit_status(), 2);
    error.to_string()
}

#[test]
fn a_new_run_replaces_the_old_manifests_files_and_no_others() {
    let out = tempdir().unwrap();
    run(out.path(), &["a.csv", "b.csv"], "old").unwrap();
    fs::write(out.path().join("notes.txt"), "mine").unwrap();
    run(out.path(), &["c.csv", "b.csv"], "new").unwrap();
    let found = contents(out.path());
    assert_eq!(found.keys().collect::<Vec<_>>(), ["b.csv", "c.csv", "manifest.json", "notes.txt"]);
    assert_eq!([&found["b.csv"], &found["notes.txt"]], ["new", "mine"]);
    let manifest: serde_json::Value = serde_json::from_str(&found["manifest.json"]).unwrap();
    assert_eq!((&manifest["format"], &manifest["files"]), (&1.into(), &serde_json::json!(["b.csv", "c.csv"])));
    let permissions = |name| fs::metadata(out.path().join(name)).unwrap().permissions();
    assert_eq!(permissions("b.csv"), permissions("notes.txt"));
}

#[test]
fn a_strangers_file_is_never_overwritten() {
    let out = tempdir().unwrap();
    run(out.path(), &["a.csv"], "old").unwrap();
    fs::write(out.path().join("b.csv"), "mine").unwrap();
    let before = contents(out.path());
    let folder = Folder::claim(out.path()).unwrap();
    folder.refuse_strangers(&["a.csv", "c.csv"]).unwrap();
    assert_eq!(folder.refuse_strangers(&["a.csv", "b.csv"]).unwrap_err().exit_status(), 2);
    assert!(folder.write(files(&["a.csv", "b.csv"], "new"), &Manifest::default()).is_err());
    assert_eq!(contents(out.path()), before);
}

#[test]
fn an_edited_result_is_kept_under_a_free_name_whether_or_not_it_is_in_the_way() {
    let out = tempdir().unwrap();
    for (edit, aside) in [("odd", "a-edited.csv"), ("again", "a-edited-2.csv")] {
        run(out.path(), &["a.csv", "b.csv", "c.csv"], "old").unwrap();
        for name in ["a.csv", "b.csv"] {
            fs::write(out.path().join(name), edit).unwrap();
        }
        let notices = Folder::claim(out.path()).unwrap().write(files(&["a.csv"], "new"), &Manifest::default()).unwrap();
        assert!(notices.len() == 2 && notices[0].ends_with(&format!("kept as {aside}.")), "{notices:?}");
    }
    let mut found = contents(out.path());
    found.remove("manifest.json");
    assert_eq!(
        found.keys().collect::<Vec<_>>(),
        ["a-edited-2.csv", "a-edited.csv", "a.csv", "b-edited-2.csv", "b-edited.csv"]
    );
    assert_eq!(found.values().collect::<Vec<_>>(), ["again", "odd", "new", "again", "odd"]);
}

#[test]
fn an_input_stays_where_it_is_and_outlasts_later_runs() {
    let out = tempdir().unwrap();
    let input = out.path().join("s.toml");
    let run_of_input = |names: &[&str], text| {
        Folder::claim(out.path()).unwrap().sparing(&input).write(files(names, text), &Manifest::default()).unwrap()
    };
    run(out.path(), &["s.toml"], "first").unwrap();
    assert!(run_of_input(&["s.toml"], "first").is_empty());
    assert!(run_of_input(&["a.csv"], "second").is_empty());
    for text in ["third", "fourth"] {
        assert!(run_of_input(&["s.toml"], text).concat().contains("is s-2.toml"));
        assert_eq!([&contents(out.path())["s.toml"], &contents(out.path())["s-2.toml"]], ["first", text]);
    }
    run(out.path(), &["a.csv"], "fifth").unwrap();
    assert_eq!(contents(out.path())["s.toml"], "first");
    run(out.path(), &["s.toml"], "sixth").unwrap();
    let found = contents(out.path());
    assert_eq!((&*found["s.toml"], &*found["s-edited.toml"], found.len()), ("sixth", "first", 3));
}

#[test]
fn a_filesystem_without_locks_still_keeps_others_out_and_is_left_clean() {
    let root = tempdir().unwrap();
    let scratch = root.path().join("out").join(SCRATCH);
    let take = || Lock::take_with(&scratch, |_| Err(fs::TryLockError::Error(io::ErrorKind::Unsupported.into())));
    let first = take().unwrap();
    for _ in 0..2 {
        let refusal = take().err().unwrap().to_string();
        assert!(refusal.contains("has no locks") && refusal.contains("in-use"), "{refusal}");
    }
    drop(first);
    assert!(contents(root.path()).is_empty());
}

#[test]
fn a_folder_that_took_an_old_files_name_is_left_alone() {
    let out = tempdir().unwrap();
    run(out.path(), &["a.csv"], "old").unwrap();
    fs::remove_file(out.path().join("a.csv")).unwrap();
    fs::create_dir(out.path().join("a.csv")).unwrap();
    run(out.path(), &["b.csv"], "new").unwrap();
    assert!(out.path().join("a.csv").is_dir());
}

#[test]
fn an_unused_claim_keeps_others_out_and_leaves_nothing_behind() {
    let root = tempdir().unwrap();
    let out = root.path().join("résultats/two words/run");
    let first = Folder::claim(&out).unwrap();
    for _ in 0..2 {
        assert!(refusal(&out).contains("another run is using it"));
    }
    drop(first);
    assert!(contents(root.path()).is_empty());
}

#[test]
fn a_file_or_an_unknown_manifest_is_refused_and_kept() {
    let listing = |name| format!(r#"{{"format": 1, "version": "0.1.0", "seed": 1, "files": ["{name}"]}}"#);
    for (text, cause) in [
        ("{ \"form".into(), "damaged"),
        (r#"{"format": 1, "files": ["index.js"]}"#.into(), "not written by retort"),
        (r#"{"format": 2}"#.into(), "newer retort"),
        (listing("../x"), "not the name of a result file"),
        (listing(".."), "not the name of a result file"),
        (listing("C:x"), "not the name of a result file"),
    ] {
        let out = tempdir().unwrap();
        let manifest = out.path().join("manifest.json");
        fs::write(&manifest, &text).unwrap();
        assert!(refusal(out.path()).contains(cause), "{text}");
        assert!(refusal(&manifest).contains("a file is in the way"));
        assert_eq!(contents(out.path()), [("manifest.json".into(), text)].into());
    }
}

#[test]
fn a_write_that_fails_leaves_the_earlier_results_whole() {
    let out = tempdir().unwrap();
    run(out.path(), &["a.csv"], "old").unwrap();
    let before = contents(out.path());
    assert_eq!(run(out.path(), &["a.csv", &"b".repeat(300)], "new").unwrap_err().exit_status(), 3);
    assert_eq!(contents(out.path()), before);
}

#[test]
fn results_that_cannot_take_their_place_are_saved_whole_beside_it() {
    let out = tempdir().unwrap();
    run(out.path(), &["a.csv"], "old").unwrap();
    for spare in ["new-results", "new-results-2"] {
        let folder = Folder::claim(out.path()).unwrap();
        // No system but Windows can hold a file in its place, so this keeps it from being moved aside another way.
        fs::create_dir(out.path().join(SCRATCH).join("old")).unwrap();
        let error = folder.write(files(&["a.csv", "b.csv"], spare), &Manifest::default()).unwrap_err();
        assert!(error.exit_status() == 3 && error.to_string().contains(&format!("{spare}`")), "{error}");
        let saved = contents(&out.path().join(spare));
        assert_eq!((&*saved["a.csv"], &*saved["b.csv"], saved.len()), (spare, spare, 3));
        assert_eq!(contents(out.path())["a.csv"], "old");
    }
}

#[test]
fn a_filesystem_that_cannot_sync_fails_no_run_and_a_full_one_does() {
    const ENOTSUP_ON_MACOS: i32 = 45;
    assert!(unless_harmless(Err(io::Error::from_raw_os_error(ENOTSUP_ON_MACOS))).is_ok());
    assert!(unless_harmless(Err(io::ErrorKind::StorageFull.into())).is_err());
}

#[test]
fn an_edited_manifest_is_kept_whatever_was_changed_in_it() {
    for (from, to) in [("\"seed\": 0", "\"seed\": 7"), ("{\n", "{\"note\": \"for Tuesday\",\n"), ("\n  ", "\n\t")] {
        let out = tempdir().unwrap();
        run(out.path(), &["a.csv"], "old").unwrap();
        let edited = contents(out.path())["manifest.json"].replacen(from, to, 1);
        fs::write(out.path().join("manifest.json"), &edited).unwrap();
        let notices = Folder::claim(out.path()).unwrap().write(files(&["a.csv"], "new"), &Manifest::default()).unwrap();
        assert!(notices.concat().ends_with("kept as manifest-edited.json."), "{notices:?}");
        assert_eq!(contents(out.path())["manifest-edited.json"], edited);
    }
}

#[test]
fn a_kill_after_any_rename_is_undone_by_the_next_claim() {
    let names = ["b.csv", "c.csv"];
    for earlier in [&["a.csv", "b.csv"][..], &[]] {
        let renames = earlier.len() + usize::from(!earlier.is_empty()) + names.len() + 1;
        for done in 0..=renames {
            let out = tempdir().unwrap();
            fs::write(out.path().join("notes.txt"), "mine").unwrap();
            if !earlier.is_empty() {
                run(out.path(), earlier, "old").unwrap();
            }
            let before = contents(out.path());
            fs::create_dir(out.path().join(SCRATCH)).unwrap();
            let swap = Swap::new(out.path());
            swap.stage(&files(&names, "new"), &Manifest::default().render(&files(&names, "new"), &BTreeSet::new()))
                .unwrap();
            for (name, from, to) in swap.moves(earlier, &names).into_iter().take(done) {
                swap::shift(name, from, to).unwrap();
            }
            assert!(done == 0 || done == renames || !out.path().join("manifest.json").exists());

            drop(Folder::claim(out.path()).unwrap());
            let after = contents(out.path());
            if done < renames {
                assert_eq!(after, before, "after {done} renames");
            } else {
                assert_eq!([&after["b.csv"], &after["c.csv"]], ["new", "new"]);
                assert_eq!(after.len(), 4);
            }
            run(out.path(), &names, "next").unwrap();
        }
    }
}

#[test]
fn racing_runs_never_hold_the_folder_together() {
    let root = tempdir().unwrap();
    let (out, holder) = (root.path().join("results/run"), std::sync::Mutex::new(()));
    std::thread::scope(|scope| {
        for text in ["1", "2", "3", "4"] {
            let (out, holder) = (&out, &holder);
            scope.spawn(move || {
                for folder in (0..300).filter_map(|_| Folder::claim(out).ok()) {
                    let held = holder.try_lock().expect("two claims at once");
                    std::thread::yield_now();
                    drop(held);
                    folder.write(files(&["a.csv", "b.csv"], text), &Manifest::default()).unwrap();
                }
            });
        }
    });
    let found = contents(&out);
    assert_eq!(found["a.csv"], found["b.csv"]);
}
