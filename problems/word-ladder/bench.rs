//! One long ladder of ten-letter words, so that every search has to use the whole list.

use std::collections::BTreeSet;

const LETTERS: usize = 10;

pub fn input(rng: &mut Rng, n: usize) -> (String, String, Vec<String>) {
    let mut word = vec![b'a'; LETTERS];
    let begin = text(&word);
    let mut seen = BTreeSet::from([word.clone()]);
    let mut words = Vec::new();
    while words.len() < n {
        // The places change in turn, so words that are not next to each other differ in several.
        word[words.len() % LETTERS] = rng.between(b'a', b'z');
        if seen.insert(word.clone()) {
            words.push(text(&word));
        }
    }
    rng.shuffle(&mut words);
    (begin, text(&word), words)
}

fn text(word: &[u8]) -> String {
    word.iter().copied().map(char::from).collect()
}
