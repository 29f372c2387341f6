"""The OpenAPI description of the service: how it is built, its examples, and /docs."""
