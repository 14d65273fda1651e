//! Splits code into the few kinds of token that are given colours.

use synoptic::TokOpt;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Token {
    Plain,
    Keyword,
    Type,
    Literal,
    Comment,
}

/// Each line's tokens. `language` is a file's extension, or the word after a Markdown fence.
pub fn highlight(code: &str, language: &str) -> Vec<Vec<(Token, String)>> {
    let lines: Vec<String> = code.lines().map(|line| line.replace('\t', "    ")).collect();
    let extension = match language {
        "rust" => "rs",
        "python" => "py",
        "javascript" => "js",
        "kotlin" => "kt",
        "c++" => "cpp",
        other => other,
    };
    let plain = |line: &String| vec![(Token::Plain, line.clone())];
    let Some(mut highlighter) = synoptic::from_extension(extension, 4) else {
        return lines.iter().map(plain).collect();
    };
    highlighter.run(&lines);
    let token = |piece| match piece {
        TokOpt::Some(text, kind) => (token_of(&kind), text),
        TokOpt::None(text) => (Token::Plain, text),
    };
    let tokens = |(index, line): (usize, &String)| {
        let tokens: Vec<_> = highlighter.line(index, line).into_iter().map(token).collect();
        // Colour is never worth a changed character.
        let is_whole = tokens.iter().flat_map(|(_, text)| text.chars()).eq(line.chars());
        if is_whole { tokens } else { plain(line) }
    };
    lines.iter().enumerate().map(tokens).collect()
}

fn token_of(kind: &str) -> Token {
    match kind {
        "keyword" => Token::Keyword,
        "struct" | "type" => Token::Type,
        "string" | "character" | "digit" | "digits" | "number" | "boolean" => Token::Literal,
        "comment" => Token::Comment,
        _ => Token::Plain,
    }
}
