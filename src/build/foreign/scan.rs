//! What a solution in another language defines, as far as its words show.

use crate::build::words::{self, words};
use crate::kit::Signature;
use crate::kit::languages::Dialect::{self, *};
use crate::kit::typed::is_same_name;

pub struct Scan<'a> {
    dialect: Dialect,
    pub words: Vec<&'a str>,
}

impl<'a> Scan<'a> {
    pub fn of(dialect: Dialect, text: &'a str) -> Self {
        let skipped = match dialect {
            Python => words::PYTHON,
            JavaScript => words::JAVASCRIPT,
            Cpp | Java | Kotlin => words::LIKE_JAVA,
        };
        Self { dialect, words: words(text, skipped) }
    }

    /// Whether it holds any of these runs of words, each written with spaces between.
    pub fn has(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| {
            let phrase = Vec::from_iter(phrase.split(' '));
            self.words.windows(phrase.len()).any(|words| words == phrase)
        })
    }

    /// Whether it is to be called. Otherwise it is a whole program, on JSON lines.
    pub fn is_called(&self, signature: &Signature) -> bool {
        let name = signature.class.as_ref().map_or(&signature.name, |class| &class.name);
        let prints = ["print", "println", "printf", "puts", "cout", "stdout", "console", "write"];
        let is_defined = self.has(&["class Solution"]) || self.spelling(name).is_some();
        signature.class.is_some() || (!self.reads_input() && (is_defined || !self.has(&prints)))
    }

    fn reads_input(&self) -> bool {
        match self.dialect {
            Python => {
                // A parameter may be called `input`.
                let calls_input = self.has(&["input"]) && !self.has(&["self input"]);
                calls_input || self.has(&["stdin", "__stdin__", "fileinput", "open (", "os . read"])
            }
            // `cin.tie(0)` only makes reading quicker, and is pasted above many a solution.
            Cpp => {
                self.words.windows(3).any(|words| words[0] == "cin" && words[2] != "tie")
                    || self.has(&[
                        "scanf",
                        "getchar",
                        "getchar_unlocked",
                        "stdin",
                        "read ( 0",
                        "STDIN_FILENO",
                    ])
            }
            Java | Kotlin => self.has(&[
                "System . in",
                "FileDescriptor . in",
                "readLine",
                "readln",
                "readlnOrNull",
            ]),
            JavaScript => {
                self.has(&["stdin", "readFileSync", "readSync", "readFile", "createReadStream"])
            }
        }
    }

    /// Whether one call could leave something for the next, although its own code is loaded afresh.
    pub fn may_keep_state(&self) -> bool {
        match self.dialect {
            Cpp => true,
            Python => self.has(&[
                "setattr",
                "builtins",
                "__builtins__",
                "modules",
                "environ",
                "getcontext",
            ]),
            Java | Kotlin => self.has(&["setProperty", "getProperties", "Thread"]),
            JavaScript => self.has(&[
                "globalThis",
                "global",
                "env",
                "Array . prototype",
                "Object . prototype",
            ]),
        }
    }

    /// How the file spells a function's name. A variable may differ from it only in its case.
    pub fn spelling(&self, name: &str) -> Option<&'a str> {
        let alike = self.words.windows(2).filter(|pair| is_same_name(pair[0], name));
        let rank = |pair: &&[&str]| {
            let is_upper = |word: &str| word.starts_with(char::is_uppercase);
            (
                is_upper(pair[0]) != is_upper(name),
                !["(", "function", "{"].contains(&pair[1]),
                pair[0].contains('_'),
            )
        };
        alike.min_by_key(rank).map(|pair| pair[0])
    }

    /// The index of each word that is directly inside classes or at the top, with those classes.
    fn members(&self) -> Vec<(usize, Vec<&'a str>)> {
        let mut open: Vec<Option<&str>> = Vec::new();
        let mut declared = None;
        let mut members = Vec::new();
        for (index, word) in self.words.iter().enumerate() {
            match *word {
                "{" => open.push(declared.take()),
                "}" => drop(open.pop()),
                ";" | "fun" => declared = None,
                "class" | "struct" | "object" => declared = self.words.get(index + 1).copied(),
                _ if open.len() < 8 => members
                    .extend(open.iter().copied().collect::<Option<_>>().map(|path| (index, path))),
                _ => {}
            }
        }
        members
    }

    /// The classes around a function's definition, outermost first.
    pub fn owner(&self, function: &str) -> Vec<&'a str> {
        let found = self.members().into_iter().filter(|(index, _)| self.words[*index] == function);
        let found = found.map(|(_, path)| path).min_by_key(|path| path.last() != Some(&"Solution"));
        let usual = Vec::from_iter(self.has(&["class Solution"]).then_some("Solution"));
        found.filter(|_| self.dialect != Python).unwrap_or(usual)
    }

    /// Whether it has a type of this name at its top level.
    pub fn defines(&self, name: &str) -> bool {
        self.members().iter().any(|(index, path)| {
            let word = |at: usize| self.words.get(at).copied().unwrap_or_default();
            // In C++, `struct ListNode* next` defines nothing.
            let has_body = self.dialect != Cpp || word(index + 1) == "{";
            path.is_empty()
                && word(*index) == name
                && ["class", "struct", "record"].contains(&word(index.wrapping_sub(1)))
                && has_body
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_called_unless_it_reads_its_input_or_only_prints() {
        let signature = Signature::parse("fn max_sum(x: i32) -> i32").unwrap();
        for (dialect, text, is_called) in [
            (Python, "def maxSum(x): return x // 2  # input()\nprint(maxSum(2))", true),
            (Python, "def maxSum(x): return x\nprint(maxSum(int(input())))", false),
            (Python, "print(3)", false),
            (Python, "def misspelt(x): return x", true),
            (
                Cpp,
                "int a = 1'000; int maxSum(int x) { cin.tie(0); } int main() { cout << 1; }",
                true,
            ),
            (Cpp, "int a = 1'000; int maxSum(int x); int main() { std::cin >> a; }", false),
            (Kotlin, "fun maxSum() {} fun main() { Scanner(System.`in`) }", false),
            (JavaScript, "const maxSum = (x) => /'/.test(`stdin`)", true),
        ] {
            assert_eq!(Scan::of(dialect, text).is_called(&signature), is_called, "{text}");
        }
    }

    #[test]
    fn a_function_is_found_by_its_own_spelling_in_its_own_class() {
        let text = "// class ListNode {}\nclass Main { void main() { is_valid_bst = isValidBST(); }
            static class Solution { boolean isValidBST() {} class TreeNode {} } } class Pair {}";
        let scan = Scan::of(Java, text);
        assert_eq!(scan.spelling("is_valid_bst"), Some("isValidBST"));
        assert_eq!(scan.owner("isValidBST"), ["Main", "Solution"]);
        assert_eq!(
            ["ListNode", "TreeNode", "Pair"].map(|name| scan.defines(name)),
            [false, false, true]
        );
    }
}
