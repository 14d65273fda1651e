//! A function or a class as LeetCode would write it in each of five languages.

use super::Language;
use crate::kit::{Param, Passing, Returns, Signature};
use crate::values::{FloatType, Type};
use crate::words::capitalised;

/// Words that are fine as a name in Rust, but not in all of these languages.
const RESERVED: [&str; 14] = [
    "char", "class", "def", "default", "double", "float", "from", "int", "is", "long", "new",
    "object", "short", "var",
];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Dialect {
    Python,
    Cpp,
    Java,
    JavaScript,
    Kotlin,
}
use Dialect::*;

impl Dialect {
    /// Absent unless the language has a harness, and that can pass every type in the signature.
    pub fn of(language: &Language, signature: &Signature) -> Option<Self> {
        let is_too_rich = |ty: &Type| match ty {
            Type::Int(int) => int.bytes > 8,
            other => matches!(other, Type::Keyed(_) | Type::Named(_)),
        };
        let is_plain =
            ![&signature.input, &signature.answer().ty].iter().any(|ty| ty.contains(&is_too_rich));
        let all = [
            ("python", Python),
            ("cpp", Cpp),
            ("java", Java),
            ("javascript", JavaScript),
            ("kotlin", Kotlin),
        ];
        all.into_iter().find(|(id, _)| is_plain && language.id == *id).map(|(_, dialect)| dialect)
    }

    pub fn spelled(self, ty: &Type) -> String {
        let pick = |names: [&str; 5]| names[self as usize].to_owned();
        let each =
            |types: &[Type]| Vec::from_iter(types.iter().map(|ty| self.spelled(ty))).join(", ");
        match (self, ty) {
            (_, Type::Tuple(none)) if none.is_empty() => {
                pick(["None", "void", "void", "void", "Unit"])
            }
            (Cpp, Type::Int(int)) => match (int.signed, int.bytes) {
                (true, 4) => "int".to_owned(),
                (true, 8) => "long long".to_owned(),
                (signed, bytes) => format!("{}int{}_t", if signed { "" } else { "u" }, 8 * bytes),
            },
            (_, Type::Int(int)) if int.max() > i32::MAX as u128 => {
                pick(["int", "", "long", "number", "Long"])
            }
            (_, Type::Int(_)) => pick(["int", "", "int", "number", "Int"]),
            (Cpp, Type::Float(FloatType::F32)) => "float".to_owned(),
            (_, Type::Float(_)) => pick(["float", "double", "double", "number", "Double"]),
            (_, Type::Bool) => pick(["bool", "bool", "boolean", "boolean", "Boolean"]),
            (_, Type::Char) => pick(["str", "char", "char", "character", "Char"]),
            (_, Type::Str) => pick(["str", "string", "String", "string", "String"]),
            (_, Type::LinkedList | Type::Tree) => {
                let node = if *ty == Type::Tree { "TreeNode" } else { "ListNode" };
                pick(["Optional[@]", "@*", "@", "@", "@?"]).replace('@', node)
            }
            (Java, Type::Option(inner)) => match self.spelled(inner).as_str() {
                "int" => "Integer".to_owned(),
                "char" => "Character".to_owned(),
                other if other.ends_with(']') => other.to_owned(),
                other => capitalised(other),
            },
            (_, Type::Option(inner)) => pick(["Optional[@]", "optional<@>", "", "?@", "@?"])
                .replace('@', &self.spelled(inner)),
            (Cpp, Type::Tuple(two)) if two.len() == 2 => format!("pair<{}>", each(two)),
            (_, Type::Tuple(fields)) => {
                pick(["Tuple[@]", "tuple<@>", "Object[]", "[@]", "List<Any?>"])
                    .replace('@', &each(fields))
            }
            (Cpp, Type::Array(item, len)) => format!("array<{}, {len}>", self.spelled(item)),
            (Kotlin, Type::List(item) | Type::Array(item, _))
                if matches!(**item, Type::Int(_) | Type::Float(_) | Type::Bool | Type::Char) =>
            {
                format!("{}Array", self.spelled(item))
            }
            (_, Type::List(item) | Type::Array(item, _)) => {
                pick(["List[@]", "vector<@>", "@[]", "@[]", "Array<@>"])
                    .replace('@', &self.spelled(item))
            }
            (_, Type::Calls(_) | Type::Keyed(_) | Type::Named(_)) => String::new(),
        }
    }

    /// `class` is the name of the class that it belongs to, if it is not `Solution`'s.
    fn header(self, method: &Signature, class: Option<&str>, is_constructor: bool) -> String {
        let param = |param: &Param| {
            let (name, ty) = (camel_case(&param.name), self.spelled(&param.typed.ty));
            let name = if RESERVED.contains(&name.as_str()) { name + "_" } else { name };
            match self {
                Python | Kotlin => format!("{name}: {ty}"),
                Cpp if ty.starts_with("vector") || param.passing == Passing::Mutable => {
                    format!("{ty}& {name}")
                }
                Cpp | Java => format!("{ty} {name}"),
                JavaScript => name,
            }
        };
        let own = (self == Python).then(|| "self".to_owned());
        let params =
            Vec::from_iter(own.into_iter().chain(method.params.iter().map(param))).join(", ");
        let name = camel_case(&method.name);
        let returned = self.spelled(returned(method));
        match (self, class, is_constructor) {
            (Python, _, true) => format!("def __init__({params}):"),
            (Python, ..) => format!("def {name}({params}) -> {returned}:"),
            (Cpp, Some(class), true) => format!("{class}({params})"),
            (Cpp, ..) => format!("{returned} {name}({params})"),
            (Java, Some(class), true) => format!("public {class}({params})"),
            (Java, ..) => format!("public {returned} {name}({params})"),
            (JavaScript, Some(class), true) => format!("var {class} = function({params})"),
            (JavaScript, Some(class), _) => {
                format!("{class}.prototype.{name} = function({params})")
            }
            (JavaScript, ..) => format!("var {name} = function({params})"),
            (Kotlin, Some(class), true) => format!("class {class}({params})"),
            (Kotlin, ..) => format!("fun {name}({params}): {returned}"),
        }
    }

    /// Each method with its header. A class's constructor is first.
    fn headers(self, signature: &Signature) -> Vec<(&Signature, String)> {
        let Some(class) = &signature.class else {
            return vec![(signature, self.header(signature, None, false))];
        };
        let header = |(index, method)| (method, self.header(method, Some(&class.name), index == 0));
        class.methods.iter().enumerate().map(header).collect()
    }

    /// What a solution must have, a header to a line.
    pub fn wanted(self, signature: &Signature) -> String {
        Vec::from_iter(self.headers(signature).into_iter().map(|(_, header)| header)).join("\n")
    }

    /// A solution that compiles and fails.
    pub fn starter(self, signature: &Signature) -> String {
        let class = signature.class.as_ref().map(|class| class.name.as_str());
        let mut headers = self.headers(signature);
        let opening = match (self, class.unwrap_or("Solution")) {
            (Kotlin, _) if class.is_some() => format!("{} {{\n", headers.remove(0).1),
            (Python, name) => format!("class {name}:\n"),
            (Cpp, name) => format!("class {name} {{\npublic:\n"),
            (Java | Kotlin, name) => format!("class {name} {{\n"),
            (JavaScript, _) => String::new(),
        };
        let method = |(method, header): (&Signature, String)| match self {
            Python => format!("    {header}\n        raise NotImplementedError\n"),
            Cpp => format!(
                "    {header} {{\n        throw logic_error(\"not written yet\");\n    }}\n"
            ),
            Java => format!(
                "    {header} {{\n        throw new UnsupportedOperationException(\"not written yet\");\n    }}\n"
            ),
            Kotlin => format!("    {header} {{\n        TODO()\n    }}\n"),
            JavaScript => {
                let param = |one: &Param| {
                    format!(
                        " * @param {{{}}} {}\n",
                        self.spelled(&one.typed.ty),
                        camel_case(&one.name)
                    )
                };
                let params = String::from_iter(method.params.iter().map(param));
                let returned = self.spelled(returned(method));
                format!(
                    "/**\n{params} * @return {{{returned}}}\n */\n{header} {{\n    throw new Error(\"not written yet\");\n}};\n"
                )
            }
        };
        let methods = Vec::from_iter(headers.into_iter().map(method)).join("\n");
        let closing = ["", "};\n", "}\n", "", "}\n"][self as usize];
        let nodes = [
            (Type::LinkedList, "ListNode", "val and next"),
            (Type::Tree, "TreeNode", "val, left and right"),
        ];
        let mark = if self == Python { "#" } else { "//" };
        let notes = nodes.iter().filter(|(ty, ..)| signature.mentions(ty));
        let notes = notes.map(|(_, name, fields)| {
            format!("{mark} {name} is supplied. Its fields are {fields}.\n")
        });
        format!("{}{opening}{methods}{closing}", String::from_iter(notes))
    }
}

fn returned(method: &Signature) -> &Type {
    match &method.returns {
        Returns::Value(typed) | Returns::Both { returned: typed, .. } => &typed.ty,
        Returns::InPlace(_) => const { &Type::UNIT },
    }
}

pub fn camel_case(name: &str) -> String {
    let mut words = name.split('_').filter(|word| !word.is_empty());
    words.next().unwrap_or(name).to_owned() + &String::from_iter(words.map(capitalised))
}
