//! Splits code into the few kinds of token that are given colours.

use synoptic::TokOpt;

use crate::report::page::{Line, Tone};

/// Each line's tokens. `language` is a file's extension, or the word after a Markdown fence.
pub fn highlight(code: &str, language: &str) -> Vec<Line> {
    let lines: Vec<String> = code.lines().map(|line| line.replace('\t', "    ")).collect();
    let extension = match language {
        "rust" => "rs",
        "python" => "py",
        "javascript" => "js",
        "kotlin" => "kt",
        "c++" => "cpp",
        other => other,
    };
    let plain = |line: &String| vec![(Tone::Plain, line.clone())];
    let Some(mut highlighter) = synoptic::from_extension(extension, 4) else {
        return lines.iter().map(plain).collect();
    };
    highlighter.run(&lines);
    let token = |piece| match piece {
        TokOpt::Some(text, kind) => (tone_of(&kind), text),
        TokOpt::None(text) => (Tone::Plain, text),
    };
    let tokens = |(index, line): (usize, &String)| {
        let tokens: Vec<_> = highlighter.line(index, line).into_iter().map(token).collect();
        // Show the line without colour if the highlighter changed any of it.
        let is_whole = tokens.iter().flat_map(|(_, text)| text.chars()).eq(line.chars());
        if is_whole { tokens } else { plain(line) }
    };
    lines.iter().enumerate().map(tokens).collect()
}

fn tone_of(kind: &str) -> Tone {
    match kind {
        "keyword" => Tone::Keyword,
        "struct" | "type" => Tone::TypeName,
        "string" | "character" | "digit" | "digits" | "number" | "boolean" => Tone::Literal,
        "comment" => Tone::Comment,
        _ => Tone::Plain,
    }
}
