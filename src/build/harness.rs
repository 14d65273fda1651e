//! The harness for Rust: a crate that is written around a solution, so that it can be called.
//!
//! A copy of the file is the crate root, so its inner attributes work. Text is added only in front
//! on line 1 and after the end, so its line numbers hold. The code that calls it is a child module,
//! which can see private functions and is not affected by the names that the file defines.

mod class;

use std::fmt::Write;
use std::ops::Range;
use std::sync::Arc;

pub(super) use class::method_at;

use super::layout::{SOURCE_FILE, beside_root};
use super::supplied_types::{self, SuppliedTypes};
use crate::kit::{Interface, Passing, Returns, Signature, SourceSet};
use crate::values::Type;

const NODES_FILE: &str = "supplied_nodes.rs";

/// How to call a file's function, as pieces of Rust.
pub struct Call {
    pub function: String,
    /// The header that the file must have, for messages.
    pub wanted: String,
    /// The type whose methods are called, in place of one function.
    pub class: Option<Arc<Interface>>,
    /// A function of the runtime that the harness calls, and that calls the file in turn.
    runner: Option<&'static str>,
    /// The definition of `Calls`, which a class's generator returns.
    recorder: Option<String>,
    /// The type of each variable that is read from an input: `a0`, `a1` and so on.
    variables: Vec<String>,
    arguments: Vec<String>,
    result_type: String,
    /// Statements that run just before and after the call.
    around: [&'static str; 2],
    reply: String,
    /// What the runtime gives each input to.
    entry: &'static str,
    uses_lists: bool,
    uses_trees: bool,
    pub(super) types: SuppliedTypes,
    /// Items of the runtime that the file may use without importing them.
    supplies: &'static str,
}

impl Call {
    pub fn solver(signature: &Signature) -> Self {
        let argument = |(index, passing)| match passing {
            Passing::Owned => format!("a{index}"),
            Passing::Shared => format!("&a{index}"),
            Passing::Mutable => format!("&mut a{index}"),
        };
        let (result_type, reply) = match &signature.returns {
            Returns::Value(typed) => (typed.rust.clone(), "result".to_owned()),
            Returns::InPlace(index) => ("()".to_owned(), format!("a{index}")),
            Returns::Both { returned, index, .. } => {
                (returned.rust.clone(), format!("(result, &a{index})"))
            }
        };
        let call = Self {
            function: signature.name.clone(),
            wanted: signature.header(),
            class: None,
            runner: None,
            recorder: None,
            variables: signature.params.iter().map(|param| param.typed.rust.clone()).collect(),
            arguments: signature
                .params
                .iter()
                .map(|param| param.passing)
                .enumerate()
                .map(argument)
                .collect(),
            result_type,
            reply,
            entry: "call",
            uses_lists: signature.mentions(&Type::LinkedList),
            uses_trees: signature.mentions(&Type::Tree),
            types: SuppliedTypes::of(signature),
            around: ["", ""],
            supplies: "",
        };
        signature.class.iter().fold(call, Self::on_class)
    }

    /// Takes an input and two answers, and replies with an `Option<String>`: why the second is wrong.
    pub fn checker(signature: &Signature) -> Self {
        let mut call = Self::solver(signature);
        let answer = &signature.answer().rust;
        for _ in ["expected", "actual"] {
            call.arguments.push(format!("a{}", call.variables.len()));
            call.variables.push(answer.clone());
        }
        let params = declared_params(signature);
        Self {
            function: "check".into(),
            wanted: format!(
                "pub fn check({params}expected: {answer}, actual: {answer}) -> Result<(), String>"
            ),
            result_type: "Result<(), String>".into(),
            reply: "result.err()".into(),
            ..call
        }
    }

    /// Takes a seed and a size, and replies with an input.
    pub fn generator(signature: &Signature) -> Self {
        let call = Self { reply: "result".into(), ..Self::solver(signature) };
        let call = signature.class.iter().fold(call, Self::recording);
        let result_type = match &call.variables[..] {
            [only] => only.clone(),
            several => format!("({})", several.join(", ")),
        };
        Self {
            function: "generate".into(),
            wanted: format!("pub fn generate(rng: &mut Rng, size: usize) -> {result_type}"),
            variables: vec!["u64".into(), "u64".into()],
            arguments: vec!["&mut runtime::rng::Rng::new(a0)".into(), "a1 as usize".into()],
            result_type,
            supplies: "rng::Rng",
            ..call
        }
    }

    /// Like a generator, but its size is the problem's own.
    pub fn sized_input(signature: &Signature) -> Self {
        let call = Self::generator(signature);
        let wanted = format!("pub fn input(rng: &mut Rng, n: usize) -> {}", call.result_type);
        Self { function: "input".into(), wanted, ..call }
    }

    /// Like a solver, but its answer follows two `u64`s: the call's work and its nanoseconds.
    pub fn measured(signature: &Signature) -> Self {
        let call = Self::solver(signature);
        let around = [
            "let meter = runtime::meter::Meter::start();",
            "std::hint::black_box(&result); let reading = meter.read();",
        ];
        Self { around, reply: format!("(reading, &({}))", call.reply), ..call }
    }

    /// Like a solver, but with what `runtime::switch` adds to its input and its answer.
    pub fn switched(signature: &Signature) -> Self {
        let entry = "|bytes, reply| runtime::switch::answer(call, bytes, reply)";
        Self { entry, ..Self::solver(signature) }
    }

    /// Takes an input and a solver's name, and replies with a recording and an answer.
    pub fn tracer(signature: &Signature) -> Self {
        let mut call = Self::solver(signature);
        let first = ["&mut trace".to_owned(), format!("&a{}", call.variables.len())];
        call.arguments.splice(..0, first);
        call.variables.push("String".into());
        let result = &call.result_type;
        let params = declared_params(signature);
        let params = params.trim_end_matches(", ");
        Self {
            function: "trace".into(),
            wanted: format!("pub fn trace(trace: &mut Trace, solver: &str, {params}) -> {result}"),
            around: [
                "let mut trace = runtime::trace::Trace::default();",
                "let recording = std::mem::take(&mut trace).into_recording();",
            ],
            reply: format!("(recording, &({}))", call.reply),
            supplies: "trace::Step, trace::Trace",
            ..call
        }
    }

    /// Takes an input, and replies with an `Option<u32>`: the first rule that it breaks.
    pub fn rules(signature: &Signature) -> Self {
        let call = Self::solver(signature);
        Self {
            function: "first_broken_rule".into(),
            wanted: String::new(),
            arguments: (0..call.variables.len()).map(|index| format!("a{index}")).collect(),
            result_type: "Option<u32>".into(),
            reply: "result".into(),
            supplies: "decode::copied",
            ..call
        }
    }

    /// Calls nothing that needs an input, but has the code that reads and writes the same types.
    pub(super) fn types_probe(&self) -> Self {
        Self {
            function: supplied_types::PROBE.into(),
            wanted: String::new(),
            class: None,
            runner: None,
            recorder: None,
            variables: Vec::new(),
            arguments: Vec::new(),
            result_type: "bool".into(),
            around: ["", ""],
            reply: "result".into(),
            entry: "call",
            types: self.types.clone(),
            ..*self
        }
    }

    /// The statements that fill its variables from `input`.
    fn reads(&self) -> String {
        let read = |(index, ty)| format!("let mut a{index}: {ty} = input.read();");
        self.variables.iter().enumerate().map(read).collect()
    }

    pub(super) fn uses_nodes(&self) -> bool {
        self.uses_lists || self.uses_trees
    }
}

/// Each parameter as the signature writes it, with a comma after it.
fn declared_params(signature: &Signature) -> String {
    signature.params.iter().map(|param| format!("{}: {}, ", param.name, param.declared)).collect()
}

#[derive(Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Form {
    /// The function is inside `impl Solution`.
    pub(super) is_method: bool,
    /// The file says `super::` at its top level, so it cannot be the crate root.
    pub(super) in_module: bool,
    /// The file brings in its own `Solution` or node type by glob, which cannot shadow another glob.
    pub(super) has_own_types: bool,
}

impl Form {
    /// A guess at what to try first. The compiler's errors correct it.
    pub(super) fn likely(text: &str) -> Self {
        let opens_impl = |line: &str| {
            line.split_once("impl")
                .is_some_and(|(before, after)| !before.contains("//") && after.contains("Solution"))
        };
        Self {
            has_own_types: false,
            is_method: text.lines().any(opens_impl),
            in_module: text.lines().any(|line| line.starts_with("use super::")),
        }
    }
}

#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct Crate {
    pub files: Vec<(String, String)>,
    /// Where the learner's text is in the root file.
    pub source: Range<usize>,
    /// The name of the generated module.
    pub module: String,
}

impl Crate {
    /// Without a call, the files are left as they are.
    pub fn new(sources: &SourceSet, call: Option<&Call>, form: Form) -> Self {
        let text = sources.main.text.as_str();
        let mut module = "__judge".to_owned();
        if text.contains(&module) {
            module += &crate::digest::Digest::of(text).to_string()[..16];
        }
        let others =
            sources.others.iter().map(|(name, file)| (beside_root(name), file.text.clone()));
        let mut files: Vec<(String, String)> = others.collect();
        let Some(call) = call else {
            files.push((SOURCE_FILE.to_owned(), text.to_owned()));
            return Self { files, source: 0..text.len(), module };
        };
        let mut root = String::from(if form.in_module {
            // The path keeps the files of its modules beside the root.
            "#![no_main] #[path = \".\"] mod solution { "
        } else {
            "#![no_main] "
        });
        let source = root.len()..root.len() + text.len();
        // A shebang is allowed only at the very start, so it becomes a comment of the same length.
        match text.strip_prefix("#!").filter(|rest| !rest.trim_start().starts_with('[')) {
            Some(rest) => root.extend(["//", rest]),
            None => root += text,
        }
        // The `const` stops an attribute at the end of the file from applying to our module.
        let _ = write!(
            root,
            "\nconst _: () = (); pub(crate) mod {module}; use self::{module}::supplied::*;"
        );
        if form.in_module {
            let _ = write!(root, " }} use solution::{module}::supplied::*;");
        }
        let folder = beside_root(&module);
        let mentions = |name: &str| sources.files().any(|file| file.text.contains(name));
        let with_nodes = call.uses_nodes() || mentions("ListNode") || mentions("TreeNode");
        let defines = |name: &str| {
            sources.files().flat_map(|file| file.text.lines()).any(|line| {
                !line.trim_start().starts_with("//") && line.contains(&format!("struct {name}"))
            })
        };
        let offers = [
            ("Solution", "pub struct Solution;"),
            ("ListNode", "pub use super::supplied_nodes::ListNode;"),
            ("TreeNode", "pub use super::supplied_nodes::TreeNode;"),
        ];
        let offers = offers.iter().take(if with_nodes { offers.len() } else { 1 });
        let supplied: String = offers
            .filter(|(name, _)| !form.has_own_types || !defines(name))
            .map(|(_, code)| *code)
            .collect();
        files.push((SOURCE_FILE.to_owned(), root));
        files.push((format!("{folder}/mod.rs"), harness(call, form, with_nodes, &supplied)));
        if with_nodes {
            files.push((format!("{folder}/{NODES_FILE}"), super::SUPPLIED_NODES.to_owned()));
        }
        let types = call.types.files().into_iter();
        files.extend(types.map(|(name, text)| (format!("{folder}/{name}"), text)));
        Self { files, source, module }
    }

    /// Gives a crate with no call an ending, which brings its own `main`.
    pub(super) fn append(&mut self, ending: &str) {
        let start = "#![no_main] ";
        self.source = self.source.start + start.len()..self.source.end + start.len();
        for (_, text) in self.files.iter_mut().filter(|(name, _)| name == SOURCE_FILE) {
            *text = format!("{start}{text}{ending}");
        }
    }
}

fn harness(call: &Call, form: Form, with_nodes: bool, supplied: &str) -> String {
    let Call { function, result_type, reply, entry, around: [before, after], supplies, .. } = call;
    let when = |needed: bool, code: &'static str| if needed { code } else { "" };
    let nodes = when(with_nodes, "mod supplied_nodes;");
    let lists =
        when(call.uses_lists, "use super::ListNode; runtime::link_list_node!(runtime, ListNode);");
    let trees =
        when(call.uses_trees, "use super::TreeNode; runtime::link_tree_node!(runtime, TreeNode);");
    let recorder = call.recorder.as_deref().unwrap_or_default();
    let uses_recorder = when(call.recorder.is_some(), "pub use super::Calls;");
    let owner = when(form.is_method, "Solution::");
    let callee = call.runner.map_or(format!("super::{owner}r#{function}"), str::to_owned);
    let (types, uses_types) = call.types.declarations();
    let reads = call.reads();
    let arguments = call.arguments.join(", ");
    // Dropping a long list or a deep tree recurses, and could overflow the stack.
    let unmoved =
        call.arguments.iter().filter_map(|argument| argument.strip_prefix('&')?.rsplit(' ').next());
    let owners = ["answer"]
        .into_iter()
        .chain(unmoved)
        .filter(|name| call.uses_nodes() && !name.contains('('));
    let forgets: String = owners
        .filter(|name| name != reply)
        .map(|name| format!("std::mem::forget({name});"))
        .collect();
    format!(
        "extern crate std;
        pub extern crate judge_runtime as runtime;
        use self::std::prelude::v1::*;
        use self::runtime::nodes::{{Rc, RefCell}};
        use self::std::{{borrow::Cow, cmp::Ordering, collections::*}};
        pub mod supplied {{ {supplied} {uses_types} {uses_recorder} pub use super::runtime::{{{supplies}}}; }}
        {nodes} {lists} {trees} {types} {recorder}
        #[unsafe(no_mangle)]
        extern \"C\" fn main() -> i32 {{ runtime::serve::serve({entry}) }}
        fn call(bytes: Vec<u8>, reply: &mut runtime::encode::Reply) {{
            let mut input = runtime::decode::Input(&bytes);
            {reads}
            drop(bytes);
            {before}
            let result: {result_type} = {callee}({arguments});
            {after}
            let answer = {reply};
            reply.write(&answer);
            {forgets}
        }}"
    )
}
