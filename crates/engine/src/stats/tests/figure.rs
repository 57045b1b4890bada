use crate::stats::figure::*;

#[test]
fn only_all_and_none_print_as_100_and_0() {
    let printed = [0.9996, 1.0, 0.0, 0.000_004, 0.5].map(|share| percent(share, 1));
    assert_eq!(printed, ["99.96%", "100%", "0%", "0.0004%", "50.0%"]);
    let noise = [1e-17, -1e-17, 1.0 - 1e-16, 1.0 + 1e-15].map(|share| percent(share, 4));
    assert_eq!(noise, ["0%", "0%", "100%", "100%"]);
}
