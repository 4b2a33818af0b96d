//! Routes that describe themselves. The router and `/api/openapi.json` are made from one list, and
//! the schemas from the types of `noughts_api`.

use std::collections::BTreeMap;

use axum::Router;
use axum::handler::Handler;
use axum::http::{Method, StatusCode};
use axum::routing::{MethodFilter, MethodRouter, on};
use noughts_api::ErrorBody;
use serde_json::{Value, json};
use utoipa::openapi::{RefOr, Schema};
use utoipa::{IntoParams, ToSchema};

use crate::app::App;

pub(super) struct Route {
    method: Method,
    path: &'static str,
    handler: MethodRouter<App>,
    operation: Value,
    schemas: Vec<(String, RefOr<Schema>)>,
}

impl Route {
    /// `route` is a method, a path and the operation's name, with spaces between.
    pub(super) fn new<T: 'static>(
        route: &'static str,
        summary: &str,
        handler: impl Handler<T, App>,
    ) -> Route {
        let words: Vec<_> = route.split(' ').collect();
        let method: Method = words[0].parse().expect("a route starts with its method");
        let filter = MethodFilter::try_from(method.clone()).expect("the method is a usual one");
        let (path, changes) = (words[1], !method.is_safe());
        let operation = json!({"operationId": words[2], "summary": summary, "responses": {}});
        let mut route =
            Route { method, path, handler: on(filter, handler), operation, schemas: Vec::new() };
        if path.contains("{id}") {
            let schema = json!({"$ref": "#/components/schemas/Id"});
            route.operation["parameters"] =
                json!([{"name": "id", "in": "path", "required": true, "schema": schema}]);
            route = route.refuses(if words[0] == "POST" { &[404, 409] } else { &[404] });
        }
        route.refuses(if changes { &[403, 408, 429, 503] } else { &[408, 429, 503] })
    }

    pub(super) fn needs_token(mut self) -> Route {
        self.operation["security"] = json!([{"token": []}]);
        self.refuses(&[401])
    }

    pub(super) fn heeds_token(mut self) -> Route {
        self.operation["security"] = json!([{}, {"token": []}]);
        self
    }

    pub(super) fn takes<Body: ToSchema>(mut self) -> Route {
        self.operation["requestBody"] =
            json!({"required": true, "content": self.content::<Body>()});
        self.refuses(&[413, 422])
    }

    pub(super) fn takes_query<Query: IntoParams>(mut self) -> Route {
        let mut parameters = self.operation["parameters"].as_array().cloned().unwrap_or_default();
        parameters.extend(Query::into_params(|| None).iter().map(|parameter| json!(parameter)));
        self.operation["parameters"] = parameters.into();
        self.refuses(&[422])
    }

    pub(super) fn gives<Body: ToSchema>(self, status: u16) -> Route {
        let reason = StatusCode::from_u16(status).ok().and_then(|status| status.canonical_reason());
        let mut route = self.answers(status, reason.unwrap_or_default());
        route.operation["responses"][status.to_string()]["content"] = route.content::<Body>();
        route
    }

    /// An answer that is not JSON.
    pub(super) fn answers(mut self, status: u16, meaning: &str) -> Route {
        self.operation["responses"][status.to_string()] = json!({"description": meaning});
        self
    }

    pub(super) fn refuses(self, statuses: &[u16]) -> Route {
        statuses.iter().fold(self, |route, &status| route.gives::<ErrorBody>(status))
    }

    fn content<Body: ToSchema>(&mut self) -> Value {
        self.schemas.push((Body::name().into(), Body::schema()));
        Body::schemas(&mut self.schemas);
        let schema = json!({"$ref": format!("#/components/schemas/{}", Body::name())});
        json!({"application/json": {"schema": schema}})
    }
}

/// The router for `routes`, and their description.
pub(super) fn assemble(routes: Vec<Route>) -> (Router<App>, Value) {
    let (mut router, mut paths, mut schemas) = (Router::new(), json!({}), BTreeMap::new());
    for route in routes {
        router = router.route(route.path, route.handler);
        paths[route.path][route.method.as_str().to_lowercase()] = route.operation;
        schemas.extend(route.schemas);
    }
    let mut schemas = json!(schemas);
    schemas["State"] = whole(&schemas["State"], &schemas["Board"]);
    let about = "Tic-tac-toe and every m,n,k game. Later versions may add fields and error codes.";
    let description = json!({
        "openapi": "3.1.0",
        "info": {"title": "noughts", "version": "1", "description": about},
        "paths": paths,
        "components": {
            "schemas": schemas,
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    });
    (router, description)
}

/// One object for a type that utoipa describes in parts, and whose every field is always sent.
fn whole(schema: &Value, flattened: &Value) -> Value {
    let parts = schema["allOf"].as_array().into_iter().flatten().chain([flattened]);
    let fields: BTreeMap<_, _> =
        parts.filter_map(|part| part["properties"].as_object()).flatten().collect();
    let names: Vec<_> = fields.keys().collect();
    json!({"type": "object", "description": schema["description"], "required": names, "properties": fields})
}
