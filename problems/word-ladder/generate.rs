//! Word lists grown around a ladder. Words drawn independently almost never form one.

use std::collections::BTreeSet;

pub fn generate(rng: &mut Rng, size: usize) -> (String, String, Vec<String>) {
    let count = (size * size / 2).max(rng.between(3, 10));
    let length = rng.between((2 + size / 12).min(10), (3 + size / 8).min(10));
    // With few letters, words often meet by chance, which makes short cuts and loops.
    let mut letters: Vec<u8> = (b'a'..=b'z').collect();
    rng.shuffle(&mut letters);
    letters.truncate(rng.between(3, 6));

    let begin: Vec<u8> = (0..length).map(|_| *rng.pick(&letters)).collect();
    let mut words = vec![begin.clone()];
    let mut seen = BTreeSet::from([begin.clone()]);
    let mut end = begin.clone();
    let rungs = rng.between(2, count.min(3 + size));
    // The attempts are limited because short words over few letters can run out.
    for _ in 0..count * 20 {
        if words.len() > count {
            break;
        }
        // The ladder comes first, and the other words then branch off anywhere.
        let on_ladder = words.len() <= rungs;
        let mut word = if on_ladder { end.clone() } else { rng.pick(&words).clone() };
        word[rng.between(0, length - 1)] = *rng.pick(&letters);
        if seen.insert(word.clone()) {
            if on_ladder {
                end = word.clone();
            }
            words.push(word);
        }
    }

    // Usually the first word is left out. Leaving out another may break the ladder.
    let left_out = match rng.between(1, 10) {
        1 => end.clone(),
        2 | 3 => words[rng.between(0, rungs.min(words.len() - 1))].clone(),
        _ => begin.clone(),
    };
    words.retain(|word| *word != left_out);
    rng.shuffle(&mut words);
    (text(begin), text(end), words.into_iter().map(text).collect())
}

fn text(word: Vec<u8>) -> String {
    word.into_iter().map(char::from).collect()
}
