//! Splits code into the few kinds of token that are given colours.

use crate::build::words::{self, Skipped};
use crate::report::page::{Line, Tone};

const RUST: &str = "as async await break const continue crate dyn else enum extern fn for if impl in \
    let loop match mod move mut pub ref return self static struct super trait type unsafe use where while";
const PYTHON: &str = "and as assert async await break class continue def del elif else except finally \
    for from global if import in is lambda nonlocal not or pass raise return try while with yield";
const C_AND_CPP: &str = "auto break case catch class const constexpr continue default delete do else \
    enum extern for goto if inline namespace new operator private protected public return sizeof \
    static struct switch template this throw try typedef typename union using virtual while";
const JAVA: &str = "abstract break case catch class continue default do else enum extends final finally \
    for if implements import instanceof interface new package private protected public record return \
    static super switch this throw throws try var while";
const JAVASCRIPT: &str = "async await break case catch class const continue default delete do else \
    export extends finally for function if import in instanceof let new of return static super switch \
    this throw try typeof var while yield";
const KOTLIN: &str = "as break catch class companion continue data do else enum finally for fun if \
    import in interface is object override package private return super this throw try val var when while";

const RUST_TYPES: &str =
    "bool char str f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize";
const C_TYPES: &str =
    "bool boolean byte char double float int long short signed size_t unsigned void";
const CONSTANTS: [&str; 7] = ["true", "false", "True", "False", "null", "nullptr", "undefined"];

struct Syntax {
    skipped: Skipped,
    keywords: &'static str,
    /// Those that do not start with a capital.
    types: &'static str,
}

impl Syntax {
    fn of(language: &str) -> Option<Self> {
        let (skipped, keywords, types) = match language {
            "rs" | "rust" => (words::RUST, RUST, RUST_TYPES),
            "py" | "python" => (words::PYTHON, PYTHON, ""),
            "c" | "h" | "C" | "cpp" | "cc" | "cxx" | "c++" | "hpp" => {
                (words::LIKE_JAVA, C_AND_CPP, C_TYPES)
            }
            "java" => (words::LIKE_JAVA, JAVA, C_TYPES),
            "js" | "mjs" | "cjs" | "javascript" => (words::JAVASCRIPT, JAVASCRIPT, ""),
            "kt" | "kotlin" => (words::LIKE_JAVA, KOTLIN, ""),
            _ => return None,
        };
        Some(Self { skipped, keywords, types })
    }

    /// The pieces make up the whole of `code`.
    fn pieces<'a>(&self, mut code: &'a str) -> Vec<(Tone, &'a str)> {
        let mut pieces = Vec::new();
        while !code.is_empty() {
            let token = words::tokens(code, self.skipped).next();
            let start = token.map_or(code.len(), |token| words::offset(code, token));
            let (gap, rest) = code.split_at(start);
            // Only space and comments lie between tokens.
            let (space, gap) = gap.split_at(gap.len() - gap.trim_start().len());
            let (comments, more_space) = gap.split_at(gap.trim_end().len());
            let token = character(rest).or(token).unwrap_or_default();
            pieces.extend([
                (Tone::Plain, space),
                (Tone::Comment, comments),
                (Tone::Plain, more_space),
                (self.tone(token), token),
            ]);
            code = &rest[token.len()..];
        }
        pieces
    }

    fn tone(&self, token: &str) -> Tone {
        let is_among = |list: &str| list.split(' ').any(|word| word == token);
        let is_quoted = token.len() > 1 && token.contains(['"', '\'', '`']);
        if is_quoted || token.starts_with(char::is_numeric) || CONSTANTS.contains(&token) {
            Tone::Literal
        } else if is_among(self.keywords) {
            Tone::Keyword
        } else if is_among(self.types) || token.starts_with(char::is_uppercase) {
            Tone::TypeName
        } else {
            Tone::Plain
        }
    }
}

/// The character literal that `code` starts with. The scan leaves Rust's alone, as it does lifetimes.
fn character(code: &str) -> Option<&str> {
    let inside = code.strip_prefix('\'')?;
    let inside = inside.strip_prefix('\\').unwrap_or(inside);
    let rest = inside.strip_prefix(|c| c != '\n')?.strip_prefix('\'')?;
    Some(&code[..code.len() - rest.len()])
}

/// Each line's tokens. `language` is a file's extension, or the word after a Markdown fence.
pub fn highlight(code: &str, language: &str) -> Vec<Line> {
    let code: String = code.lines().map(|line| line.replace('\t', "    ") + "\n").collect();
    let pieces = match Syntax::of(language) {
        Some(syntax) => syntax.pieces(&code),
        None => vec![(Tone::Plain, code.as_str())],
    };
    let (mut lines, mut line) = (Vec::new(), Line::new());
    for (tone, piece) in pieces {
        for (index, text) in piece.split('\n').enumerate() {
            if index > 0 {
                lines.push(std::mem::take(&mut line));
            }
            match line.last_mut() {
                _ if text.is_empty() => {}
                Some((last, so_far)) if *last == tone => so_far.push_str(text),
                _ => line.push((tone, text.to_owned())),
            }
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each coloured piece as `Tone(text)`.
    fn shown(code: &str, language: &str) -> String {
        let piece = |(tone, text): &(Tone, String)| match tone {
            Tone::Plain => text.clone(),
            _ => format!("{tone:?}({text})"),
        };
        let line = |line: &Line| line.iter().map(piece).collect::<String>();
        Vec::from_iter(highlight(code, language).iter().map(line)).join("\n")
    }

    #[test]
    fn each_kind_of_token_has_its_tone() {
        assert_eq!(
            shown(
                "fn f<'a>(s: &'a str) -> Vec<char> { // if\n\n\t['\\n', 'é', \"// \\\" fn\", 10] }",
                "rs"
            ),
            "Keyword(fn) f<'a>(s: &'a TypeName(str)) -> TypeName(Vec)<TypeName(char)> { Comment(// if)\n\n    \
             [Literal('\\n'), Literal('é'), Literal(\"// \\\" fn\"), Literal(10)] }"
        );
        assert_eq!(shown("/* a\nb */ int", "java"), "Comment(/* a)\nComment(b */) TypeName(int)");
        assert_eq!(shown("if a // 2: # b", "python"), "Keyword(if) a // Literal(2): Comment(# b)");
        assert_eq!(shown("if 2", "text"), "if 2");
    }

    proptest::proptest! {
        #[test]
        fn no_text_is_lost(pieces in proptest::collection::vec(0..14usize, 0..30)) {
            let marks = ["'", "\"", "`", "\\", "/", "*", "#", "r", "é", "1", " ", "\n", "\r", "fn"];
            let code: String = pieces.into_iter().map(|index| marks[index]).collect();
            for language in ["rs", "py", "cpp", "js", "text"] {
                let text = |line: Line| line.into_iter().map(|(_, text)| text).collect::<String>();
                let lines = Vec::from_iter(highlight(&code, language).into_iter().map(text));
                assert_eq!(lines, Vec::from_iter(code.lines()));
            }
        }
    }
}
