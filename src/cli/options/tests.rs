use super::count;

#[test]
fn a_count_with_marks_between_its_thousands_is_never_read_as_a_decimal() {
    for text in ["100.000", "100,000", "100 000", "100'000"] {
        assert!(count(text).unwrap_err().starts_with("write 100000,"), "{text}");
    }
    assert!(count("1.000.000").unwrap_err().starts_with("write 1000000,"));
    assert!(count("0.500").unwrap_err().starts_with("write a whole number"));
    assert_eq!(["1.5k", "1.250M", "100.0", "100_000"].map(count), [1_500, 1_250_000, 100, 100_000].map(Ok));
}
