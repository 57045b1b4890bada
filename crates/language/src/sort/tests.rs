use super::sort_by_key;

/// Every list of up to six of four values, each item marked with its place so that stability shows.
#[test]
fn it_gives_what_the_librarys_stable_sort_does() {
    for length in 0..=6 {
        for digits in 0..1_u32 << (2 * length) {
            let mut ours = Vec::from_iter((0..length).map(|place| (digits >> (2 * place) & 3, place)));
            let mut theirs = ours.clone();
            sort_by_key(&mut ours, |(value, _)| *value);
            theirs.sort_by_key(|(value, _)| *value);
            assert_eq!(ours, theirs);
        }
    }
}
