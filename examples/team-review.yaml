# Two of backend, and security if auth/ changed. Docs need no person. After a day, ask a lead.
id: team-review
name: Team review
steps:
  - id: work
  - id: review
    gate:
      require:
        - {name: Agents, agents: [tests, style]}
        - name: Backend
          groups: [backend]
          count: 2
          unless: {only_paths: ["docs/**"]}
          escalate: {after: 1d, groups: [leads]}
        - {name: Security, groups: [security], count: 1, when: {paths: ["auth/**"]}}
  - id: done
