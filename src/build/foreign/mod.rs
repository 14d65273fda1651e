//! The harnesses for solutions in LeetCode's form. Each is a source file in its language's folder,
//! and talks to `judge` as Rust's does: see `runtime::channel`.
//!
//! The harness for C++ is given the code that makes the call. The others are given arguments: the
//! solution's file, `function` or `class`, the class that has the methods or `-`, and how many
//! methods there are. Each method then has its name, the shape of its parameters, whether what it
//! returns counts, the index of a parameter that it changes or -1, and the shape of its answer.

mod cpp;
mod scan;

use scan::Scan;

use super::CompileError;
use super::errors::error_at;
use super::words::offset;
use crate::kit::languages::Dialect::{self, *};
use crate::kit::languages::camel_case;
use crate::kit::{Returns, Signature, Source};
use crate::values::{FloatType, Type};
use crate::words::nearest;

pub(super) const JVM_FILE: &str = "JudgeMain.java";
const CPP_CALL: &str = "judge_call.inc";
const JAVA_IMPORTS: &str = "import java.util.*; import java.util.function.*; import java.util.stream.*; import java.math.*; ";
const KOTLIN_IMPORTS: &str = "import java.util.*; import kotlin.math.*; ";
/// `java.util.*` hides this one.
const KOTLIN_DEQUE: &str = "import kotlin.collections.ArrayDeque; ";

/// A name, and the text.
type File = (&'static str, &'static str);

macro_rules! file {
    ($folder:literal / $name:literal) => {
        ($name, include_str!(concat!($folder, "/", $name)))
    };
}

/// The harness, and then the types that are supplied to a solution that does not define them.
fn own_files(dialect: Dialect) -> (File, &'static [File]) {
    const JVM: File = file!("java" / "JudgeMain.java");
    match dialect {
        Python => (file!("python" / "judge_main.py"), &[]),
        JavaScript => (file!("javascript" / "judge_main.cjs"), &[]),
        Cpp => (
            file!("cpp" / "judge_main.cpp"),
            &[file!("cpp" / "ListNode.hpp"), file!("cpp" / "TreeNode.hpp")],
        ),
        Java => (
            JVM,
            &[
                file!("java" / "ListNode.java"),
                file!("java" / "TreeNode.java"),
                file!("java" / "Pair.java"),
            ],
        ),
        Kotlin => (JVM, &[file!("kotlin" / "ListNode.kt"), file!("kotlin" / "TreeNode.kt")]),
    }
}

/// A solution in another language that is to be called, and not run as a whole program.
#[derive(Clone, Copy)]
pub struct Foreign<'a> {
    pub dialect: Dialect,
    pub signature: &'a Signature,
}

/// What to build in place of a solution's file, and how to start it.
pub(super) struct Harness {
    pub text: String,
    pub others: Vec<(String, String)>,
    pub launch: Launch,
}

#[derive(Debug, Clone, serde::Serialize)]
pub struct Launch {
    /// The harness's own file.
    entry: &'static str,
    arguments: Vec<String>,
}

impl Launch {
    /// The language's `run` command, changed to start the harness.
    pub(super) fn command(&self, run: &[String]) -> Vec<String> {
        let mut words = run.to_vec();
        if self.entry == JVM_FILE {
            if let Some(at) = words.iter().position(|word| word == "-jar") {
                let path = format!("{{folder}}:{}", words.get(at + 1).map_or("", String::as_str));
                words.splice(at.., ["-cp".to_owned(), path, "{main_class}".to_owned()]);
            }
            // Without this, Java cannot use a file descriptor by its number.
            words.insert(1, "--add-opens=java.base/java.io=ALL-UNNAMED".to_owned());
        }
        let started = words
            .iter()
            .map(|word| word.replace("{source}", self.entry).replace("{main_class}", "JudgeMain"));
        started.chain(self.arguments.iter().cloned()).collect()
    }
}

impl Foreign<'_> {
    pub fn suits(self, source: &Source) -> bool {
        Scan::of(self.dialect, &source.text).is_called(self.signature)
    }

    pub fn may_keep_state(self, source: &Source) -> bool {
        Scan::of(self.dialect, &source.text).may_keep_state()
    }

    pub fn wanted(self) -> String {
        format!("the problem asks for:\n{}", self.dialect.wanted(self.signature))
    }

    /// What to call the solution's file, which as a whole program would be called `usual`.
    pub(super) fn file_name(self, usual: &str) -> String {
        match self.dialect {
            // The harness includes it, so it must not be compiled by itself too.
            Cpp => "solution.inc".to_owned(),
            JavaScript => "solution.js".to_owned(),
            _ => usual.to_owned(),
        }
    }

    /// `file` is the name that the solution will have.
    pub(super) fn harness(self, source: &Source, file: &str) -> Result<Harness, Box<CompileError>> {
        let Self { dialect, signature } = self;
        let text = source.text.replace('\u{a0}', " ");
        let scan = Scan::of(dialect, &text);
        let methods = signature.methods();
        let mut names = Vec::from_iter(methods.iter().map(|method| method.name.as_str()));
        names[0] = signature.class.as_ref().map_or(names[0], |class| &class.name);
        let spelled =
            |name: &str| scan.spelling(name).ok_or_else(|| Box::new(self.lacks(source, name)));
        let names = names.into_iter().map(spelled).collect::<Result<Vec<_>, _>>()?;
        let owner = if signature.class.is_some() { vec![names[0]] } else { scan.owner(names[0]) };
        let ((entry, harness), types) = own_files(dialect);
        let is_needed = |(name, _): &&File| {
            let name = name.split('.').next().unwrap_or_default();
            (name != "Pair" || scan.has(&[name])) && !scan.defines(name)
        };
        let types = Vec::from_iter(types.iter().filter(is_needed).copied());
        let mut others = Vec::from_iter(
            types
                .iter()
                .chain([&(entry, harness)])
                .map(|(name, text)| ((*name).to_owned(), (*text).to_owned())),
        );
        if dialect == Cpp {
            let included = types.iter().map(|(name, _)| *name).chain([file]);
            let includes = String::from_iter(included.map(|name| format!("#include \"{name}\"\n")));
            others.push((
                CPP_CALL.to_owned(),
                includes + &cpp::answer(signature, &owner.join("::"), &names),
            ));
        }
        let owner = match (dialect, owner.join("$")) {
            (Kotlin, top) if top.is_empty() => "SolutionKt".to_owned(),
            (_, top) if top.is_empty() => "-".to_owned(),
            (_, owner) => owner,
        };
        let kind = if signature.class.is_some() { "class" } else { "function" };
        let mut arguments =
            vec![file.to_owned(), kind.to_owned(), owner, methods.len().to_string()];
        methods
            .iter()
            .zip(&names)
            .for_each(|(method, name)| describe(method, name, &mut arguments));
        Ok(Harness {
            text: self.adapted(&text, &scan),
            others,
            launch: Launch { entry, arguments },
        })
    }

    /// The solution, with what LeetCode imports and without what would hide it from the harness.
    /// Every line keeps its number.
    fn adapted(self, text: &str, scan: &Scan) -> String {
        let hides = |line: &str| match self.dialect {
            Java | Kotlin => line
                .starts_with("package ")
                .then(|| line.find(';').map_or(line.len(), |end| end + 1)),
            JavaScript => ["export default ", "export "]
                .into_iter()
                .find(|start| line.starts_with(start))
                .map(str::len),
            Python | Cpp => None,
        };
        let lines = text.split('\n').map(|line| match hides(line) {
            Some(end) => " ".repeat(end) + &line[end..],
            None => line.to_owned(),
        });
        let javas_deque = [
            "poll",
            "offer",
            "peek",
            "push",
            "pop",
            "Deque",
            "Queue",
            "java",
            "pollFirst",
            "pollLast",
            "peekFirst",
            "peekLast",
            "offerLast",
            "collections . ArrayDeque",
        ];
        let imports: &[&str] = match self.dialect {
            Java => &[JAVA_IMPORTS],
            Kotlin if scan.has(&javas_deque) => &[KOTLIN_IMPORTS],
            Kotlin => &[KOTLIN_IMPORTS, KOTLIN_DEQUE],
            _ => &[],
        };
        imports.concat() + &Vec::from_iter(lines).join("\n")
    }

    fn lacks(self, source: &Source, name: &str) -> CompileError {
        let name =
            if name.starts_with(char::is_uppercase) { name.to_owned() } else { camel_case(name) };
        let words = Scan::of(self.dialect, &source.text).words;
        let Some(near) = nearest(&name, words.iter().copied()) else {
            return error_at(&format!("there is no `{name}`"), source, 0..0, Some(self.wanted()));
        };
        let start = offset(&source.text, near);
        let summary = format!("there is no `{name}`; is `{near}` a misspelling of it?");
        error_at(&summary, source, start..start + near.len(), Some(self.wanted()))
    }

    /// What a compiler printed, without what was added to the solution.
    pub(super) fn scrubbed(printed: &str) -> String {
        let is_trail = |line: &&str| {
            line.starts_with("In file included from")
                || line.trim_start().starts_with("from judge_")
        };
        let text = Vec::from_iter(printed.lines().filter(|line| !is_trail(line))).join("\n");
        [JAVA_IMPORTS, KOTLIN_IMPORTS, KOTLIN_DEQUE]
            .iter()
            .fold(text, |text, added| text.replace(added, ""))
    }

    /// The error to show if the first one is in the call, and not in the solution.
    pub(super) fn wrong_signature(
        self,
        error: &CompileError,
        source: &Source,
    ) -> Option<CompileError> {
        let (_, cause) = error.summary.strip_prefix("judge_")?.split_once("error: ")?;
        let scan = Scan::of(self.dialect, &source.text);
        let name = scan.spelling(
            self.signature.class.as_ref().map_or(&self.signature.name, |class| &class.name),
        )?;
        let start = offset(&source.text, name);
        let summary = format!("`{name}` cannot be called as the problem asks: {cause}");
        Some(error_at(&summary, source, start..start + name.len(), Some(self.wanted())))
    }
}

fn describe(method: &Signature, name: &str, words: &mut Vec<String>) {
    let (returns, changed) = match method.returns {
        Returns::Value(ref typed) => (typed.ty != Type::UNIT, -1),
        Returns::InPlace(index) => (false, index as isize),
        Returns::Both { index, .. } => (true, index as isize),
    };
    words.push(name.to_owned());
    shape(&method.input, words);
    words.extend([returns.to_string(), changed.to_string()]);
    shape(&method.answer().ty, words);
}

/// A letter and a size, and then the shape of each part.
fn shape(ty: &Type, words: &mut Vec<String>) {
    let one = std::slice::from_ref;
    let (kind, size, parts): (char, usize, &[Type]) = match ty {
        Type::Int(int) => (if int.signed { 'i' } else { 'u' }, int.bytes, &[]),
        Type::Float(float) => ('f', if *float == FloatType::F32 { 4 } else { 8 }, &[]),
        Type::Bool => ('b', 1, &[]),
        Type::Char => ('c', 0, &[]),
        Type::Str => ('s', 0, &[]),
        Type::List(item) => ('L', 1, one(item)),
        Type::Array(item, len) => ('A', *len, one(item)),
        Type::Option(inner) => ('O', 1, one(inner)),
        Type::Tuple(fields) => ('T', fields.len(), fields),
        Type::LinkedList => ('N', 0, &[]),
        Type::Tree => ('R', 0, &[]),
        Type::Calls(_) | Type::Keyed(_) | Type::Named(_) => unreachable!("no dialect has these"),
    };
    words.push(format!("{kind}{size}"));
    parts.iter().for_each(|part| shape(part, words));
}
