//! Calls and their answers as people write them: one array of calls, or LeetCode's two arrays of
//! names and of arguments.

use serde_json::Value as Json;
use toml::de::DeValue;

use super::Interface;
use crate::error::Diagnostic;
use crate::kit::Given;
use crate::kit::document::{Document, syntax_help};
use crate::kit::literal::{self, Literal, Written};
use crate::kit::typed::after_label;
use crate::values::{Type, Value};
use crate::words::{clipped, counted, did_you_mean, listed, shell_quoted};

const KEYS: [&str; 2] = ["calls", "args"];

type Read<T = Value> = Result<T, Diagnostic>;

pub struct Reader<'a> {
    class: &'a Interface,
    /// The file that offsets are in.
    document: Option<&'a Document>,
}

impl<'a> Reader<'a> {
    pub fn of(class: &'a Interface, given: Given<'a>) -> Self {
        let document = if let Given::Toml(document, _) = given { Some(document) } else { None };
        Self { class, document }
    }

    pub fn calls(&self, given: Given) -> Read {
        match given {
            Given::Toml(_, node) => match node.get_ref().as_table() {
                Some(table) => self.keyed(table.iter().map(|(key, node)| (&**key.get_ref(), node))),
                None => self.bare(node),
            },
            Given::Json(Json::Object(keys)) => self.keyed(keys.iter().map(|(k, v)| (&**k, v))),
            Given::Json(json) => self.bare(json),
            Given::Words(words) => {
                let typed = words.join(" ");
                let typed = after_label(&typed, "Input").unwrap_or(&typed).trim_start();
                if typed.starts_with('[') { self.pasted(typed) } else { self.pairs(words) }
            }
        }
    }

    /// What each of `calls` returns.
    pub fn answers(&self, given: Given, calls: &Value) -> Read {
        match given {
            Given::Toml(_, node) => self.answers_in(node, calls),
            Given::Json(json) => self.answers_in(json, calls),
            Given::Words(words) => match DeValue::parse(words.join(" ").trim()) {
                Ok(node) => self.answers_in(&node, calls),
                Err(_) => self.answers_in(&Json::from(words.join(" ")), calls),
            },
        }
    }

    /// `calls=...` and `args=...`, both in TOML or both in JSON.
    fn pairs(&self, words: &[String]) -> Read {
        let pair = |word: &'_ String| {
            let (key, text) = word.split_once('=').ok_or_else(|| {
                self.misshapen(&format!("`{}` is not a name=value pair", clipped(word, 60)))
            })?;
            Ok((key.trim().to_owned(), text.trim().to_owned()))
        };
        let pairs = words.iter().map(pair).collect::<Read<Vec<_>>>()?;
        let keys = || pairs.iter().map(|(key, _)| key.as_str());
        let texts = || pairs.iter().map(|(_, text)| text.as_str());
        let json: Result<Vec<Json>, _> = texts().map(serde_json::from_str).collect();
        match (texts().map(DeValue::parse).collect::<Result<Vec<_>, _>>(), json) {
            (Ok(nodes), _) => self.keyed(keys().zip(&nodes)),
            (_, Ok(values)) => self.keyed(keys().zip(&values)),
            (Err(error), _) => {
                let typed = words.join(" ");
                let unread = self.misshapen(&format!("cannot read `{}`", clipped(&typed, 60)));
                Err(syntax_help(&typed, error.message()).into_iter().fold(unread, Diagnostic::help))
            }
        }
    }

    fn keyed<'l, L: Literal + 'l>(&self, pairs: impl Iterator<Item = (&'l str, &'l L)>) -> Read {
        let mut values = [None; 2];
        for (key, value) in pairs {
            let Some(index) = KEYS.iter().position(|known| *known == key) else {
                return Err(self.misshapen(&format!("an input has no `{}`", clipped(key, 60))));
            };
            if values[index].replace(value).is_some() {
                return Err(Diagnostic::new(format!("`{key}` is given twice")));
            }
        }
        match values {
            [Some(names), Some(arguments)] => self.parallel(names, arguments),
            [Some(calls), None] => self.bare(calls),
            [None, _] => Err(self.misshapen("no value is given for `calls`")),
        }
    }

    /// An array of calls, a pair of LeetCode's arrays, or the text of either.
    fn bare<L: Literal>(&self, value: &L) -> Read {
        let starts_with_a_name = |list: &L| match list.written() {
            Written::Array([first, ..]) => matches!(first.written(), Written::Str(_)),
            _ => false,
        };
        match value.written() {
            Written::Str(text) => self.pasted(text),
            Written::Array([names, arguments])
                if matches!(arguments.written(), Written::Array([_, ..]))
                    && !starts_with_a_name(arguments) =>
            {
                self.parallel(names, arguments)
            }
            Written::Array(calls) => self.sequence(calls.iter().map(|call| match call.written() {
                Written::Array([name, arguments @ ..]) => Ok((name, arguments)),
                _ => {
                    let message = "each call must be an array: a method's name, then its arguments";
                    Err(self.at(call, self.misshapen(message)))
                }
            })),
            _ => Err(self.misshapen("`calls` must be an array")),
        }
    }

    /// One array or two, as LeetCode shows them.
    fn pasted(&self, text: &str) -> Read {
        let values = serde_json::Deserializer::from_str(text).into_iter::<Json>();
        match values.collect::<Result<Vec<_>, _>>().as_deref() {
            Ok([calls @ Json::Array(_)]) => self.bare(calls),
            Ok([names, arguments]) => self.parallel(names, arguments),
            Ok([]) => Err(self.misshapen("no input is given")),
            Ok(_) => Err(self.misshapen("the calls must be one array, or two")),
            Err(error) => Err(self.misshapen(&format!("cannot read the calls as JSON: {error}"))),
        }
    }

    fn parallel<L: Literal>(&self, names: &L, arguments: &L) -> Read {
        let help =
            "`calls` lists the methods' names, and `args` has an array of arguments for each";
        let (Written::Array(names), Written::Array(lists)) = (names.written(), arguments.written())
        else {
            return Err(Diagnostic::new("`calls` and `args` must both be arrays").help(help));
        };
        if names.len() != lists.len() {
            let [names, lists] = [counted(names.len(), "name"), counted(lists.len(), "array")];
            let message = format!("`calls` has {names}, but `args` has {lists}");
            return Err(Diagnostic::new(message).help(help));
        }
        self.sequence(names.iter().zip(lists).map(|(name, list)| match list.written() {
            Written::Array(arguments) => Ok((name, arguments)),
            _ => Err(self.at(list, Diagnostic::new("each of `args` must be an array").help(help))),
        }))
    }

    fn sequence<'l, L: Literal + 'l>(
        &self,
        calls: impl Iterator<Item = Read<(&'l L, &'l [L])>>,
    ) -> Read {
        let read = calls.enumerate().map(|(index, call)| {
            let (name, arguments) = call?;
            let call = self.call(name, arguments, index == 0);
            call.map_err(|error| self.at(name, error.prefixed(&format!("in call {},", index + 1))))
        });
        match read.collect::<Read<Vec<_>>>()? {
            calls if calls.is_empty() => Err(self.misshapen("there are no calls")),
            calls => Ok(Value::List(calls)),
        }
    }

    fn call<L: Literal>(&self, name: &L, arguments: &[L], is_first: bool) -> Read {
        let class = self.class;
        let Written::Str(name) = name.written() else {
            return Err(self.misshapen("the method's name must be a string"));
        };
        let index = class.index_of(name).ok_or_else(|| {
            let help = did_you_mean(name, class.names())
                .unwrap_or_else(|| format!("the methods are {}", listed(class.names(), "and")));
            let name = clipped(name, 60);
            Diagnostic::new(format!("`{}` has no method `{name}`", class.name)).help(help)
        })?;
        let method = &class.methods[index];
        if is_first != (index == 0) {
            let is = if is_first { "is not" } else { "is" };
            let help = format!("call `{}` first, and only then", class.methods[0].name);
            return Err(Diagnostic::new(format!("`{name}` {is} the constructor")).help(help));
        }
        if arguments.len() != method.params.len() {
            let takes = counted(method.params.len(), "argument");
            let message = format!("`{name}` takes {takes}, but is given {}", arguments.len());
            return Err(Diagnostic::new(message).help(format!("the method is `{method}`")));
        }
        let values = method.params.iter().zip(arguments).map(|(param, argument)| {
            literal::read(&param.typed.ty, argument)
                .map_err(|wrong| wrong.about(&format!("{}.{}", method.name, param.name)))
        });
        Ok(Value::tagged(index, Value::List(values.collect::<Read<_>>()?)))
    }

    fn answers_in<L: Literal>(&self, written: &L, calls: &Value) -> Read {
        let help =
            "give one for each call, with {} for the constructor and where nothing is returned";
        let answers = match written.written() {
            Written::Array(answers) => Ok(answers),
            Written::Str(text) => match serde_json::from_str(text) {
                Ok(json @ Json::Array(_)) => return self.answers_in(&json, calls),
                _ => Err(()),
            },
            _ => Err(()),
        };
        let answers = answers
            .map_err(|()| Diagnostic::new("`expected` must be an array of answers").help(help))?;
        let calls = calls.items();
        if answers.len() != calls.len() {
            let [answers, calls] = [counted(answers.len(), "answer"), counted(calls.len(), "call")];
            return Err(Diagnostic::new(format!("`expected` has {answers} for {calls}")).help(help));
        }
        let read = calls.iter().zip(answers).enumerate().map(|(index, (call, answer))| {
            let method = &self.class.methods[call.tag()];
            let value = match (&method.answer().ty, answer.written()) {
                (ty, Written::Nothing) if *ty == Type::UNIT => Ok(Value::List(Vec::new())),
                (ty, _) if *ty == Type::UNIT => {
                    Err(Diagnostic::new("`expected` must be {}, as there is no answer").help(help))
                }
                (ty, _) => literal::read(ty, answer).map_err(|wrong| wrong.about("expected")),
            };
            let which = || format!("for call {}, to `{}`,", index + 1, method.name);
            let value = value.map_err(|error| self.at(answer, error.prefixed(&which())))?;
            Ok(Value::tagged(call.tag(), value))
        });
        read.collect::<Read<_>>().map(Value::List)
    }

    fn at(&self, value: &impl Literal, error: Diagnostic) -> Diagnostic {
        error.maybe_at(self.document.zip(value.offset()).map(|(document, at)| document.place(at)))
    }

    fn misshapen(&self, message: &str) -> Diagnostic {
        let [toml, words] = self.class.sample_input();
        let sample = if self.document.is_some() { format!("`input = {toml}`") } else { words };
        Diagnostic::new(message).help(format!("write the calls as in {sample}"))
    }
}

impl Interface {
    /// As a case file has them: each is its method's name, then its arguments.
    pub fn written_calls(&self, calls: &Value) -> Value {
        let call = |call: &Value| {
            let name = Value::Str(self.methods[call.tag()].name.clone());
            Value::List([&[name], call.payload().items()].concat())
        };
        Value::List(calls.items().iter().map(call).collect())
    }

    pub fn written_answers(&self, answers: &Value) -> Value {
        let answer = |answer: &Value| match self.returns_a_value(answer) {
            true => answer.payload().clone(),
            false => Value::None,
        };
        Value::List(answers.items().iter().map(answer).collect())
    }

    /// The calls as an argument for a command, unless they are too long to be of use.
    pub fn for_shell(&self, calls: &Value) -> Option<String> {
        let pair = (calls.weight() < 2000).then(|| self.written_calls(calls).to_toml())?;
        Some(shell_quoted(&format!("calls={pair}"))).filter(|pair| pair.len() < 2000)
    }

    /// The form of an input, in a case file and on the command line.
    pub fn sample_input(&self) -> [String; 2] {
        let calls = self.methods.iter().take(2).map(|method| {
            let arguments = method.names().map(|name| format!(", {}", name.to_uppercase()));
            format!("[\"{}\"{}]", method.name, String::from_iter(arguments))
        });
        let calls = Vec::from_iter(calls).join(", ");
        [format!("{{ calls = [{calls}] }}"), format!("'calls=[{calls}]'")]
    }
}
