# Policies. Each api: name is an operation in dev.fuze.api.
- rest:
    path: /1.0/fuze
    get:
      - {path: "/listPolicies", to: "api:listPolicies"}
      - {path: "/examplePolicies", to: "api:examplePolicies"}
      - {path: "/{cluster}/exportPolicy/{name}", to: "api:exportPolicy"}
      - {path: "/{cluster}/retrievePolicy/{name}", to: "api:retrievePolicy"}
      - {path: "/activeDistributionPolicies", to: "api:activePolicies/distribution"}
      - {path: "/{cluster}/activeDistributionPolicies", to: "api:activePolicies/distribution"}
      - {path: "/activeBrokerDistributionPolicies", to: "api:activePolicies/distribution"}
      - {path: "/{cluster}/activeBrokerDistributionPolicies", to: "api:activePolicies/distribution"}
      - {path: "/activeTriggerPolicies", to: "api:activePolicies/trigger"}
      - {path: "/{cluster}/activeTriggerPolicies", to: "api:activePolicies/trigger"}
      - {path: "/activeNeo4jWriterPolicies", to: "api:activePolicies/writer"}
      - {path: "/{cluster}/activeNeo4jWriterPolicies", to: "api:activePolicies/writer"}
      - {path: "/{cluster}/activeNeo4jWriterPolicies/{name}", to: "api:activePolicies/writer"}
      - {path: "/activeWorkerPolicies", to: "api:activePolicies/worker"}
      - {path: "/{cluster}/activeWorkerPolicies", to: "api:activePolicies/worker"}
      - {path: "/activeOrchestratorPolicies", to: "api:activePolicies/orchestrator"}
      - {path: "/{cluster}/activeOrchestratorPolicies", to: "api:activePolicies/orchestrator"}
    post:
      - {path: "/{cluster}/tryPolicy/{name}", to: "api:tryPolicy"}
      - {path: "/{cluster}/savePolicy/{name}", to: "api:savePolicy"}
      - {path: "/{cluster}/activatePolicy/{name}", to: "api:activatePolicy"}
      - {path: "/{cluster}/deactivatePolicy/{name}", to: "api:deactivatePolicy"}
    delete:
      - {path: "/{cluster}/deletePolicy/{name}", to: "api:deletePolicy"}
