//! What is said of a match-up: its pages, and the words of its plans.

mod pages;
mod plan;
