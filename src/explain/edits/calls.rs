//! Edits to calls: another method, the arguments in another order, or one more call.

use syn::{Expr, ExprMethodCall};

use super::Slip;
use super::operators::only_item;
use super::types::item_of;
use super::walk::{Finder, range_of};

/// Each method may be a slip for any other of its family. `basic` has the plain opposites.
const FAMILIES: [&str; 19] = [
    "first last",
    "first_mut last_mut",
    "front back",
    "next last next_back",
    "pop_first pop_last",
    "is_some is_none",
    "is_ok is_err",
    "is_some_and is_none_or",
    "min_by_key max_by_key",
    "min_by max_by",
    "position rposition",
    "find rfind",
    "sum product",
    "floor ceil round",
    "saturating_sub wrapping_sub abs_diff",
    "starts_with ends_with contains",
    "take skip",
    "filter take_while skip_while",
    "windows chunks",
];

impl Finder<'_> {
    pub(super) fn call_edits(&mut self, expr: &Expr) {
        match expr {
            Expr::Call(call) => {
                self.swaps(&Vec::from_iter(&call.args));
                if let [value] = Vec::from_iter(&call.args)[..]
                    && self.source(&call.func).ends_with("Reverse")
                {
                    self.offer_in_body(range_of(expr), self.source(value), Slip::Order, 6);
                }
            }
            Expr::MethodCall(call) => {
                self.swaps(&Vec::from_iter(&call.args));
                self.siblings(call);
                self.rewrites(call);
            }
            Expr::ForLoop(repeat)
                if matches!(*repeat.expr, Expr::Range(_) | Expr::MethodCall(_)) =>
            {
                let new = format!("{}.rev()", self.bracketed(&repeat.expr));
                self.offer_wide(range_of(&repeat.expr), &new, Slip::Order, 7);
            }
            _ => {}
        }
    }

    fn siblings(&mut self, call: &ExprMethodCall) {
        if self.text.contains(&format!("fn {}(", call.method)) {
            return;
        }
        let is_own = |name: &str| call.method == name;
        for family in FAMILIES.iter().filter(|family| family.split(' ').any(is_own)) {
            let is_on_text = self
                .type_of(&call.receiver)
                .is_some_and(|ty| ty.ends_with("str") || ty == "String");
            if !is_own("contains") || is_on_text {
                for other in family.split(' ') {
                    self.offer_wide(range_of(&call.method), other, Slip::Method, 2);
                }
            }
        }
    }

    /// Edits that change a call's arguments too.
    fn rewrites(&mut self, call: &ExprMethodCall) {
        let arguments: Vec<&str> = call.args.iter().map(|one| self.source(one)).collect();
        let receiver = self.source(&call.receiver);
        let whole = range_of(call);
        let after_dot = range_of(&call.method).start..whole.end;
        let ty = self.type_of(&call.receiver).unwrap_or_default();
        match (call.method.to_string().as_str(), &arguments[..]) {
            // A stack, where a queue was meant.
            ("push", [item]) if !ty.contains("Heap") => {
                self.offer(after_dot, &format!("insert(0, {item})"), Slip::Method, 6)
            }
            ("pop", []) if item_of(&ty).is_some() => {
                let new = format!("(!{receiver}.is_empty()).then(|| {receiver}.remove(0))");
                self.offer(whole, &new, Slip::Method, 4);
            }
            ("contains", [_]) if ty.contains("Set<") && self.is_mutable(receiver) => {
                self.offer(range_of(&call.method), "remove", Slip::Method, 4)
            }
            ("insert", [key, value]) if ty.contains("Map<") => {
                let kept = match only_item(value) {
                    Some(item) => format!("or_default().push({item})"),
                    None => format!("or_insert({value})"),
                };
                self.offer_wide(after_dot, &format!("entry({key}).{kept}"), Slip::Method, 3);
            }
            ("cmp" | "partial_cmp" | "total_cmp", [other]) => {
                if let Some(other) = other.strip_prefix('&') {
                    let new = format!("{other}.{}(&{receiver})", call.method);
                    self.offer(whole, &new, Slip::Order, 2);
                }
            }
            ("unwrap", []) => {
                for new in ["unwrap_or(0)", "unwrap_or(-1)", "unwrap_or_default()"] {
                    self.offer(after_dot.clone(), new, Slip::Missing, 8);
                }
                self.indexes(call);
            }
            ("iter" | "into_iter" | "chars", []) => {
                for more in ["rev()", "skip(1)"] {
                    self.offer_wide(whole.end..whole.end, &format!(".{more}"), Slip::Missing, 6);
                }
            }
            _ => {}
        }
    }

    /// `rows.last().unwrap()`, where `rows[i]` was meant.
    fn indexes(&mut self, unwrap: &ExprMethodCall) {
        let Expr::MethodCall(end) = &*unwrap.receiver else { return };
        if ["first", "last", "first_mut", "last_mut"].iter().any(|name| end.method == name) {
            let part = range_of(&end.receiver).end..range_of(unwrap).end;
            for (name, _) in self.in_scope().iter().filter(|(_, ty)| ty == "usize") {
                self.offer_wide(part.clone(), &format!("[{name}]"), Slip::Variable, 4);
            }
        }
    }
}
