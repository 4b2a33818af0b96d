//! A form that is one button.

use askama::Template;

/// The hidden fields of a form.
pub(crate) type Fields = Vec<(&'static str, String)>;

#[derive(Template)]
#[template(path = "form.html")]
pub(crate) struct Form {
    id: &'static str,
    action: String,
    fields: Fields,
    label: String,
    class: &'static str,
}

impl Form {
    pub(crate) fn new(id: &'static str, action: String, label: impl Into<String>) -> Form {
        Form { id, action, fields: Vec::new(), label: label.into(), class: "" }
    }

    pub(crate) fn with(mut self, name: &'static str, value: impl ToString) -> Form {
        self.fields.push((name, value.to_string()));
        self
    }

    pub(crate) fn primary(self) -> Form {
        Form { class: "primary", ..self }
    }

    /// Where it posts and what, for a board that sends the same with a cell.
    pub(crate) fn into_parts(self) -> (String, Fields) {
        (self.action, self.fields)
    }
}
