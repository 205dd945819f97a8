//! Tables of operations. A request is `{op, …fields}`.

use crate::{Failure, Reply};
use ninefold_core::internal::shortened;
use serde::Deserialize;
use serde_json::Value;

/// One row of a table that [`operations!`](crate::operations) makes.
pub struct Operation<Context> {
    /// The `op` of its requests.
    pub name: &'static str,
    /// Gives the last line of the reply to a request.
    pub run: fn(&Context, &Value) -> Reply<String>,
    /// Declares its types for the browser.
    #[cfg(feature = "typescript")]
    pub declare: fn(&mut crate::typescript::Declarations) -> [String; 3],
}

/// A table with rows such as `name(field: Type, …) -> Result, emits Event = function;`.
///
/// The function is called with the table's context and the request's fields, of which an `Option` may be left out.
#[macro_export]
macro_rules! operations {
    ($($name:ident($($field:ident: $type:ty),*) -> $result:ty $(, emits $event:ty)? = $function:expr;)*) => {
        &[$({
            #[derive(serde::Deserialize)]
            #[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields = nullable))]
            struct Fields { $($field: $type),* }
            $crate::Operation {
                name: stringify!($name),
                run: |context, request| {
                    let Fields { $($field),* } = $crate::fields(request)?;
                    Ok($crate::last_line::<$result>(&$function(context, $($field),*)?))
                },
                #[cfg(feature = "typescript")]
                declare: |types| {
                    let event = None$(.or(Some(types.name::<$event>())))?;
                    types.signature::<Fields, $result>(event)
                },
            }
        }),*]
    };
}

/// Runs the operation of the table that a request names, and gives the last line of the reply.
pub fn perform<Context>(table: &[Operation<Context>], context: &Context, request: &Value) -> Reply<String> {
    #[derive(Deserialize)]
    struct Head {
        op: String,
    }
    let Head { op } = fields(request)?;
    let unknown = || Failure::bad_input(format!("there is no operation `{}`", shortened(&op)));
    (table.iter().find(|operation| operation.name == op).ok_or_else(unknown)?.run)(context, request)
}

/// Some fields of a request. It fails if one is missing or has the wrong type.
pub fn fields<'a, T: Deserialize<'a>>(request: &'a Value) -> Reply<T> {
    T::deserialize(request).map_err(Failure::unreadable)
}
