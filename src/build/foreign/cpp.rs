//! The C++ that calls one solution. cpp/judge_main.cpp includes it.

use crate::kit::languages::Dialect::Cpp;
use crate::kit::{Returns, Signature};
use crate::values::Type;

/// `names` has the solution's spelling of each method.
pub(super) fn answer(signature: &Signature, owner: &str, names: &[&str]) -> String {
    let Some(class) = &signature.class else {
        let callee = match owner {
            "" => format!("::{}", names[0]),
            _ => format!("make_unique<::{owner}>()->{}", names[0]),
        };
        return format!("void judge::answer() {{ {} }}\n", call(signature, &callee));
    };
    let arm = |(index, (method, name)): (usize, (&Signature, &&str))| {
        let callee = match index {
            0 => format!("instance = make_unique<::{owner}>"),
            _ => format!("instance->{name}"),
        };
        format!("if (method == {index}) {{ {} }}\n", call(method, &callee))
    };
    let arms = String::from_iter(class.methods.iter().zip(names).enumerate().map(arm));
    format!(
        "void judge::answer() {{\nunique_ptr<::{owner}> instance;\neach_call([&](int method) {{\n{arms}}});\n}}\n"
    )
}

/// Each argument is a variable, so that the solution may take it by value or by reference.
fn call(method: &Signature, callee: &str) -> String {
    let types = method.params.iter().map(|param| Cpp.spelled(&param.typed.ty)).enumerate();
    let reads = String::from_iter(types.map(|(at, ty)| format!("auto a{at} = read<{ty}>(); ")));
    let arguments = Vec::from_iter((0..method.params.len()).map(|at| format!("a{at}"))).join(", ");
    let call = format!("{callee}({arguments})");
    let write = |ty: &Type, value: &str| format!("write<{}>({value});", Cpp.spelled(ty));
    let changed = |at: usize| write(&method.params[at].typed.ty, &format!("a{at}"));
    reads
        + &match &method.returns {
            Returns::Value(typed) if typed.ty == Type::UNIT => format!("{call};"),
            Returns::Value(typed) => write(&typed.ty, &call),
            Returns::InPlace(at) => format!("{call}; {}", changed(*at)),
            Returns::Both { returned, index, .. } => write(&returned.ty, &call) + &changed(*index),
        }
}
