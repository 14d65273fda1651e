//! The edits that also make a reference's mutants. Changing this list changes what `verify` reports.

use syn::{BinOp, Expr, Lit, RangeLimits, UnOp};

use super::Slip;
use super::operators::slip_of;
use super::walk::{Finder, range_of};

/// The likelier slip comes first.
fn other_operators(operator: &BinOp) -> &'static [&'static str] {
    match operator {
        BinOp::Lt(_) => &["<=", ">"],
        BinOp::Le(_) => &["<", ">="],
        BinOp::Gt(_) => &[">=", "<"],
        BinOp::Ge(_) => &[">", "<="],
        BinOp::Eq(_) => &["!="],
        BinOp::Ne(_) => &["=="],
        BinOp::And(_) => &["||"],
        BinOp::Or(_) => &["&&"],
        BinOp::Add(_) => &["-"],
        BinOp::Sub(_) | BinOp::Mul(_) => &["+"],
        BinOp::Div(_) => &["*"],
        BinOp::Rem(_) => &["/"],
        BinOp::BitAnd(_) | BinOp::BitXor(_) => &["|"],
        BinOp::BitOr(_) => &["&"],
        BinOp::Shl(_) => &[">>"],
        BinOp::Shr(_) => &["<<"],
        BinOp::AddAssign(_) => &["-="],
        BinOp::SubAssign(_) | BinOp::MulAssign(_) => &["+="],
        BinOp::DivAssign(_) => &["*="],
        _ => &[],
    }
}

const OPPOSITE_METHODS: [(&str, &str); 4] =
    [("min", "max"), ("pop_front", "pop_back"), ("push_back", "push_front"), ("all", "any")];
/// Calls to these are not dropped, because the result would rarely compile.
const CONVERSIONS: [&str; 14] = [
    "iter",
    "into_iter",
    "iter_mut",
    "collect",
    "len",
    "is_empty",
    "unwrap",
    "clone",
    "enumerate",
    "map",
    "get",
    "contains",
    "to_string",
    "as_bytes",
];
/// Dropping a call to one of these is worth trying as a repair. Any other is only a mutation.
const ADJUSTMENTS: &str = "abs min max rev skip take filter step_by take_while skip_while trim \
    saturating_sub saturating_add clamp floor ceil round pow to_lowercase to_uppercase";

impl Finder<'_> {
    pub(super) fn basic_edits(&mut self, expr: &Expr) {
        match expr {
            Expr::Lit(literal) => self.as_mutations(expr, |finder| finder.nudge(&literal.lit)),
            Expr::Binary(binary) => self.as_mutations(expr, |finder| {
                for (other, rarity) in other_operators(&binary.op).iter().zip([1, 2]) {
                    finder.offer(range_of(&binary.op), other, slip_of(&binary.op), rarity);
                }
            }),
            Expr::Unary(unary) if !matches!(unary.op, UnOp::Deref(_)) => {
                let is_not = matches!(unary.op, UnOp::Not(_));
                let slip = if is_not { Slip::Condition } else { Slip::Sign };
                self.as_mutations(expr, |finder| finder.offer(range_of(&unary.op), "", slip, 2));
            }
            Expr::Range(range) if range.end.is_some() => self.as_mutations(expr, |finder| {
                let is_closed = matches!(range.limits, RangeLimits::Closed(_));
                let other = if is_closed { ".." } else { "..=" };
                finder.offer_wide(range_of(&range.limits), other, Slip::Range, 1);
            }),
            Expr::If(branch) if !self.source(&branch.cond).contains("let ") => {
                self.as_mutations(&branch.cond, |finder| {
                    let hosts = finder.condition_hosts(&branch.cond);
                    for value in ["true", "false"] {
                        finder.offer_in(
                            hosts.clone(),
                            range_of(&branch.cond),
                            value,
                            Slip::Extra,
                            6,
                        );
                    }
                });
            }
            Expr::MethodCall(call) => self.as_mutations(expr, |finder| finder.undo_call(call)),
            // An item is dropped by repeating its neighbour, which keeps the array's type.
            Expr::Array(array) => {
                let neighbours = array.elems.iter().cycle().skip(1);
                for (item, next) in array.elems.iter().zip(neighbours) {
                    self.as_mutations(item, |finder| {
                        finder.only_a_mutation(item, finder.source(next));
                    });
                }
            }
            _ => {}
        }
    }

    pub(super) fn drop_statement(&mut self, effect: &Expr) {
        self.as_mutations(effect, |finder| match effect {
            Expr::Assign(assign) if finder.may_be_moved(&assign.left) => {
                finder.offer_in_body(range_of(effect), "", Slip::Extra, 5)
            }
            Expr::Call(_) | Expr::MethodCall(_) | Expr::Assign(_) | Expr::Binary(_) => {
                finder.offer(range_of(effect), "", Slip::Extra, 4)
            }
            Expr::Break(_) | Expr::Continue(_) => {
                finder.offer_in_body(range_of(effect), "", Slip::Flow, 5)
            }
            _ => {}
        });
    }

    /// An edit with no host is never tried as a repair.
    fn only_a_mutation(&mut self, expr: &impl syn::spanned::Spanned, new: &str) {
        self.offer_in(Vec::new(), range_of(expr), new, Slip::Extra, 9);
    }

    fn undo_call(&mut self, call: &syn::ExprMethodCall) {
        let name = call.method.to_string();
        let pairs = OPPOSITE_METHODS.iter().flat_map(|(a, b)| [(a, b), (b, a)]);
        for (_, other) in pairs.filter(|(from, _)| **from == name) {
            self.offer(range_of(&call.method), other, Slip::Method, 1);
        }
        let receiver = self.source(&call.receiver);
        if ADJUSTMENTS.split_whitespace().any(|one| one == name) {
            self.offer_wide(range_of(call), receiver, Slip::Extra, 3);
        } else if !CONVERSIONS.contains(&name.as_str()) {
            self.only_a_mutation(call, receiver);
        }
    }

    pub(super) fn nudge(&mut self, literal: &Lit) {
        let range = range_of(literal);
        match literal {
            Lit::Int(number) => {
                let Ok(value) = number.base10_parse::<u128>() else { return };
                for new in [value.checked_add(1), value.checked_sub(1)].into_iter().flatten() {
                    self.offer(range.clone(), &format!("{new}{}", number.suffix()), Slip::Value, 2);
                }
            }
            Lit::Float(number) => {
                let raised = number.base10_parse::<f64>().unwrap_or_default() + 1.0;
                self.offer(range, &format!("{raised:?}{}", number.suffix()), Slip::Value, 2);
            }
            Lit::Bool(flag) => self.offer(range, &(!flag.value).to_string(), Slip::Value, 2),
            _ => {}
        }
    }
}
