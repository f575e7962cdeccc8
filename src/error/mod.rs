//! Each error has a stable code, a cause and advice. `cause.rs` has those about maps. A later
//! stage or a front end adds its own by implementing [`Reason`].

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use crate::lang::{Bilingual, Lang, printable};

/// Says why an input or a request was refused, and what to do about it.
pub trait Reason: Any + fmt::Debug + Send + Sync {
    /// Gives the stable name, such as `cut-short`.
    fn code(&self) -> &'static str;
    fn cause(&self, lang: Lang) -> String;
    /// Gives the places or commands that the cause lists.
    fn details(&self, _: Lang) -> Vec<String> {
        Vec::new()
    }
    fn advice(&self, lang: Lang) -> String;
}

/// An error holds any [`Reason`], and makes its words safe to print, whatever they quote.
#[derive(Clone, Debug)]
pub struct Error {
    reason: Arc<dyn Reason>,
    /// This takes the place of the reason's own advice.
    advice: Option<Arc<Bilingual>>,
}

/// Errors that differ only in their details are of one kind.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ErrorKind(&'static str);

pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub fn reason<R: Reason>(&self) -> Option<&R> {
        (&*self.reason as &dyn Any).downcast_ref()
    }

    pub fn is<R: Reason + PartialEq>(&self, reason: R) -> bool {
        self.reason() == Some(&reason)
    }

    pub fn code(&self) -> &'static str {
        self.reason.code()
    }

    pub fn kind(&self) -> ErrorKind {
        ErrorKind(self.reason.code())
    }

    pub fn cause(&self, lang: Lang) -> String {
        printable(&self.reason.cause(lang))
    }

    pub fn details(&self, lang: Lang) -> Vec<String> {
        self.reason.details(lang).iter().map(|detail| printable(detail)).collect()
    }

    pub fn advice(&self, lang: Lang) -> String {
        match self.advice.as_deref() {
            Some(advice) => advice.get(lang).to_owned(),
            None => printable(&self.reason.advice(lang)),
        }
    }

    pub fn advising(&self, advice: impl Fn(Lang) -> String) -> Self {
        Self { reason: self.reason.clone(), advice: Some(Arc::new(Bilingual::new(advice))) }
    }

    pub fn lines(&self, lang: Lang) -> Vec<String> {
        let mut lines = vec![self.cause(lang)];
        lines.extend(self.details(lang));
        lines.push(self.advice(lang));
        lines
    }

    pub fn message(&self, lang: Lang) -> String {
        self.lines(lang).join(" ")
    }
}

impl<R: Reason> From<R> for Error {
    fn from(reason: R) -> Self {
        Self { reason: Arc::new(reason), advice: None }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message(Lang::En))
    }
}

impl std::error::Error for Error {}

impl PartialEq for Error {
    fn eq(&self, other: &Self) -> bool {
        self.lines(Lang::En) == other.lines(Lang::En)
    }
}

/// Declares a [`Reason`] as a table. A row has a variant, its cause, its advice and any details,
/// written as in [`worded!`]. The variant's name is its code, which never changes, and its comment
/// is its row in `docs/errors.md`, which is generated from the enum `$codes`.
#[macro_export]
macro_rules! reasons {
    (@details) => { Vec::new() };
    (@details $details:expr) => { $details };
    ($(#[$meta:meta])* pub enum $name:ident, $codes:ident in $lang:ident {$(
        $(#[$doc:meta])* $variant:ident $(($($field:ident: $type:ty),+))?:
            $cause:tt, $advice:tt $(, $details:expr)?;
    )*}) => {
        worded! {
            $(#[$meta])*
            #[derive(Clone, Debug, PartialEq, Eq, strum::EnumDiscriminants)]
            #[strum_discriminants(name($codes), strum(serialize_all = "kebab-case"))]
            #[strum_discriminants(derive(strum::IntoStaticStr, strum::EnumIter, strum::EnumMessage))]
            pub enum $name in $lang {
                $($(#[$doc])* $variant $(($($field: $type),+))?: $cause;)*
            }
        }

        #[allow(unused_variables, reason = "the advice need not mention every field")]
        impl $crate::error::Reason for $name {
            fn code(&self) -> &'static str {
                $codes::from(self).into()
            }

            fn cause(&self, lang: $crate::lang::Lang) -> String {
                self.words(lang)
            }

            fn details(&self, $lang: $crate::lang::Lang) -> Vec<String> {
                match self {
                    $(Self::$variant $(($($field),+))? => reasons!(@details $($details)?),)*
                }
            }

            fn advice(&self, $lang: $crate::lang::Lang) -> String {
                match self {
                    $(Self::$variant $(($($field),+))? => worded!($lang $advice),)*
                }
            }
        }
    };
}

// This follows `reasons!`, since a macro is seen only below its definition.
mod cause;

pub use cause::*;
