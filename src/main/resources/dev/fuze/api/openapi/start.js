// By default Swagger UI sends the document's address to an online validator.
SwaggerUIBundle({ url: "/openapi.json", dom_id: "#api", validatorUrl: null, deepLinking: true, filter: true, tagsSorter: "alpha" });
