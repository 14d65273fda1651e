//! Reads a page's constraints as lines for `[input]`. Whatever is not certain is left to the reader.

use std::collections::HashMap;

use crate::kit::Param;
use crate::kit::typed::{is_name, is_same_name};
use crate::values::Type;

pub enum Reading {
    /// Lines for `[input]`. There are none for a line that only names a length.
    Certain(Vec<String>),
    /// The same, but a number in it may be a power that has lost its shape.
    Likely(Vec<String>),
    Unread,
}

pub struct Reader<'a> {
    /// Each parameter, with the key that it has under `[input]`.
    params: &'a [(String, &'a Param)],
    keeps_powers: bool,
    /// What each name stands for, as `m` does after `m == grid.length`.
    lengths: HashMap<String, Vec<String>>,
}

/// Some part of a parameter.
struct Part<'a> {
    key: String,
    ty: &'a Type,
    is_length: bool,
}

impl<'a> Reader<'a> {
    pub fn new(params: &'a [(String, &'a Param)], keeps_powers: bool) -> Self {
        Self { params, keeps_powers, lengths: HashMap::new() }
    }

    pub fn read(&mut self, line: &str) -> Reading {
        let line = line
            .trim_start_matches("- ")
            .trim_end_matches('.')
            .replace('≤', "<=")
            .replace('−', "-")
            .replace('`', "");
        let certain = self.equality(&line).or_else(|| self.choices(&line));
        certain.map(Reading::Certain).or_else(|| self.range(&line)).unwrap_or(Reading::Unread)
    }

    /// What `grid[i].length` or `Node.val` means. Several of a class's methods may share a name.
    fn parts(&self, subject: &str) -> Option<Vec<Part<'a>>> {
        let path = subject.strip_suffix(".length");
        let mut steps = path.unwrap_or(subject).split('[');
        let name = steps.next()?;
        let indices = steps
            .map(|step| step.strip_suffix(']').filter(|index| is_name(index)))
            .collect::<Option<Vec<_>>>()?;
        let is_nodes = |param: &Param| matches!(param.typed.ty, Type::Tree | Type::LinkedList);
        let is_meant = |(_, param): &&(String, &Param)| {
            is_same_name(&param.name, name)
                || (name.eq_ignore_ascii_case("node.val") && is_nodes(param))
        };
        let part = |(key, param): &'a (String, &'a Param)| {
            let mut part =
                Part { key: key.clone(), ty: &param.typed.ty, is_length: path.is_some() };
            for _ in 0..indices.len() + usize::from(name.contains('.')) {
                match part.ty {
                    Type::Str => part.ty = &Type::Char,
                    Type::Tree => (part.key, part.ty) = (part.key + ".item", &Type::NODE_VALUE),
                    list => (part.key, part.ty) = (part.key + ".item", list.item()?),
                }
            }
            Some(part)
        };
        self.params
            .iter()
            .filter(is_meant)
            .map(part)
            .collect::<Option<Vec<_>>>()
            .filter(|all| !all.is_empty())
    }

    /// The same for a list of subjects, each of which may be a name for a length.
    fn all_parts(&self, subjects: &str) -> Option<Vec<Part<'a>>> {
        let subjects = subjects.replace(", and ", ",").replace(" and ", ",").replace("==", ",");
        let of_one = |subject: &str| {
            let named = self.lengths.get(subject.trim()).into_iter().flatten().map(String::as_str);
            let found = Vec::from_iter(
                named.chain([subject.trim()]).filter_map(|one| self.parts(one)).flatten(),
            );
            (!found.is_empty()).then_some(found)
        };
        Some(
            subjects
                .split(',')
                .map(of_one)
                .collect::<Option<Vec<_>>>()?
                .into_iter()
                .flatten()
                .collect(),
        )
    }

    /// `n == grid[i].length`, or `edges[i].length == 2`.
    fn equality(&mut self, line: &str) -> Option<Vec<String>> {
        let sides = Vec::from_iter(line.split("==").map(str::trim));
        let (lengths, others): (Vec<&str>, Vec<_>) =
            sides.iter().partition(|side| side.ends_with(".length"));
        let ([other], parts) = (&others[..], self.all_parts(&lengths.join(","))?) else {
            return None;
        };
        if let Ok(count @ ..=100usize) = other.parse() {
            return Some(
                parts.iter().map(|part| format!("{}.len = [{count}, {count}]", part.key)).collect(),
            );
        }
        let same = self.lengths.entry(is_name(other).then(|| (*other).to_owned())?).or_default();
        same.extend(lengths.iter().map(|length| (*length).to_owned()));
        let (count, is_param) = (same.len(), self.parts(other).is_some());
        let all = self.all_parts(other)?;
        let grid = parts.iter().find_map(|part| part.key.strip_suffix(".item"));
        // Two different parameters of one length need `require`.
        match (grid, count, is_param) {
            (Some(grid), 2, false) if all.iter().any(|part| part.key == grid) => {
                Some(vec![format!("{grid}.square = true")])
            }
            (Some(grid), 1, false) => Some(vec![format!("{grid}.rectangular = true")]),
            (None, 1, false) => Some(Vec::new()),
            _ => None,
        }
    }

    /// `s consists of lowercase English letters`, or `grid[i][j] is '0' or '1'`.
    fn choices(&self, line: &str) -> Option<Vec<String>> {
        let verbs = [" consists ", " consist ", " contains ", " contain ", " is "];
        let (subjects, rest) = verbs.iter().find_map(|verb| line.split_once(verb))?;
        let is_filler = |word: &&str| {
            ![
                "",
                "of",
                "only",
                "either",
                "or",
                "and",
                "a",
                "an",
                "English",
                "letters",
                "letter",
                "characters",
            ]
            .contains(word)
        };
        let words = Vec::from_iter(rest.split([' ', ',']).filter(is_filler));
        let numbers = words.iter().map(|word| word.parse().ok()).collect::<Option<Vec<i64>>>();
        let chars = |word: &&str| match word.as_bytes() {
            b"lowercase" | b"lower-case" => Some("a-z".to_owned()),
            b"uppercase" | b"upper-case" => Some("A-Z".to_owned()),
            b"digits" if words.len() == 1 || rest.contains(" and ") => Some("0-9".to_owned()),
            [b'\'', c, b'\''] if !b"-\\\"".contains(c) => Some(char::from(*c).to_string()),
            _ => None,
        };
        // "digits and English letters" has letters of both cases, which no word here stands for.
        let is_whole = !rest.contains("letter") || rest.contains("case");
        let chars = words.iter().map(chars).collect::<Option<String>>().filter(|_| is_whole);
        let bound = |part: &Part| match (part.ty, numbers.as_deref()) {
            _ if part.is_length => None,
            (Type::Int(_), Some(all @ [least, .., most]))
                if all.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1])) =>
            {
                Some(format!("{}.range = [{least}, {most}]", part.key))
            }
            (Type::Str | Type::Char, _) => {
                Some(format!("{}.chars = \"{}\"", part.key, chars.as_ref()?))
            }
            _ => None,
        };
        self.all_parts(subjects)?.iter().map(bound).collect()
    }

    /// `1 <= m, n <= 10^4`, or `The number of nodes in the tree is in the range [0, 100]`.
    fn range(&self, line: &str) -> Option<Reading> {
        let (parts, ends) = match line.strip_prefix("The number of nodes in ") {
            Some(rest) => {
                let (whose, range) = rest.split_once(" in the range [")?;
                let nodes = self
                    .params
                    .iter()
                    .filter(|(_, param)| matches!(param.typed.ty, Type::Tree | Type::LinkedList));
                let parts = Vec::from_iter(nodes.map(|(key, param)| Part {
                    key: key.clone(),
                    ty: &param.typed.ty,
                    is_length: true,
                }));
                let is_about_all = parts.len() == 1 || whose.starts_with("each");
                let (least, most) = range.strip_suffix(']')?.split_once(',')?;
                (Some(parts).filter(|_| is_about_all)?, [(least, 0), (most, 0)])
            }
            None => {
                let [least, subjects, most] = Vec::from_iter(line.split('<'))[..] else {
                    return None;
                };
                let step = |side: &str| i128::from(!side.starts_with('='));
                let ends = [(least, step(subjects)), (most.trim_start_matches('='), -step(most))];
                (self.all_parts(subjects.trim_start_matches('='))?, ends)
            }
        };
        let mut is_certain = true;
        let [least, most] =
            ends.map(|(text, step)| self.number(text, &mut is_certain)?.checked_add(step));
        let (least, most) = (least?, most?);
        let bound = |part: &Part| match part.ty {
            _ if part.is_length => Some(format!("{}.len = [{least}, {most}]", part.key)),
            Type::Int(_) => Some(format!("{}.range = [{least}, {most}]", part.key)),
            _ => None,
        };
        let bounds = parts.iter().map(bound).collect::<Option<_>>()?;
        Some(if is_certain { Reading::Certain(bounds) } else { Reading::Likely(bounds) })
    }

    /// A sum of products of powers, as in `-2^31` or `5 * 10^4 + 1`.
    fn number(&self, text: &str, is_certain: &mut bool) -> Option<i128> {
        let text = text.replace([' ', ','], "").replace(['×', 'x'], "*").replace('-', "+-1*");
        let mut power = |factor: &str| {
            let lost = |base: &'static str, powers: std::ops::RangeInclusive<u32>| {
                let power = factor.strip_prefix(base).filter(|power| !power.starts_with('0'))?;
                Some((base, power)).filter(|_| power.parse().is_ok_and(|n| powers.contains(&n)))
            };
            let is_usual = ["250", "255", "256"].contains(&factor);
            let lost = lost("10", 2..=18)
                .or(lost("2", 10..=64))
                .filter(|_| !self.keeps_powers && !is_usual);
            *is_certain &= lost.is_none();
            let (base, power) = lost.or(factor.split_once('^')).unwrap_or((factor, "1"));
            base.parse::<i128>().ok()?.checked_pow(power.parse().ok()?)
        };
        let mut terms = text.strip_prefix('+').unwrap_or(&text).split('+');
        terms.try_fold(0i128, |sum, term| {
            sum.checked_add(
                term.split('*')
                    .try_fold(1i128, |product, factor| product.checked_mul(power(factor)?))?,
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kit::Signature;

    fn read(keeps_powers: bool, lines: &[&str]) -> String {
        let signature = "fn f(grid: Vec<Vec<char>>, word_list: Vec<String>, k: i32, root: Option<Rc<RefCell<TreeNode>>>) -> i32";
        let signature = Signature::parse(signature).unwrap();
        let params =
            Vec::from_iter(signature.params.iter().map(|param| (param.name.clone(), param)));
        let mut reader = Reader::new(&params, keeps_powers);
        let shown = |line: &&str| match reader.read(line) {
            Reading::Certain(bounds) => bounds.join("; "),
            Reading::Likely(bounds) => format!("likely {}", bounds.join("; ")),
            Reading::Unread => "?".to_owned(),
        };
        lines.iter().map(shown).last().unwrap()
    }

    #[test]
    fn a_number_that_may_have_been_a_power_is_not_certain() {
        assert_eq!(
            read(false, &["-231 <= k <= 231 - 1"]),
            "likely k.range = [-2147483648, 2147483647]"
        );
        assert_eq!(read(false, &["1 <= k <= 5 * 104"]), "likely k.range = [1, 50000]");
        assert_eq!(read(false, &["0 < k < 1000"]), "k.range = [1, 999]");
        assert_eq!(read(true, &["104 <= k <= 10^4"]), "k.range = [104, 10000]");
    }

    #[test]
    fn only_what_a_bound_can_say_is_read() {
        for (lines, bounds) in [
            (
                &["m == grid.length", "n == grid[i].length", "1 <= m, n <= 9"][..],
                "grid.len = [1, 9]; grid.item.len = [1, 9]",
            ),
            (&["n == grid.length == grid[i].length"], "grid.square = true"),
            (&["grid[i][j] is '0' or '1'."], "grid.item.item.chars = \"01\""),
            (
                &["wordList[i] consists of only lowercase English letters."],
                "word_list.item.chars = \"a-z\"",
            ),
            (&["The number of nodes in the tree is in the range [0, 100]."], "root.len = [0, 100]"),
            (&["-5 <= Node.val <= 5"], "root.item.range = [-5, 5]"),
            (&["k == wordList.length"], "?"),
            (&["1 <= k <= wordList.length"], "?"),
            (&["k is 1 or 3"], "?"),
            (&["wordList[i] consists of English letters and digits."], "?"),
        ] {
            assert_eq!(read(true, lines), bounds, "{lines:?}");
        }
    }
}
