# An agent and one maintainer approve each commit. Security too, if auth/ changed or it has that label.
id: pull-request
name: Pull request
steps:
  - id: work
  - id: review
    gate:
      require:
        - {name: Agent, agents: [checker]}
        - {name: Maintainer, groups: [maintainers], count: 1}
        - {name: Security, groups: [security], count: 1, when: {paths: ["auth/**"], labels: [security]}}
  - id: done
