# An agent asks before it does something risky, and one of the on-call group says yes or no.
# Fill the group first: quorate group set on-call PERSON...
id: ask-first
name: Ask first
agents_may_request: true
steps:
  - id: asked
    gate:
      pass: granted
      reject: denied
      remind_after: 15m
      require:
        - {name: On call, groups: [on-call], count: 1}
  - id: granted
  - id: denied
