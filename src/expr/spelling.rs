//! Gives cells back their spelling after a filter has only moved them: minijinja knows `007` as 7.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::jinja::Arguments;
use super::value::{Identity, Value};

/// What the filter `name` made, with each item as it was given.
pub(super) fn restored(name: &str, arguments: &Arguments, made: Value) -> Value {
    let subject = &*arguments[0].1;
    let given = |keyword| arguments.iter().find(|it| it.0 == Some(keyword));
    let path = given("attribute").or(arguments.get(1));
    let path = || path.map(|(_, path)| path.to_string()).unwrap_or_default();
    let originals = || {
        let rest = (arguments[1..].iter()).filter(|_| name == "chain");
        Originals::of(
            subject
                .children()
                .chain(rest.flat_map(|it| it.1.children())),
        )
    };
    let same = |made: &Value, given: Option<&Value>| {
        given.filter(|it| it.equals(made)).unwrap_or(made).clone()
    };
    let item = |list: &Value, at: usize| list.as_list()?.get(at).cloned();
    match name {
        "min" | "max" => originals().take(&made),
        "sort" | "unique" | "chain" => originals().take_all(&made),
        "batch" | "slice" => {
            let mut originals = originals();
            each(&made, |_, row| originals.take_all(row))
        }
        "zip" => each(&made, |at, row| {
            each(row, |list, made| {
                same(
                    made,
                    arguments.get(list).and_then(|it| item(&it.1, at)).as_ref(),
                )
            })
        }),
        "map" => {
            let path = path();
            each(&made, |at, made| {
                same(
                    made,
                    item(subject, at).as_ref().and_then(|it| at_path(it, &path)),
                )
            })
        }
        "dictsort" => each(&made, |_, pair| {
            let given = item(pair, 0).and_then(|key| subject.get(key.as_str()?));
            each(pair, |at, made| same(made, given.filter(|_| at == 1)))
        }),
        "groupby" => {
            let (mut originals, path) = (originals(), path());
            each(&made, |_, group| {
                let Some([key, items]) = group.as_list() else {
                    return group.clone();
                };
                let items = originals.take_all(items);
                let key = same(
                    key,
                    items.children().next().and_then(|it| at_path(it, &path)),
                );
                Value::List([key, items].into())
            })
        }
        _ => made,
    }
}

/// The value at a path such as `stats.attack` or `0`.
pub(super) fn at_path<'v>(value: &'v Value, path: &str) -> Option<&'v Value> {
    path.split('.').try_fold(value, |value, key| match value {
        Value::List(items) => items.get(key.parse::<usize>().ok()?),
        other => other.get(key),
    })
}

fn each(list: &Value, mut change: impl FnMut(usize, &Value) -> Value) -> Value {
    let Some(items) = list.as_list() else {
        return list.clone();
    };
    Value::List((items.iter().enumerate().map(|(at, it)| change(at, it))).collect())
}

/// Equal items in their first order, which every filter here keeps.
struct Originals<'v>(FxHashMap<Identity, VecDeque<&'v Value>>);

impl<'v> Originals<'v> {
    fn of(items: impl Iterator<Item = &'v Value>) -> Self {
        let mut all: FxHashMap<_, VecDeque<_>> = FxHashMap::default();
        items.for_each(|item| all.entry(item.identity()).or_default().push_back(item));
        Self(all)
    }

    fn take(&mut self, made: &Value) -> Value {
        let equal = self.0.get_mut(&made.identity());
        equal.and_then(VecDeque::pop_front).unwrap_or(made).clone()
    }

    fn take_all(&mut self, list: &Value) -> Value {
        each(list, |_, made| self.take(made))
    }
}
